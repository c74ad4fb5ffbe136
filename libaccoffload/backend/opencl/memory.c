/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* OpenCL memory with real addresses: shared virtual memory where the device has it, else buffers
   whose addresses a kernel reads out.  It is fine-grained on a CPU, and where it is managed.  */

#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>

#include "backend/opencl/opencl.h"
#include "base/report.h"

struct allocation {
    struct range range;
    cl_mem buffer; /* for shared virtual memory, null until the program asks for one */
    size_t index;  /* in the context's addresses */
};

static void open_probe(struct opencl_context *context)
{
    static const char source[] = "__kernel void probe(__global ulong *p) { *p = (ulong)p; }";
    cl_program program = opencl_compile(context, source, "", "the address probe");
    cl_int status;
    context->probe.kernel = cl.CreateKernel(program, "probe", &status);
    opencl_check(status, "clCreateKernel");
    OPENCL_CALL(ReleaseProgram, program);
    context->probe.queue = cl.CreateCommandQueue(context->context, context->device, 0, &status);
    opencl_check(status, "clCreateCommandQueue");
}

void opencl_memory_close(struct opencl_context *context)
{
    if (context->probe.kernel) {
        OPENCL_CALL(ReleaseKernel, context->probe.kernel);
        OPENCL_CALL(ReleaseCommandQueue, context->probe.queue);
    }
    free(context->addresses);
}

/* Returns BUFFER's address, or 0 if the device has no room for it: drivers
   place a buffer only when it is first used.  */
static uintptr_t probe_address(struct opencl_context *context, cl_mem buffer)
{
    const struct opencl_probe *probe = &context->probe;
    if (!probe->kernel)
        open_probe(context);
    const size_t one = 1;
    cl_ulong address = 0;
    OPENCL_CALL(SetKernelArg, probe->kernel, 0, sizeof(cl_mem), &buffer);
    cl_int status =
        cl.EnqueueNDRangeKernel(probe->queue, probe->kernel, 1, NULL, &one, &one, 0, NULL, NULL);
    if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE)
        return 0;
    opencl_check(status, "clEnqueueNDRangeKernel");
    OPENCL_CALL(EnqueueReadBuffer, probe->queue, buffer, CL_TRUE, 0, sizeof address, &address, 0,
                NULL, NULL);
    return address;
}

static uintptr_t create_buffer(struct opencl_context *context, size_t size, cl_mem *buffer)
{
    *buffer = cl.CreateBuffer(context->context, CL_MEM_READ_WRITE, size, NULL, NULL);
    if (!*buffer)
        return 0;
    uintptr_t address = probe_address(context, *buffer);
    if (!address)
        OPENCL_CALL(ReleaseMemObject, *buffer);
    else if (ranges_first(&context->allocations, range_at(address, size)))
        fatal_as(acc_error_device_init,
                 "the OpenCL device %s has no shared virtual memory and moves its buffers, so "
                 "pointers cannot work on it; choose another device",
                 context->info->name);
    return address;
}

static void add_allocation(struct opencl_context *context, struct range range, cl_mem buffer)
{
    if (context->allocation_count == context->address_capacity) {
        context->address_capacity = 2 * context->address_capacity + 1;
        context->addresses =
            xreallocarray(context->addresses, context->address_capacity, sizeof(void *));
    }
    struct allocation *allocation = xcalloc(1, sizeof *allocation);
    *allocation = (struct allocation){range, buffer, context->allocation_count++};
    context->addresses[allocation->index] = (void *)range.start;
    ranges_insert(&context->allocations, &allocation->range);
    context->allocated_bytes += range_size(range);
    context->allocation_changes++;
}

static void remove_allocation(struct opencl_context *context, struct allocation *allocation)
{
    void *last = context->addresses[--context->allocation_count];
    struct allocation *moved = ranges_holding(&context->allocations, (uintptr_t)last);
    moved->index = allocation->index;
    context->addresses[moved->index] = last;
    ranges_remove(&context->allocations, &allocation->range);
    context->allocated_bytes -= range_size(allocation->range);
    context->allocation_changes++;
    free(allocation);
}

/* A CPU's device memory is the host's, where the first copy would take a fault for each page.  */
static void ask_for_huge_pages(struct range range)
{
    const uintptr_t huge_page = 2 << 20;
    uintptr_t start = roundup(range.start, huge_page), end = range.end - range.end % huge_page;
    if (start < end)
        madvise((void *)start, end - start, MADV_HUGEPAGE);
}

static uintptr_t allocate(struct opencl_context *context, size_t size, bool is_fine_grained)
{
    cl_mem buffer = NULL;
    cl_svm_mem_flags flags =
        CL_MEM_READ_WRITE | (is_fine_grained ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0);
    /* The default alignment is that of the widest vector, 128 bytes.  */
    uintptr_t address = context->has_svm ? (uintptr_t)cl.SVMAlloc(context->context, flags, size, 0)
                                         : create_buffer(context, size, &buffer);
    if (address && context->has_svm && !context->info->lanes_per_unit)
        ask_for_huge_pages(range_at(address, size));
    if (address)
        add_allocation(context, range_at(address, size), buffer);
    return address;
}

uintptr_t opencl_allocate(void *handle, size_t size)
{
    struct opencl_context *context = handle;
    return allocate(context, size, context->info->is_host_visible);
}

uintptr_t opencl_allocate_managed(void *handle, size_t size)
{
    return allocate(handle, size, true);
}

void opencl_release(void *handle, uintptr_t address)
{
    struct opencl_context *context = handle;
    struct allocation *allocation = ranges_holding(&context->allocations, address);
    if (allocation->buffer)
        OPENCL_CALL(ReleaseMemObject, allocation->buffer);
    if (context->has_svm)
        cl.SVMFree(context->context, (void *)address);
    remove_allocation(context, allocation);
}

/* OpenCL cannot tell what other processes use.  */
size_t opencl_available_memory(void *handle)
{
    const struct opencl_context *context = handle;
    size_t total = context->info->memory;
    return total > context->allocated_bytes ? total - context->allocated_bytes : 0;
}

bool opencl_is_device_address(void *handle, uintptr_t address)
{
    const struct opencl_context *context = handle;
    return ranges_holding(&context->allocations, address) != NULL;
}

struct opencl_location opencl_locate(struct opencl_context *context, uintptr_t address)
{
    struct allocation *allocation = ranges_holding(&context->allocations, address);
    if (!allocation)
        fatal_as(acc_error_invalid_argument,
                 "0x%" PRIxPTR " is not an address in the device's memory; pass one from "
                 "host_data, acc_deviceptr or acc_malloc",
                 address);
    /* Such a buffer has the shared memory as its storage, and nothing is copied.  */
    if (!allocation->buffer) {
        cl_int status;
        allocation->buffer = cl.CreateBuffer(
            context->context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
            range_size(allocation->range), (void *)allocation->range.start, &status);
        opencl_check(status, "clCreateBuffer");
    }
    return (struct opencl_location){allocation->buffer, address - allocation->range.start};
}

static void copy_shared(struct opencl_queue *queue, void *to, const void *from, size_t size)
{
    OPENCL_CALL(EnqueueSVMMemcpy, queue->queue, CL_FALSE, to, from, size, 0, NULL,
                opencl_next_event(queue));
}

void opencl_upload(void *handle, uintptr_t to, const void *from, size_t size)
{
    struct opencl_queue *queue = handle;
    if (queue->context->has_svm) {
        copy_shared(queue, (void *)to, from, size);
        return;
    }
    struct opencl_location target = opencl_locate(queue->context, to);
    OPENCL_CALL(EnqueueWriteBuffer, queue->queue, target.buffer, CL_FALSE, target.offset, size,
                from, 0, NULL, opencl_next_event(queue));
}

void opencl_download(void *handle, void *to, uintptr_t from, size_t size)
{
    struct opencl_queue *queue = handle;
    if (queue->context->has_svm) {
        copy_shared(queue, to, (const void *)from, size);
        return;
    }
    struct opencl_location source = opencl_locate(queue->context, from);
    OPENCL_CALL(EnqueueReadBuffer, queue->queue, source.buffer, CL_FALSE, source.offset, size, to,
                0, NULL, opencl_next_event(queue));
}

void opencl_copy(void *handle, uintptr_t to, uintptr_t from, size_t size)
{
    struct opencl_queue *queue = handle;
    if (queue->context->has_svm) {
        copy_shared(queue, (void *)to, (const void *)from, size);
        return;
    }
    struct opencl_location target = opencl_locate(queue->context, to),
                           source = opencl_locate(queue->context, from);
    OPENCL_CALL(EnqueueCopyBuffer, queue->queue, source.buffer, target.buffer, source.offset,
                target.offset, size, 0, NULL, opencl_next_event(queue));
}

void opencl_clear(void *handle, uintptr_t address, size_t size)
{
    static const char zero;
    struct opencl_queue *queue = handle;
    if (queue->context->has_svm) {
        OPENCL_CALL(EnqueueSVMMemFill, queue->queue, (void *)address, &zero, 1, size, 0, NULL,
                    opencl_next_event(queue));
        return;
    }
    struct opencl_location target = opencl_locate(queue->context, address);
    OPENCL_CALL(EnqueueFillBuffer, queue->queue, target.buffer, &zero, 1, target.offset, size, 0,
                NULL, opencl_next_event(queue));
}
