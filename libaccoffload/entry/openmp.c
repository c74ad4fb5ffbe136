/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* OpenMP's device routines.  Objects that were built for OpenMP call them with a prefix, so that the
   order of libraries does not matter.  Each is the OpenACC routine, on the device that it names.  */

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "device/openmp.h"
#include "entry/api.h"

#define OPENMP(name) accrt_omp_##name
#define DEFINE(result, name, ...)                                                                  \
    result OPENMP(name)(__VA_ARGS__);                                                              \
    result OPENMP(name)(__VA_ARGS__)

DEFINE(int, get_num_devices, void)
{
    place_set_routine("omp_get_num_devices");
    return openmp_device_count();
}

DEFINE(int, get_default_device, void)
{
    place_set_routine("omp_get_default_device");
    return openmp_default_number();
}

DEFINE(void, set_default_device, int number)
{
    place_set_routine("omp_set_default_device");
    openmp_set_default_number(number);
}

DEFINE(void, set_default_device_, const int *number)
{
    OPENMP(set_default_device)(*number);
}

DEFINE(void, set_default_device_8_, const int64_t *number)
{
    OPENMP(set_default_device)((int)*number);
}

/* Makes device NUMBER the current one, and returns the one to put back.  The host device stands for the
   host.  */
static struct device *switch_to(const char *routine, int number)
{
    place_set_routine(routine);
    struct device *device = openmp_device(number);
    return selection_swap(device ? device : selection_require(acc_device_host, 0));
}

DEFINE(void *, target_alloc, size_t size, int number)
{
    struct device *old = switch_to("omp_target_alloc", number);
    void *memory = acc_malloc(size);
    selection_swap(old);
    return memory;
}

DEFINE(void, target_free, void *memory, int number)
{
    struct device *old = switch_to("omp_target_free", number);
    acc_free(memory);
    selection_swap(old);
}

DEFINE(void *, get_mapped_ptr, void *host, int number)
{
    struct device *old = switch_to("omp_get_mapped_ptr", number);
    void *address = acc_deviceptr(host);
    selection_swap(old);
    return address;
}

DEFINE(int, target_is_present, void *host, int number)
{
    struct device *old = switch_to("omp_target_is_present", number);
    int is_present = !host || acc_is_present(host, 1);
    selection_swap(old);
    return is_present;
}

DEFINE(int, target_is_accessible, void *host, size_t size, int number)
{
    struct device *old = switch_to("omp_target_is_accessible", number);
    int is_shared = acc_is_present(host, size) && acc_deviceptr(host) == host;
    selection_swap(old);
    return is_shared;
}

/* Memory that the device shares has one address, and cannot be given another.  */
DEFINE(int, target_associate_ptr, void *host, char *memory, size_t size, size_t offset, int number)
{
    struct device *old = switch_to("omp_target_associate_ptr", number);
    void *known = acc_deviceptr(host);
    if (!known)
        acc_map_data(host, memory + offset, size);
    selection_swap(old);
    return known && known != memory + offset ? EINVAL : 0;
}

DEFINE(int, target_disassociate_ptr, void *host, int number)
{
    struct device *old = switch_to("omp_target_disassociate_ptr", number);
    bool is_mapped = acc_is_present(host, 1) && acc_deviceptr(host) != host;
    if (is_mapped)
        acc_unmap_data(host);
    selection_swap(old);
    return is_mapped ? 0 : EINVAL;
}

static void copy_on(struct device *device, void (*copy)(void *, void *, size_t), void *to,
                    void *from, size_t size)
{
    struct device *old = selection_swap(device);
    copy(to, from, size);
    selection_swap(old);
}

/* Returns null for one that uses the host's memory.  */
static struct device *with_own_memory(int number)
{
    struct device *device = openmp_device(number);
    return device && !device->info.shares_memory ? device : NULL;
}

DEFINE(int, target_memcpy, char *to, char *from, size_t size, size_t to_offset, size_t from_offset,
       int to_number, int from_number)
{
    place_set_routine("omp_target_memcpy");
    struct device *target = with_own_memory(to_number), *source = with_own_memory(from_number);
    if (!size)
        return 0;
    if (!to || !from)
        return EINVAL;
    to += to_offset;
    from += from_offset;
    if (!target && !source) {
        memmove(to, from, size);
    } else if (!target || !source || target == source) {
        copy_on(target ? target : source,
                !target   ? acc_memcpy_from_device
                : !source ? acc_memcpy_to_device
                          : acc_memcpy_device,
                to, from, size);
    } else {
        void *between = xreallocarray(NULL, size, 1);
        copy_on(source, acc_memcpy_from_device, between, from, size);
        copy_on(target, acc_memcpy_to_device, to, between, size);
        free(between);
    }
    return 0;
}

DEFINE(int, target_memcpy_rect, char *to, char *from, size_t element, int rank,
       const size_t *volume, const size_t *to_offsets, const size_t *from_offsets,
       const size_t *to_lengths, const size_t *from_lengths, int to_number, int from_number)
{
    if (!to && !from)
        return INT32_MAX;
    if (rank < 1)
        return EINVAL;
    if (rank == 1)
        return OPENMP(target_memcpy)(to, from, element * *volume, element * *to_offsets,
                                     element * *from_offsets, to_number, from_number);
    size_t to_slice = element, from_slice = element;
    for (int i = 1; i < rank; i++) {
        to_slice *= to_lengths[i];
        from_slice *= from_lengths[i];
    }
    for (size_t i = 0; i < *volume; i++)
        OPENMP(target_memcpy_rect)
    (to + (*to_offsets + i) * to_slice, from + (*from_offsets + i) * from_slice, element, rank - 1,
     volume + 1, to_offsets + 1, from_offsets + 1, to_lengths + 1, from_lengths + 1, to_number,
     from_number);
    return 0;
}

DEFINE(int, target_memcpy_async, char *to, char *from, size_t size, size_t to_offset,
       size_t from_offset, int to_number, int from_number, int dependence_count)
{
    if (dependence_count)
        openmp_wait_for_tasks();
    return OPENMP(target_memcpy)(to, from, size, to_offset, from_offset, to_number, from_number);
}

DEFINE(int, target_memcpy_rect_async, char *to, char *from, size_t element, int rank,
       const size_t *volume, const size_t *to_offsets, const size_t *from_offsets,
       const size_t *to_lengths, const size_t *from_lengths, int to_number, int from_number,
       int dependence_count)
{
    if (dependence_count)
        openmp_wait_for_tasks();
    return OPENMP(target_memcpy_rect)(to, from, element, rank, volume, to_offsets, from_offsets,
                                      to_lengths, from_lengths, to_number, from_number);
}
