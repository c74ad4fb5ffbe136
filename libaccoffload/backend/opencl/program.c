/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* OpenCL programs and kernels: building, caching and launching them.  */

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "backend/opencl/opencl.h"
#include "base/cache.h"
#include "base/loader.h"
#include "base/progress.h"
#include "base/report.h"

struct opencl_kernel {
    cl_kernel kernel;
    uint64_t allocation_changes; /* when it was last told of all allocations */
    uint64_t *slots;             /* its arguments, or null before its first launch */
    size_t local_bytes;
    struct shape shape; /* of its last launch */
};

/* The unfinished launches for which PoCL may compile: it does so for each new shape of a kernel.  */
static atomic_size_t new_launches;
static atomic_bool has_other_kernels;

bool opencl_may_load_kernel(void)
{
    return new_launches || has_other_kernels;
}

void opencl_expect_any_kernel(void)
{
    has_other_kernels = true;
}

static void CL_CALLBACK note_end(cl_event event, cl_int status, void *unused)
{
    (void)event, (void)status, (void)unused;
    new_launches--;
}

static char *build_log(const struct opencl_context *context, cl_program program)
{
    size_t size;
    OPENCL_CALL(GetProgramBuildInfo, program, context->device, CL_PROGRAM_BUILD_LOG, 0, NULL,
                &size);
    char *log = xcalloc(size + 1, 1);
    OPENCL_CALL(GetProgramBuildInfo, program, context->device, CL_PROGRAM_BUILD_LOG, size, log,
                NULL);
    return log;
}

cl_program opencl_compile(struct opencl_context *context, const char *source, const char *options,
                          const char *file)
{
    cl_int status;
    cl_program program = cl.CreateProgramWithSource(context->context, 1, &source, NULL, &status);
    opencl_check(status, "clCreateProgramWithSource");
    status = cl.BuildProgram(program, 1, &context->device, options, NULL, NULL);
    if (status != CL_SUCCESS)
        fatal("the kernels of %s failed to build for %s, with OpenCL error %d:\n%s", file,
              context->info->name, status, build_log(context, program));
    return program;
}

const char *opencl_build_options(const struct opencl_context *context)
{
    cl_device_fp_config single;
    OPENCL_CALL(GetDeviceInfo, context->device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof single, &single,
                NULL);
    return single & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT
               ? "-w -cl-fp32-correctly-rounded-divide-sqrt"
               : "-w";
}

/* Returns null if nothing is stored or the driver refuses it.  */
static cl_program load_program(struct opencl_context *context, const char *key, const char *options)
{
    struct binary binary = cache_load(key);
    if (!binary.data)
        return NULL;
    const unsigned char *data = binary.data;
    cl_program program = cl.CreateProgramWithBinary(context->context, 1, &context->device,
                                                    &binary.size, &data, NULL, NULL);
    free(binary.data);
    if (program &&
        cl.BuildProgram(program, 1, &context->device, options, NULL, NULL) != CL_SUCCESS) {
        OPENCL_CALL(ReleaseProgram, program);
        return NULL;
    }
    return program;
}

static void store_program(const char *key, cl_program program)
{
    struct binary binary = {0};
    if (cl.GetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof binary.size, &binary.size,
                          NULL) != CL_SUCCESS)
        return;
    binary.data = xcalloc(binary.size, 1);
    if (cl.GetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary.data, &binary.data, NULL) ==
        CL_SUCCESS)
        cache_store(key, binary);
    free(binary.data);
}

/* PoCL compiles a kernel when it is launched, and has a cache of its own.  For a binary it compiles
   all of PROGRAM's once more, and that only spares later runs the preprocessor.  So this counts the
   runs, until they have lost about as much time as the binary takes.  */
static bool has_earned_binary(const char *key, cl_program program)
{
    enum { RUNS_PER_KERNEL = 3 };
    size_t kernels, runs = 0;
    OPENCL_CALL(GetProgramInfo, program, CL_PROGRAM_NUM_KERNELS, sizeof kernels, &kernels, NULL);
    char *name = xasprintf("runs\n%jx", (uintmax_t)cache_hash(key, strlen(key)));
    struct binary counted = cache_load(name);
    if (counted.size == sizeof runs)
        memcpy(&runs, counted.data, sizeof runs);
    free(counted.data);
    bool has_earned = ++runs > RUNS_PER_KERNEL * kernels;
    if (!has_earned)
        cache_store(name, (struct binary){(unsigned char *)&runs, sizeof runs});
    free(name);
    return has_earned;
}

void *opencl_build(void *handle, const struct kernel_text *text)
{
    struct opencl_context *context = handle;
    const struct device_info *info = context->info;
    /* PoCL turns a CPU's work-groups into loops, and does so wrongly once its optimiser has moved
       branches among the barriers.  */
    bool is_group_a_loop = info->schedule == ACCRT_SCHEDULE_GPU && info->needs_loader;
    char *options = xasprintf("%s%s%s", opencl_build_options(context),
                              is_group_a_loop ? " -cl-opt-disable" : "",
                              info->simulator ? " -DACC_IS_SIMULATED" : "");
    char *key = xasprintf("opencl\n%s\n%s\n%s\n%s\n%s", info->vendor, info->name, info->driver,
                          options, text->source);
    cl_program program = load_program(context, key, options);
    /* One rank builds for all.  A CPU's build is short, or only begins at the launch.  */
    int claim = program || !info->lanes_per_unit || info->simulator ? -1 : cache_claim(key, true);
    if (claim >= 0)
        program = load_program(context, key, options);
    if (!program) {
        program = opencl_compile(context, text->source, options, text->file);
        /* For a binary, PoCL waits for any of its threads that is loading a kernel.  */
        if (!info->needs_loader || (!loader_is_calling() && has_earned_binary(key, program)))
            store_program(key, program);
    }
    cache_release(claim);
    free(key);
    free(options);
    return program;
}

void opencl_program_destroy(void *program)
{
    OPENCL_CALL(ReleaseProgram, program);
}

void *opencl_kernel_create(void *handle, void *program, const char *name, size_t local_bytes,
                           struct kernel_limits *limits)
{
    (void)local_bytes;
    const struct opencl_context *context = handle;
    struct opencl_kernel *kernel = xcalloc(1, sizeof *kernel);
    cl_int status;
    kernel->kernel = cl.CreateKernel(program, name, &status);
    opencl_check(status, "clCreateKernel");

    cl_ulong total, used;
    OPENCL_CALL(GetDeviceInfo, context->device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof total, &total,
                NULL);
    OPENCL_CALL(GetKernelWorkGroupInfo, kernel->kernel, context->device, CL_KERNEL_LOCAL_MEM_SIZE,
                sizeof used, &used, NULL);
    OPENCL_CALL(GetKernelWorkGroupInfo, kernel->kernel, context->device, CL_KERNEL_WORK_GROUP_SIZE,
                sizeof limits->lanes, &limits->lanes, NULL);
    limits->local_bytes = total > used ? total - used : 0;
    return kernel;
}

void opencl_kernel_destroy(void *handle)
{
    struct opencl_kernel *kernel = handle;
    OPENCL_CALL(ReleaseKernel, kernel->kernel);
    free(kernel->slots);
    free(kernel);
}

/* A kernel may reach any allocation through pointers, and the driver has to
   know them all.  */
void opencl_declare_allocations(const struct opencl_context *context, cl_kernel kernel,
                                uint64_t *changes)
{
    if (!context->has_svm || *changes == context->allocation_changes)
        return;
    OPENCL_CALL(SetKernelExecInfo, kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                context->allocation_count * sizeof(void *), context->addresses);
    *changes = context->allocation_changes;
}

/* A kernel keeps its arguments, and a driver may allocate for each that is set.  */
static void set_arguments(struct opencl_kernel *kernel, const struct launch *launch)
{
    size_t size = launch->slot_count * sizeof *launch->slots;
    bool is_first = !kernel->slots;
    if (is_first)
        kernel->slots = xcalloc(size, 1);
    if (is_first || memcmp(kernel->slots, launch->slots, size) != 0) {
        memcpy(kernel->slots, launch->slots, size);
        OPENCL_CALL(SetKernelArg, kernel->kernel, 0, size, launch->slots);
    }
    if (is_first || kernel->local_bytes != launch->local_bytes) {
        kernel->local_bytes = launch->local_bytes;
        OPENCL_CALL(SetKernelArg, kernel->kernel, 1, launch->local_bytes ? launch->local_bytes : 1,
                    NULL);
    }
}

static void CL_CALLBACK note_compilation(cl_event event, cl_int status, void *name)
{
    (void)event, (void)status;
    if (name)
        progress_begin(name);
    else
        progress_end();
    free(name);
}

/* PoCL compiles KERNEL between these two states of its first LAUNCH.  */
static void watch_compilation(cl_kernel kernel, cl_event launch)
{
    size_t size;
    OPENCL_CALL(GetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size);
    char *name = xcalloc(size, 1);
    OPENCL_CALL(GetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME, size, name, NULL);
    OPENCL_CALL(SetEventCallback, launch, CL_SUBMITTED, note_compilation, name);
    OPENCL_CALL(SetEventCallback, launch, CL_RUNNING, note_compilation, NULL);
}

void opencl_launch(void *handle, const struct launch *launch)
{
    struct opencl_queue *queue = handle;
    struct opencl_kernel *kernel = launch->kernel;
    opencl_declare_allocations(queue->context, kernel->kernel, &kernel->allocation_changes);
    bool is_first = !kernel->slots;
    set_arguments(kernel, launch);

    const struct shape *shape = &launch->shape;
    const size_t group[] = {shape->vector_length, shape->workers};
    const size_t grid[] = {shape->gangs * shape->vector_length, shape->workers};
    OPENCL_CALL(EnqueueNDRangeKernel, queue->queue, kernel->kernel, 2, NULL, grid, group, 0, NULL,
                opencl_next_event(queue));
    if (!queue->context->info->needs_loader)
        return;
    if (shape->gangs != kernel->shape.gangs || shape->workers != kernel->shape.workers ||
        shape->vector_length != kernel->shape.vector_length) {
        kernel->shape = *shape;
        new_launches++;
        OPENCL_CALL(SetEventCallback, queue->last, CL_COMPLETE, note_end, NULL);
    }
    if (is_first && progress_is_shown())
        watch_compilation(kernel->kernel, queue->last);
}
