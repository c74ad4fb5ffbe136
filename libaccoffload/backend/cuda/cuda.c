/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The CUDA back end, on the Driver API.  It works in each device's primary
   context, which the CUDA runtime and its libraries also use.  */

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "backend/cuda/cuda.h"
#include "backend/cuda/table.h"
#include "backend/library.h"
#include "base/clock.h"
#include "base/poison.h"
#include "base/report.h"
#include "base/units.h"

enum { LOG_SIZE = 4096 };

struct cuda_functions cu;

static const struct symbol symbols[] = {
#define CUDA_FUNCTION(name, suffix, parameters) {"cu" #name suffix, &cu.name, false},
#define CUDA_OPTIONAL_FUNCTION(name, suffix, parameters) {"cu" #name suffix, &cu.name, true},
#include "backend/cuda/driver.def"
#undef CUDA_FUNCTION
    {0},
};

struct cuda_queue {
    const struct cuda_context *context;
    CUstream own, stream; /* the same, unless the program has set one */
    CUevent mark;         /* for streams that follow this one */
    /* With timers, an event that has happened and the host's time of it.  The driver tells only
       the time between two events, as a float, so this is kept recent.  */
    CUevent origin;
    uint64_t origin_time;
};

struct cuda_timer {
    CUevent start, end;
    uint64_t queued_at;
};

static char *error_text(CUresult status)
{
    const char *name, *meaning;
    if (cu.GetErrorName(status, &name) != CUDA_SUCCESS ||
        cu.GetErrorString(status, &meaning) != CUDA_SUCCESS)
        return xasprintf("CUDA error %d", status);
    return xasprintf("%s (%s)", name, meaning);
}

void cuda_check(CUresult status, const char *function)
{
    if (status == CUDA_ERROR_ILLEGAL_ADDRESS)
        poison_report_suspects();
    if (status != CUDA_SUCCESS)
        fatal_in_driver(
            status == CUDA_ERROR_OUT_OF_MEMORY ? acc_error_out_of_memory : acc_error_execution,
            status, "%s failed with %s%s", function, error_text(status),
            status == CUDA_ERROR_ILLEGAL_ADDRESS
                ? "; this or an earlier kernel left its mapped data, so check the lengths in "
                  "data clauses"
                : "");
}

/* The destructor of a static object may delete its data after the driver has
   shut down.  What that takes is skipped; whatever yields a result still fails.  */
static CUresult unless_gone(CUresult status)
{
    return status == CUDA_ERROR_DEINITIALIZED ? CUDA_SUCCESS : status;
}

#define CUDA_CALL_UNLESS_GONE(name, ...) cuda_check(unless_gone(cu.name(__VA_ARGS__)), "cu" #name)

static int discover(const char **why)
{
    if (!library_open("libcuda.so.1", symbols, why))
        return 0;
    int count = 0;
    CUresult status = cu.Init(0);
    if (status == CUDA_SUCCESS)
        status = cu.DeviceGetCount(&count);
    *why = status == CUDA_SUCCESS ? "the driver finds no GPU" : error_text(status);
    return status == CUDA_SUCCESS ? count : 0;
}

int cuda_attribute(CUdevice device, CUdevice_attribute which)
{
    int value;
    CUDA_CALL(DeviceGetAttribute, &value, which, device);
    return value;
}

static int driver_version(void)
{
    int version;
    CUDA_CALL(DriverGetVersion, &version);
    return version;
}

static void describe(int number, struct device_info *info)
{
    CUdevice device;
    CUDA_CALL(DeviceGet, &device, number);
    *info = (struct device_info){
        .vendor = "NVIDIA",
        .schedule = ACCRT_SCHEDULE_GPU,
        .dialect = ACCRT_CUDA,
        /* Without that, the host faults on any managed memory while a kernel runs.  */
        .has_managed_memory = cuda_attribute(device, CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS),
        .reaches_host = cuda_attribute(device, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS),
        .finishes_reductions = true,
        .fp64 = true,
        .atomic64 = true,
        .reports_faults = true,
        .compute_units = (size_t)cuda_attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
        .lanes_per_unit =
            (size_t)cuda_attribute(device, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR),
        .warp_lanes = ACCRT_WARP_LANES,
        .max_gangs = (size_t)cuda_attribute(device, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X),
        .max_workers = (size_t)cuda_attribute(device, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y),
        .max_vector_length = (size_t)cuda_attribute(device, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X),
        .max_slots = ACCRT_CUDA_SLOTS,
    };
    CUDA_CALL(DeviceGetName, info->name, (int)sizeof info->name - 1, device);
    CUDA_CALL(DeviceTotalMem, &info->memory, device);
    info->max_allocation = info->memory;
    int version = driver_version();
    snprintf(info->driver, sizeof info->driver, "CUDA %d.%d", version / 1000, version % 1000 / 10);
}

static struct cuda_target target_of(CUdevice device)
{
    return (struct cuda_target){
        10 * cuda_attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
            cuda_attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
        driver_version()};
}

/* A GPU runs the cubins of its own major version, up to its minor one.  UNIT may be null.  */
static const struct accrt_cubin *cubin_for(const struct accrt_unit *unit, int architecture)
{
    const struct accrt_cubin *best = NULL;
    for (intptr_t i = 0; unit && i < unit->cubin_count; i++) {
        intptr_t own = unit->cubins[i].architecture;
        if (own / 10 == architecture / 10 && own <= architecture &&
            (!best || own > best->architecture))
            best = &unit->cubins[i];
    }
    return best;
}

static bool lacks_cubin(const struct accrt_unit *unit, void *architecture)
{
    return unit->region_count && !cubin_for(unit, *(int *)architecture);
}

static const char *obstacle(int number)
{
    CUdevice device;
    CUDA_CALL(DeviceGet, &device, number);
    struct cuda_target target = target_of(device);
    return units_find(lacks_cubin, &target.architecture) ? nvrtc_for(target)->why_none : NULL;
}

static void *open_context(int number, const struct device_info *info)
{
    struct cuda_context *context = xcalloc(1, sizeof *context);
    context->is_timed = info->is_timed;
    CUDA_CALL(DeviceGet, &context->device, number);
    CUDA_CALL(DevicePrimaryCtxRetain, &context->context, context->device);
    context->target = target_of(context->device);
    return context;
}

static void close_context(void *handle)
{
    struct cuda_context *context = handle;
    CUDA_CALL_UNLESS_GONE(DevicePrimaryCtxRelease, context->device);
    free(context);
}

/* Done every time, because the program may switch contexts behind our back.  */
static void bind(void *handle)
{
    const struct cuda_context *context = handle;
    CUDA_CALL_UNLESS_GONE(CtxSetCurrent, context->context);
}

static uintptr_t allocate(void *context, size_t size)
{
    (void)context;
    CUdeviceptr address;
    CUresult status = cu.MemAlloc(&address, size);
    if (status == CUDA_ERROR_OUT_OF_MEMORY)
        return 0;
    cuda_check(status, "cuMemAlloc");
    return address;
}

static uintptr_t allocate_managed(void *context, size_t size)
{
    (void)context;
    CUdeviceptr address;
    CUresult status = cu.MemAllocManaged(&address, size, CU_MEM_ATTACH_GLOBAL);
    if (status == CUDA_ERROR_OUT_OF_MEMORY || status == CUDA_ERROR_DEINITIALIZED)
        return 0;
    cuda_check(status, "cuMemAllocManaged");
    return address;
}

/* It fails for memory that cannot migrate, which kernels reach all the same.  */
static void prefetch(void *handle, uintptr_t address, size_t size, bool to_device)
{
    const struct cuda_queue *queue = handle;
    if (cu.MemPrefetchAsync)
        cu.MemPrefetchAsync(address, size, to_device ? queue->context->device : CU_DEVICE_CPU,
                            queue->stream);
}

static void release(void *context, uintptr_t address)
{
    (void)context;
    CUDA_CALL_UNLESS_GONE(MemFree, address);
}

static size_t available_memory(void *context)
{
    (void)context;
    size_t available, total;
    CUDA_CALL(MemGetInfo, &available, &total);
    return available;
}

/* Returns 0 for memory that the driver does not know.  No attribute has more than 64 bits.  */
static uint64_t pointer_attribute(CUpointer_attribute which, uintptr_t address)
{
    uint64_t value = 0;
    return cu.PointerGetAttribute(&value, which, address) == CUDA_SUCCESS ? value : 0;
}

/* This covers what the program got from cudaMalloc and cudaMallocManaged.  That kernels can reach an
   address is not enough: on some systems they reach all of the host's memory.  */
static bool is_device_address(void *context, uintptr_t address)
{
    (void)context;
    uint64_t type = pointer_attribute(CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address);
    return (type == CU_MEMORYTYPE_DEVICE ||
            (type && pointer_attribute(CU_POINTER_ATTRIBUTE_IS_MANAGED, address))) &&
           pointer_attribute(CU_POINTER_ATTRIBUTE_DEVICE_POINTER, address) == address;
}

/* Managed memory counts too.  */
static bool is_pinned(void *context, const void *memory, size_t size)
{
    (void)context;
    uintptr_t address = (uintptr_t)memory;
    size_t length = pointer_attribute(CU_POINTER_ATTRIBUTE_RANGE_SIZE, address);
    return length &&
           range_contains(
               range_at(pointer_attribute(CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, address), length),
               range_at(address, size));
}

/* Returns null if the driver has gone.  */
static CUevent record_time(CUstream stream)
{
    CUevent event = NULL;
    CUDA_CALL_UNLESS_GONE(EventCreate, &event, CU_EVENT_DEFAULT);
    CUDA_CALL_UNLESS_GONE(EventRecord, event, stream);
    return event;
}

/* Streams of the default kind overlap each other, yet stay in order with the
   library calls that a program makes on stream 0.  */
static void *queue_create(void *handle)
{
    const struct cuda_context *context = handle;
    struct cuda_queue *queue = xcalloc(1, sizeof *queue);
    queue->context = context;
    CUDA_CALL(StreamCreate, &queue->own, CU_STREAM_DEFAULT);
    queue->stream = queue->own;
    CUDA_CALL(EventCreate, &queue->mark, CU_EVENT_DISABLE_TIMING);
    if (context->is_timed) {
        queue->origin_time = clock_now();
        queue->origin = record_time(queue->stream);
    }
    return queue;
}

CUstream cuda_stream_of(const void *queue)
{
    return ((const struct cuda_queue *)queue)->stream;
}

static void queue_destroy(void *handle)
{
    struct cuda_queue *queue = handle;
    if (queue->origin)
        CUDA_CALL_UNLESS_GONE(EventDestroy, queue->origin);
    CUDA_CALL_UNLESS_GONE(EventDestroy, queue->mark);
    CUDA_CALL_UNLESS_GONE(StreamDestroy, queue->own);
    free(queue);
}

/* Streams start their work unasked, and functions belong to their module.  */
static void do_nothing(void *handle)
{
    (void)handle;
}

static void finish(void *queue)
{
    CUDA_CALL_UNLESS_GONE(StreamSynchronize, cuda_stream_of(queue));
}

static bool is_idle(void *queue)
{
    CUresult status = cu.StreamQuery(cuda_stream_of(queue));
    if (status == CUDA_ERROR_NOT_READY)
        return false;
    cuda_check(unless_gone(status), "cuStreamQuery");
    return true;
}

/* A wait takes the event as last recorded, so one event per stream suffices.  Stream 0, which the
   program may have set, is that of the current context.  */
static void follow(void *handle, void *other_handle)
{
    const struct cuda_queue *queue = handle, *other = other_handle;
    bool is_across = queue->context != other->context;
    if (is_across)
        CUDA_CALL(CtxSetCurrent, other->context->context);
    CUDA_CALL(EventRecord, other->mark, other->stream);
    if (is_across)
        CUDA_CALL(CtxSetCurrent, queue->context->context);
    CUDA_CALL(StreamWaitEvent, queue->stream, other->mark, 0);
}

static void upload(void *queue, uintptr_t to, const void *from, size_t size)
{
    CUDA_CALL_UNLESS_GONE(MemcpyHtoDAsync, to, from, size, cuda_stream_of(queue));
}

static void download(void *queue, void *to, uintptr_t from, size_t size)
{
    CUDA_CALL(MemcpyDtoHAsync, to, from, size, cuda_stream_of(queue));
}

static void copy(void *queue, uintptr_t to, uintptr_t from, size_t size)
{
    CUDA_CALL(MemcpyDtoDAsync, to, from, size, cuda_stream_of(queue));
}

/* Without peer access, which not every pair of GPUs has, the driver goes through the host.  */
static void copy_across(void *handle, void *to_context, uintptr_t to, uintptr_t from, size_t size)
{
    const struct cuda_queue *queue = handle;
    const struct cuda_context *target = to_context;
    cu.CtxEnablePeerAccess(target->context, 0);
    CUDA_CALL(MemcpyPeerAsync, to, target->context, from, queue->context->context, size,
              queue->stream);
}

static void clear(void *queue, uintptr_t address, size_t size)
{
    CUDA_CALL(MemsetD8Async, address, 0, size, cuda_stream_of(queue));
}

/* The memory is not the driver's, so it is still there when that has shut down.
   Where the system pins no more, copies are only slower.  */
static bool pin(void *context, void *memory, size_t size)
{
    (void)context;
    return cu.MemHostRegister(memory, size, 0) == CUDA_SUCCESS;
}

static void unpin(void *context, void *memory)
{
    (void)context;
    cu.MemHostUnregister(memory);
}

static void call(void *queue, void (*function)(void *data), void *data)
{
    CUDA_CALL_UNLESS_GONE(LaunchHostFunc, cuda_stream_of(queue), function, data);
}

static void *timer_start(void *queue)
{
    struct cuda_timer *timer = xcalloc(1, sizeof *timer);
    timer->queued_at = clock_now();
    timer->start = record_time(cuda_stream_of(queue));
    return timer;
}

static void timer_stop(void *queue, void *handle)
{
    struct cuda_timer *timer = handle;
    timer->end = record_time(cuda_stream_of(queue));
}

static uint64_t nanoseconds(float milliseconds)
{
    return milliseconds > 0 ? (uint64_t)(milliseconds * 1e6) : 0;
}

static bool timer_read(void *queue_handle, void *handle, struct interval *interval)
{
    struct cuda_queue *queue = queue_handle;
    struct cuda_timer *timer = handle;
    float before, during;
    if (cu.EventElapsedTime(&during, timer->start, timer->end) != CUDA_SUCCESS ||
        cu.EventElapsedTime(&before, queue->origin, timer->start) != CUDA_SUCCESS)
        return false;
    interval->start = MAX(queue->origin_time + nanoseconds(before), timer->queued_at);
    interval->duration = nanoseconds(during);
    cu.EventDestroy(queue->origin);
    cu.EventDestroy(timer->start);
    queue->origin = timer->end;
    queue->origin_time = interval->start + interval->duration;
    free(timer);
    return true;
}

static void identify(const void *context_handle, const void *queue_handle, acc_api_info *api)
{
    const struct cuda_context *context = context_handle;
    const struct cuda_queue *queue = queue_handle;
    api->device_api = acc_device_api_cuda;
    api->device_handle = context ? &context->device : NULL;
    api->context_handle = context ? &context->context : NULL;
    api->async_handle = queue ? &queue->stream : NULL;
}

static void adopt(void *handle, void *native)
{
    struct cuda_queue *queue = handle;
    CUcontext context;
    if (cu.StreamGetCtx(native, &context) != CUDA_SUCCESS || context != queue->context->context)
        fatal_as(acc_error_invalid_argument,
                 "%p is not a stream in the primary context of the current device", native);
    queue->stream = native;
}

CUmodule cuda_load(const void *image, const char *file, const char *advice)
{
    char log[LOG_SIZE] = "";
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)(sizeof log - 1)};
    CUmodule module;
    CUresult status = cu.ModuleLoadDataEx(&module, image, 2, options, values);
    if (status != CUDA_SUCCESS)
        fatal("the driver refused the kernels of %s with %s; %s\n%s", file, error_text(status),
              advice, log);
    return module;
}

static void *build(void *handle, const struct kernel_text *text)
{
    const struct cuda_context *context = handle;
    const struct accrt_cubin *cubin = cubin_for(text->unit, context->target.architecture);
    CUmodule module;
    /* A driver refuses the cubins of a newer toolkit, whose text an older NVRTC may still compile.  */
    if (cubin && cu.ModuleLoadDataEx(&module, cubin->image, 0, NULL, NULL) == CUDA_SUCCESS)
        return module;
    struct binary image = cuda_compile(text, context->target);
    module = cuda_load(image.data, text->file, CUDA_COMPILER_ADVICE);
    free(image.data);
    return module;
}

static bool has_compiler(void *context)
{
    return nvrtc_for(((const struct cuda_context *)context)->target)->library;
}

static void build_ahead(void *handle, struct kernel_text *texts, size_t count)
{
    const struct cuda_context *context = handle;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (cubin_for(texts[i].unit, context->target.architecture))
            free((void *)texts[i].source);
        else
            texts[kept++] = texts[i];
    }
    cuda_build_ahead(texts, kept, context->target);
}

static void program_destroy(void *module)
{
    CUDA_CALL_UNLESS_GONE(ModuleUnload, module);
}

static void *kernel_create(void *context, void *module, const char *name, size_t local_bytes,
                           struct kernel_limits *limits)
{
    (void)context;
    CUfunction function;
    int most_lanes, most_bytes;
    CUDA_CALL(ModuleGetFunction, &function, module, name);
    CUDA_CALL(FuncGetAttribute, &most_lanes, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function);
    CUDA_CALL(FuncGetAttribute, &most_bytes, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
              function);
    limits->lanes = (size_t)most_lanes;
    limits->local_bytes = (size_t)most_bytes;
    for (size_t i = 0; i < MOST_WARPS; i++) {
        size_t lanes = (i + 1) * ACCRT_WARP_LANES;
        if (lanes > limits->lanes || lanes * local_bytes > limits->local_bytes)
            break;
        int groups;
        CUDA_CALL(OccupancyMaxActiveBlocksPerMultiprocessor, &groups, function, (int)lanes,
                  lanes * local_bytes);
        limits->resident[i] = (unsigned char)MIN(groups, UCHAR_MAX);
    }
    return function;
}

static void launch_kernel(void *queue, const struct launch *launch)
{
    const struct shape *shape = &launch->shape;
    void *parameters[] = {(void *)launch->slots};
    CUDA_CALL(LaunchKernel, launch->kernel, (unsigned)shape->gangs, 1, 1,
              (unsigned)shape->vector_length, (unsigned)shape->workers, 1,
              (unsigned)launch->local_bytes, cuda_stream_of(queue), parameters, NULL);
}

const struct backend cuda_backend = {
    .type = acc_device_nvidia,
    .binds_libraries = true,
    .pools_managed = true,
    .discover = discover,
    .describe = describe,
    .obstacle = obstacle,
    .open = open_context,
    .close = close_context,
    .bind = bind,
    .allocate = allocate,
    .allocate_managed = allocate_managed,
    .prefetch = prefetch,
    .release = release,
    .available_memory = available_memory,
    .is_device_address = is_device_address,
    .queue_create = queue_create,
    .queue_destroy = queue_destroy,
    .flush = do_nothing,
    .finish = finish,
    .is_idle = is_idle,
    .follow = follow,
    .upload = upload,
    .download = download,
    .copy = copy,
    .clear = clear,
    .pin = pin,
    .is_pinned = is_pinned,
    .unpin = unpin,
    .call = call,
    .timer_start = timer_start,
    .timer_stop = timer_stop,
    .timer_read = timer_read,
    .identify = identify,
    .adopt = adopt,
    .copy_across = copy_across,
    .build = build,
    .has_compiler = has_compiler,
    .build_ahead = build_ahead,
    .stop_building = cuda_stop_building,
    .unfusing = "",
    .program_destroy = program_destroy,
    .kernel_create = kernel_create,
    .kernel_destroy = do_nothing,
    .launch = launch_kernel,
    .direct = &cuda_direct,
};
