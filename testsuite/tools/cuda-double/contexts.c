/* The double's devices, their primary contexts, and the checks that begin every call.  */

#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver.h"

_Thread_local CUcontext current;
_Thread_local bool is_in_host_function;
int fault;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static struct CUctx_st contexts[DOUBLE_DEVICES] = {{.device = 0}, {.device = 1}, {.device = 2}};
static bool is_initialized, is_child;
static void *objects;

static CUcontext current_context(void)
{
    return current;
}

struct cuda_double cuda_double = {.at = memory_for_kernel, .current = current_context};

CUresult breach(const char *function, const char *what, int error)
{
    fprintf(stderr, "the double of libcuda: %s: %s\n", function, what);
    return (CUresult)error;
}

int enter(const char *function, bool needs_context)
{
    pthread_mutex_lock(&lock);
    if (is_in_host_function)
        return breach(function, "called from a host function", NOT_PERMITTED);
    if (cuda_double.is_gone)
        return DEINITIALIZED;
    if (!is_initialized || is_child)
        return breach(function, is_child ? "called after fork" : "called before cuInit",
                      NOT_INITIALIZED);
    if (!needs_context)
        return 0;
    if (!current)
        return breach(function, "this thread has no context", INVALID_CONTEXT);
    if (!current->retained)
        return breach(function, "the context has been released", CONTEXT_IS_DESTROYED);
    return fault;
}

void leave(const int *status)
{
    (void)status;
    pthread_mutex_unlock(&lock);
}

static int compare_addresses(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

void *object_create(enum object_kind kind, size_t size)
{
    struct object *object = calloc(1, size);
    *object = (struct object){kind, current, current->resets, false};
    tsearch(object, &objects, compare_addresses);
    cuda_double.counts.objects += kind != FUNCTION;
    return object;
}

void object_destroy(struct object *object)
{
    object->is_destroyed = true;
    cuda_double.counts.objects--;
}

bool object_exists(const void *handle, enum object_kind kind)
{
    const struct object *object = handle;
    return handle && tfind(handle, &objects, compare_addresses) && object->kind == kind &&
           !object->is_destroyed && object->resets == object->context->resets;
}

bool context_is_active(CUcontext context)
{
    for (int i = 0; i < DOUBLE_DEVICES; i++)
        if (context == &contexts[i])
            return context->retained;
    return false;
}

int context_architecture(CUcontext context)
{
    return context->device == DOUBLE_NEWER_DEVICE ? 100 : 90;
}

/* The child has not the thread that may own the lock.  */
static void note_fork(void)
{
    lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    is_child = true;
}

CUresult cuInit(unsigned flags)
{
    REQUIRE(!flags, INVALID_VALUE, "the flags are not 0");
    if (!is_initialized)
        pthread_atfork(NULL, NULL, note_fork);
    is_initialized = true;
    ENTER(false);
    return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *version)
{
    *version = 13000;
    return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult error, const char **name)
{
    switch ((int)error) {
    case CUDA_SUCCESS: *name = "CUDA_SUCCESS"; break;
#define DOUBLE_ERROR(error, code)                                                                  \
    case code:                                                                                     \
        *name = "CUDA_ERROR_" #error;                                                              \
        break;
#include "errors.def"
    default: *name = NULL;
    }
    return *name ? CUDA_SUCCESS : (CUresult)INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult error, const char **text)
{
    return cuGetErrorName(error, text);
}

#define ENTER_FOR(device)                                                                          \
    ENTER(false);                                                                                  \
    REQUIRE((device) >= 0 && (device) < DOUBLE_DEVICES, INVALID_DEVICE, "there is no such device")

CUresult cuDeviceGetCount(int *count)
{
    ENTER(false);
    *count = DOUBLE_DEVICES;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int number)
{
    ENTER_FOR(number);
    *device = number;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int size, CUdevice device)
{
    ENTER_FOR(device);
    snprintf(name, (size_t)size, "test double %d", device);
    return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device)
{
    ENTER_FOR(device);
    *bytes = DOUBLE_MEMORY;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute which, CUdevice device)
{
    ENTER_FOR(device);
    int architecture = context_architecture(&contexts[device]);
    switch (which) {
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X:
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y: *value = MOST_LANES; break;
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z: *value = MOST_DEPTH; break;
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X: *value = INT32_MAX; break;
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y:
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z: *value = MOST_ROWS; break;
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: *value = DOUBLE_UNITS; break;
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR: *value = UNIT_LANES; break;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: *value = architecture / 10; break;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: *value = architecture % 10; break;
    case CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS: *value = cuda_double.has_hmm; break;
    case CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS: *value = 0; break;
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:
        *value = DOUBLE_MOST_SHARED_BYTES;
        break;
    default: return breach(__func__, "there is no such attribute", INVALID_VALUE);
    }
    return CUDA_SUCCESS;
}

/* This does not make it current.  */
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device)
{
    ENTER_FOR(device);
    *context = &contexts[device];
    contexts[device].retained++;
    cuda_double.counts.objects++;
    return CUDA_SUCCESS;
}

/* What the last release ends still counts as not given back: it would stay in a program that uses
   the context too.  */
CUresult cuDevicePrimaryCtxRelease(CUdevice device)
{
    ENTER_FOR(device);
    CUcontext context = &contexts[device];
    REQUIRE(context->retained, INVALID_CONTEXT, "the context is not retained");
    cuda_double.counts.objects--;
    if (--context->retained)
        return CUDA_SUCCESS;
    if (streams_abandon(context))
        breach(__func__, "queued work is lost", 0);
    *context = (struct CUctx_st){.device = device, .resets = context->resets + 1};
    for (int i = 0; i < DOUBLE_DEVICES; i++)
        contexts[i].reaches[device] = false;
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context)
{
    ENTER(false);
    REQUIRE(!context || context_is_active(context), INVALID_CONTEXT, "the context is not active");
    current = context;
    return CUDA_SUCCESS;
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags)
{
    ENTER(true);
    REQUIRE(context_is_active(peer) && peer != current, INVALID_CONTEXT,
            "the peer is not another active context");
    REQUIRE(!flags, INVALID_VALUE, "the flags are not 0");
    EXPECT(context_architecture(peer) == context_architecture(current), PEER_ACCESS_UNSUPPORTED);
    EXPECT(!current->reaches[peer->device], PEER_ACCESS_ALREADY_ENABLED);
    current->reaches[peer->device] = true;
    return CUDA_SUCCESS;
}
