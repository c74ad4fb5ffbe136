/* The double's device memory and pinned memory, in one address space, and the copies between them.  */

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "driver.h"

struct area {
    struct object object;
    uintptr_t start;
    size_t size;
    char *bytes; /* null for pinned memory of the host */
    struct area *next;
};

static struct area *areas;

static bool is_live(const struct area *area)
{
    return area->object.resets == area->object.context->resets;
}

/* Returns the area that holds all SIZE bytes at ADDRESS, or null.  */
static struct area *area_of(uintptr_t address, size_t size)
{
    for (struct area *area = areas; area; area = area->next)
        if (is_live(area) && address - area->start < area->size &&
            size <= area->size - (address - area->start))
            return area;
    return NULL;
}

static struct area *device_area(uintptr_t address, size_t size)
{
    struct area *area = area_of(address, size);
    return area && area->bytes ? area : NULL;
}

static char *bytes_in(const struct area *area, uintptr_t address)
{
    return area->bytes + (address - area->start);
}

static bool reaches(CUcontext context, const struct area *area)
{
    return area && (area->object.context == context ||
                    (area->bytes && context->reaches[area->object.context->device]));
}

void *memory_for_kernel(uint64_t address, size_t size)
{
    static char nowhere[1 << 16];
    const struct area *area = device_area(address, size);
    if (reaches(running, area))
        return bytes_in(area, address);
    fault = ILLEGAL_ADDRESS;
    return nowhere;
}

static void add_area(uintptr_t start, size_t size, char *bytes)
{
    struct area *area = object_create(AREA, sizeof *area);
    *area = (struct area){area->object, start, size, bytes, areas};
    areas = area;
}

/* The driver may wait for the device here, or not.  So this waits, but only once the memory has
   gone.  */
static CUresult remove_area(struct area *area, const char *function)
{
    struct area **link = &areas;
    while (*link != area)
        link = &(*link)->next;
    *link = area->next;
    object_destroy(&area->object);
    if (streams_abandon(area))
        breach(function, "a queued copy needs the memory", 0);
    free(area->bytes);
    streams_drain(area->object.context);
    return (CUresult)fault;
}

/* Addresses are never used again, so a stale one is always seen.  */
CUresult cuMemAlloc(CUdeviceptr *address, size_t size)
{
    ENTER(true);
    REQUIRE(size, INVALID_VALUE, "the size is 0");
    EXPECT(size <= DOUBLE_MEMORY - current->allocated, OUT_OF_MEMORY);
    *address = (uintptr_t)mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    add_area(*address, size, memset(malloc(size), 0xa5, size));
    current->allocated += size;
    cuda_double.counts.allocations++;
    return CUDA_SUCCESS;
}

/* These devices say that they have none.  */
CUresult cuMemAllocManaged(CUdeviceptr *address, size_t size, unsigned flags)
{
    (void)size, (void)flags;
    *address = 0;
    return breach(__func__, "the device has no managed memory", INVALID_VALUE);
}

CUresult cuMemFree(CUdeviceptr address)
{
    ENTER(true);
    struct area *area = device_area(address, 1);
    REQUIRE(area && area->start == address, INVALID_VALUE, "no allocation begins there");
    area->object.context->allocated -= area->size;
    return remove_area(area, __func__);
}

CUresult cuMemGetInfo(size_t *available, size_t *total)
{
    ENTER(true);
    *total = DOUBLE_MEMORY;
    *available = *total - current->allocated;
    return CUDA_SUCCESS;
}

CUresult cuMemHostRegister(void *memory, size_t size, unsigned flags)
{
    ENTER(true);
    uintptr_t start = (uintptr_t)memory;
    REQUIRE(memory && size && !flags, INVALID_VALUE, "the range is empty, or there are flags");
    for (const struct area *area = areas; area; area = area->next)
        REQUIRE(!is_live(area) || start >= area->start + area->size || start + size <= area->start,
                HOST_MEMORY_ALREADY_REGISTERED, "part of the range is registered");
    add_area(start, size, NULL);
    return CUDA_SUCCESS;
}

CUresult cuMemHostUnregister(void *memory)
{
    ENTER(true);
    struct area *area = area_of((uintptr_t)memory, 1);
    REQUIRE(area && !area->bytes && area->start == (uintptr_t)memory, HOST_MEMORY_NOT_REGISTERED,
            "no registered range begins there");
    return remove_area(area, __func__);
}

CUresult cuPointerGetAttribute(void *value, CUpointer_attribute which, CUdeviceptr address)
{
    ENTER(true);
    const struct area *area = area_of(address, 1);
    bool is_reached = which == CU_POINTER_ATTRIBUTE_DEVICE_POINTER;
    EXPECT(is_reached ? reaches(current, area) || (!area && cuda_double.has_hmm) : area != NULL,
           INVALID_VALUE);
    switch (which) {
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        *(unsigned *)value = area->bytes ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST;
        break;
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER: *(CUdeviceptr *)value = address; break;
    case CU_POINTER_ATTRIBUTE_IS_MANAGED: *(unsigned *)value = 0; break;
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR: *(CUdeviceptr *)value = area->start; break;
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE: *(size_t *)value = area->size; break;
    default: return breach(__func__, "there is no such attribute", INVALID_VALUE);
    }
    return CUDA_SUCCESS;
}

#define REQUIRE_DEVICE(area) REQUIRE(area, INVALID_VALUE, "the range is not within one allocation")
#define REQUIRE_HOST(pointer)                                                                      \
    REQUIRE((pointer) && !device_area((uintptr_t)(pointer), 1), INVALID_VALUE,                     \
            "the host's address is null or a device's")

/* HOST is the one of TO and FROM that is the host's.  Only its own context knows that it is pinned.  */
static CUresult copy_with_host(CUstream stream, void *to, const void *from, size_t size,
                               const struct area *area, const void *host)
{
    const struct area *pinned = area_of((uintptr_t)host, size);
    cuda_double.counts.copies++;
    stream_push(stream,
                (struct operation){
                    .kind = COPY, .to = to, .from = from, .size = size, .needs = {area, pinned}});
    if (!reaches(stream->object.context, pinned)) {
        cuda_double.counts.blocking_copies++;
        stream_drain(stream);
    }
    return CUDA_SUCCESS;
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t size, CUstream stream)
{
    ENTER_WITH(stream);
    const struct area *area = device_area(to, size);
    REQUIRE_DEVICE(area);
    REQUIRE_HOST(from);
    return copy_with_host(stream, bytes_in(area, to), from, size, area, from);
}

CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t size, CUstream stream)
{
    ENTER_WITH(stream);
    const struct area *area = device_area(from, size);
    REQUIRE_DEVICE(area);
    REQUIRE_HOST(to);
    return copy_with_host(stream, to, bytes_in(area, from), size, area, to);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream)
{
    ENTER_WITH(stream);
    const struct area *target = device_area(to, size), *source = device_area(from, size);
    REQUIRE_DEVICE(target && source);
    REQUIRE(to + size <= from || from + size <= to, INVALID_VALUE, "the ranges overlap");
    cuda_double.counts.copies++;
    return stream_push(stream, (struct operation){.kind = COPY,
                                                  .to = bytes_in(target, to),
                                                  .from = bytes_in(source, from),
                                                  .size = size,
                                                  .needs = {target, source}});
}

/* It needs no peer access, and is in order with STREAM alone.  */
CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                           CUcontext from_context, size_t size, CUstream stream)
{
    ENTER(true);
    const struct area *target = device_area(to, size), *source = device_area(from, size);
    REQUIRE(context_is_active(to_context) && context_is_active(from_context), INVALID_CONTEXT,
            "a context is not active");
    REQUIRE_DEVICE(target && source);
    REQUIRE(target->object.context == to_context && source->object.context == from_context,
            INVALID_VALUE, "an address is not of its context");
    cuda_double.counts.peer_copies++;
    return cuMemcpyDtoDAsync(to, from, size, stream);
}

CUresult cuMemsetD8Async(CUdeviceptr address, unsigned char value, size_t size, CUstream stream)
{
    ENTER_WITH(stream);
    const struct area *area = device_area(address, size);
    REQUIRE_DEVICE(reaches(stream->object.context, area));
    return stream_push(stream, (struct operation){.kind = FILL,
                                                  .to = bytes_in(area, address),
                                                  .size = size,
                                                  .value = value,
                                                  .needs = {area}});
}
