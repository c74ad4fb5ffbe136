/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The OpenCL back end: finding and describing devices, contexts and queues.  */

#include "backend/opencl/opencl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "backend/library.h"
#include "backend/opencl/table.h"
#include "base/loader.h"
#include "base/report.h"
#include "base/settings.h"

enum {
    /* OpenCL does not tell how many lanes a compute unit holds.  */
    GPU_LANES_PER_UNIT = 2048,
    PLATFORM_LIMIT = 32,
    DEVICES_PER_PLATFORM_LIMIT = 256,
    /* How long a marker may take to pass through an idle queue.  */
    PATIENT_POLLS = 50,
    POLL_NANOSECONDS = 20000,
};

struct opencl_functions cl;

static const struct symbol symbols[] = {
#define OPENCL_FUNCTION(name) {"cl" #name, &cl.name, false},
#include "backend/opencl/opencl.def"
#undef OPENCL_FUNCTION
    {0},
};

static cl_device_id *devices;
static int device_count;

void opencl_check(cl_int status, const char *function)
{
    if (status == CL_SUCCESS)
        return;
    bool is_exhausted = status == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                        status == CL_OUT_OF_RESOURCES || status == CL_OUT_OF_HOST_MEMORY;
    fatal_in_driver(status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY
                        ? acc_error_out_of_memory
                        : acc_error_execution,
                    status, "%s failed with OpenCL error %d%s", function, status,
                    is_exhausted ? ": the device is out of memory, or a kernel left its mapped data"
                                 : "");
}

/* Returns a property that is an integer of any width, or 0 if it is unknown.
   Usable hosts are little-endian.  */
static uint64_t device_number(cl_device_id device, cl_device_info property)
{
    uint64_t value = 0;
    if (cl.GetDeviceInfo(device, property, sizeof value, &value, NULL) != CL_SUCCESS)
        return 0;
    return value;
}

/* The caller frees it.  */
static char *whole_text(cl_device_id device, cl_device_info property)
{
    size_t size;
    OPENCL_CALL(GetDeviceInfo, device, property, 0, NULL, &size);
    char *whole = xcalloc(size + 1, 1);
    OPENCL_CALL(GetDeviceInfo, device, property, size, whole, NULL);
    return whole;
}

static void device_text(cl_device_id device, cl_device_info property, char text[DEVICE_TEXT_SIZE])
{
    char *whole = whole_text(device, property);
    snprintf(text, DEVICE_TEXT_SIZE, "%s", whole);
    free(whole);
}

static bool text_holds(cl_device_id device, cl_device_info property, const char *part)
{
    char *whole = whole_text(device, property);
    bool holds = strstr(whole, part);
    free(whole);
    return holds;
}

static bool has_svm(cl_device_id device)
{
    return device_number(device, CL_DEVICE_SVM_CAPABILITIES) & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
}

static bool is_gpu(cl_device_id device)
{
    return device_number(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU;
}

/* Kernels lay data out as the host does, pointers included.  */
static bool is_usable(cl_device_id device)
{
    return device_number(device, CL_DEVICE_AVAILABLE) &&
           device_number(device, CL_DEVICE_COMPILER_AVAILABLE) &&
           device_number(device, CL_DEVICE_ENDIAN_LITTLE) &&
           device_number(device, CL_DEVICE_ADDRESS_BITS) == 64;
}

static void add_devices(cl_platform_id platform, bool gpus)
{
    cl_device_id found[DEVICES_PER_PLATFORM_LIMIT];
    cl_uint count;
    if (cl.GetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, DEVICES_PER_PLATFORM_LIMIT, found, &count) !=
        CL_SUCCESS)
        return;
    for (cl_uint i = 0; i < count && i < DEVICES_PER_PLATFORM_LIMIT; i++) {
        if (is_usable(found[i]) && is_gpu(found[i]) == gpus) {
            devices = xreallocarray(devices, (size_t)device_count + 1, sizeof(cl_device_id));
            devices[device_count++] = found[i];
        }
    }
}

static int discover(const char **why)
{
    if (!library_open("libOpenCL.so.1", symbols, why))
        return 0;
    cl_platform_id platforms[PLATFORM_LIMIT];
    cl_uint count;
    if (cl.GetPlatformIDs(PLATFORM_LIMIT, platforms, &count) != CL_SUCCESS || count == 0) {
        *why = "no OpenCL platform is installed";
        return 0;
    }
    /* GPUs get the lowest numbers, which makes one of them the default.  */
    for (int pass = 0; pass < 2; pass++)
        for (cl_uint i = 0; i < count && i < PLATFORM_LIMIT; i++)
            add_devices(platforms[i], pass == 0);
    *why = "no OpenCL platform has a 64-bit device with a compiler";
    return device_count;
}

static bool is_pocl(cl_device_id device)
{
    char name[DEVICE_TEXT_SIZE] = "";
    cl.GetPlatformInfo((cl_platform_id)device_number(device, CL_DEVICE_PLATFORM), CL_PLATFORM_NAME,
                       sizeof name, name, NULL);
    return strcmp(name, "Portable Computing Language") == 0;
}

static void describe(int number, struct device_info *info)
{
    cl_device_id device = devices[number];
    device_text(device, CL_DEVICE_NAME, info->name);
    device_text(device, CL_DEVICE_VENDOR, info->vendor);
    device_text(device, CL_DRIVER_VERSION, info->driver);

    bool is_cpu = (device_number(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) && !is_gpu(device);
    info->schedule = is_cpu ? ACCRT_SCHEDULE_CPU : ACCRT_SCHEDULE_GPU;
    if (settings()->schedule_forced)
        info->schedule = settings()->schedule;
    info->dialect = info->schedule == ACCRT_SCHEDULE_CPU ? ACCRT_OPENCL_CPU : ACCRT_OPENCL_GPU;
    info->simulator = strstr(info->name, "Oclgrind") != NULL;
    uint64_t svm = device_number(device, CL_DEVICE_SVM_CAPABILITIES);
    info->has_managed_memory = svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
    info->is_host_visible = is_cpu && info->has_managed_memory;
    info->is_in_process = info->reports_faults = is_cpu && !info->simulator;
    info->reaches_host = info->is_in_process || svm & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM;
    info->scatters_gangs = is_cpu;
    info->needs_loader = is_cpu && is_pocl(device);
    info->fp64 = device_number(device, CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
    info->atomic64 = text_holds(device, CL_DEVICE_EXTENSIONS, "cl_khr_int64_base_atomics");
    info->memory = device_number(device, CL_DEVICE_GLOBAL_MEM_SIZE);
    info->max_allocation = device_number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    info->compute_units = device_number(device, CL_DEVICE_MAX_COMPUTE_UNITS);
    info->lanes_per_unit = is_cpu ? 0 : GPU_LANES_PER_UNIT;
    info->warp_lanes = ACCRT_WARP_LANES; /* OpenCL does not tell */

    size_t sizes[DIMENSION_LIMIT];
    OPENCL_CALL(GetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sizes, sizes, NULL);
    info->max_vector_length = sizes[0];
    info->max_workers = sizes[1];
    info->max_gangs = INT32_MAX;
    info->max_slots = ACCRT_OPENCL_SLOTS;
}

/* Without SVM, a kernel may only use the buffers that are its arguments.  A CPU's stay where they are
   all the same, but a GPU's driver may move the others, or not load them.  */
static const char *obstacle(int number)
{
    cl_device_id device = devices[number];
    if (text_holds(device, CL_DEVICE_VERSION, "OpenCL 1.0") ||
        text_holds(device, CL_DEVICE_VERSION, "OpenCL 1.1"))
        return "its driver is older than OpenCL 1.2; install a newer one";
    if (!has_svm(device) && !(device_number(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU))
        return "its driver has no shared virtual memory, without which pointers are not safe; "
               "install "
               "one with OpenCL 2.0's, such as ROCm or Intel's compute runtime";
    return NULL;
}

static void *open_context(int number, const struct device_info *info)
{
    if (obstacle(number))
        fatal_as(acc_error_device_init, "device opencl:%d (%s) cannot run kernels: %s", number,
                 info->name, obstacle(number));
    struct opencl_context *context = xcalloc(1, sizeof *context);
    context->device = devices[number];
    context->info = info;
    context->has_svm = has_svm(context->device);
    cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM,
        (cl_context_properties)device_number(context->device, CL_DEVICE_PLATFORM), 0};
    cl_int status;
    context->context = cl.CreateContext(properties, 1, &context->device, NULL, NULL, &status);
    opencl_check(status, "clCreateContext");
    return context;
}

static void close_context(void *handle)
{
    struct opencl_context *context = handle;
    opencl_memory_close(context);
    OPENCL_CALL(ReleaseContext, context->context);
    free(context);
}

static void bind(void *context)
{
    (void)context;
}

static void *queue_create(void *handle)
{
    struct opencl_context *context = handle;
    struct opencl_queue *queue = xcalloc(1, sizeof *queue);
    cl_int status;
    queue->context = context;
    queue->queue =
        cl.CreateCommandQueue(context->context, context->device,
                              context->info->is_timed ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
    opencl_check(status, "clCreateCommandQueue");
    return queue;
}

static void forget_last_event(struct opencl_queue *queue)
{
    if (queue->last)
        OPENCL_CALL(ReleaseEvent, queue->last);
    queue->last = NULL;
}

cl_event *opencl_next_event(struct opencl_queue *queue)
{
    if (queue->timer)
        opencl_timer_note(queue);
    forget_last_event(queue);
    queue->has_unseen = false;
    return &queue->last;
}

static void queue_destroy(void *handle)
{
    struct opencl_queue *queue = handle;
    forget_last_event(queue);
    OPENCL_CALL(ReleaseCommandQueue, queue->queue);
    free(queue);
}

static void flush(void *handle)
{
    const struct opencl_queue *queue = handle;
    OPENCL_CALL(Flush, queue->queue);
}

/* EVENT may be null.  */
static bool is_done(cl_event event)
{
    cl_int status = CL_COMPLETE;
    if (event)
        OPENCL_CALL(GetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                    NULL);
    if (status < 0)
        opencl_check(status, "a queued kernel or transfer");
    return status == CL_COMPLETE;
}

static void pause_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
}

/* It is not the queue's last event, which other threads may replace meanwhile.  */
static cl_event flushed_marker(const struct opencl_queue *queue)
{
    cl_event marker;
    OPENCL_CALL(EnqueueMarkerWithWaitList, queue->queue, 0, NULL, &marker);
    OPENCL_CALL(Flush, queue->queue);
    return marker;
}

static void finish_on_pocl(const struct opencl_queue *queue)
{
    if (opencl_may_load_kernel() && loader_is_calling()) {
        cl_event marker = flushed_marker(queue);
        for (; !is_done(marker); pause_briefly())
            loader_note_poll();
        OPENCL_CALL(ReleaseEvent, marker);
    }
    OPENCL_CALL(Finish, queue->queue);
}

/* Mesa's clFinish may return early.  On PoCL, a marker would cost as much as a launch.  */
static void finish(void *handle)
{
    const struct opencl_queue *queue = handle;
    if (queue->context->info->needs_loader) {
        finish_on_pocl(queue);
        return;
    }
    cl_event marker = flushed_marker(queue);
    cl_int status = cl.WaitForEvents(1, &marker);
    OPENCL_CALL(ReleaseEvent, marker);
    opencl_check(status, "a queued kernel or transfer");
}

/* OpenCL has no query of a queue, so an event has to stand for the commands of others.  */
static void mark_unseen(struct opencl_queue *queue)
{
    if (!queue->has_unseen)
        return;
    OPENCL_CALL(EnqueueMarkerWithWaitList, queue->queue, 0, NULL, opencl_next_event(queue));
    flush(queue);
}

static bool is_idle(void *handle)
{
    struct opencl_queue *queue = handle;
    if (queue->has_unseen && is_done(queue->last))
        mark_unseen(queue);
    return is_done(queue->last) && !queue->has_unseen;
}

static void notice(void *handle, bool is_patient)
{
    struct opencl_queue *queue = handle;
    queue->has_unseen = true;
    opencl_expect_any_kernel();
    if (!is_patient || !is_done(queue->last))
        return;
    mark_unseen(queue);
    for (int i = 0; i < PATIENT_POLLS && !is_done(queue->last); i++)
        pause_briefly();
}

static void adopt(void *handle, void *native)
{
    struct opencl_queue *queue = handle;
    cl_context context;
    cl_command_queue_properties properties;
    if (cl.GetCommandQueueInfo(native, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL) !=
            CL_SUCCESS ||
        context != queue->context->context)
        fatal_as(acc_error_invalid_argument,
                 "%p is not a command queue in the context of acc_get_current_opencl_context",
                 native);
    OPENCL_CALL(GetCommandQueueInfo, native, CL_QUEUE_PROPERTIES, sizeof properties, &properties,
                NULL);
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        fatal_as(acc_error_invalid_argument,
                 "the command queue may run out of order, which an async queue may not");
    OPENCL_CALL(RetainCommandQueue, native);
    forget_last_event(queue);
    OPENCL_CALL(ReleaseCommandQueue, queue->queue);
    queue->queue = native;
}

static void follow(void *handle, void *other_handle)
{
    struct opencl_queue *queue = handle, *other = other_handle;
    mark_unseen(other);
    if (!other->last)
        return;
    flush(other);
    OPENCL_CALL(EnqueueBarrierWithWaitList, queue->queue, 1, &other->last,
                opencl_next_event(queue));
}

static void identify(const void *context_handle, const void *queue_handle, acc_api_info *api)
{
    const struct opencl_context *context = context_handle;
    const struct opencl_queue *queue = queue_handle;
    api->device_api = acc_device_api_opencl;
    api->device_handle = context ? &context->device : NULL;
    api->context_handle = context ? &context->context : NULL;
    api->async_handle = queue ? &queue->queue : NULL;
}

static void *locate(void *context, uintptr_t address, size_t *offset)
{
    struct opencl_location location = opencl_locate(context, address);
    *offset = location.offset;
    return location.buffer;
}

const struct backend opencl_backend = {
    .type = acc_device_opencl,
    .discover = discover,
    .describe = describe,
    .obstacle = obstacle,
    .open = open_context,
    .close = close_context,
    .bind = bind,
    .allocate = opencl_allocate,
    .allocate_managed = opencl_allocate_managed,
    .release = opencl_release,
    .available_memory = opencl_available_memory,
    .is_device_address = opencl_is_device_address,
    .queue_create = queue_create,
    .queue_destroy = queue_destroy,
    .flush = flush,
    .finish = finish,
    .is_idle = is_idle,
    .follow = follow,
    .upload = opencl_upload,
    .download = opencl_download,
    .copy = opencl_copy,
    .clear = opencl_clear,
    .timer_start = opencl_timer_start,
    .timer_stop = opencl_timer_stop,
    .timer_read = opencl_timer_read,
    .identify = identify,
    .adopt = adopt,
    .locate = locate,
    .notice = notice,
    .build = opencl_build,
    .unfusing = "#define ACC_UNFUSED\n#pragma OPENCL FP_CONTRACT OFF\n",
    .program_destroy = opencl_program_destroy,
    .kernel_create = opencl_kernel_create,
    .kernel_destroy = opencl_kernel_destroy,
    .launch = opencl_launch,
    .direct = &opencl_direct,
};
