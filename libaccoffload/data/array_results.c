/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "data/array_results.h"

#include "abi/abi.h"
#include "data/packed_arguments.h"
#include "device/selection.h"

_Static_assert(sizeof(struct result_watch) <= ACCRT_WATCH_WORDS * sizeof(void *),
               "compiled code makes room for a watch");

static _Thread_local struct result_watch *innermost;

void results_reach(void *const *addresses, size_t count)
{
    for (struct result_watch *watch = innermost; watch; watch = watch->outer)
        for (size_t i = 0; i < count && !watch->device; i++)
            if (range_contains(watch->temporary, range_at((uintptr_t)addresses[i], 1)))
                watch->device = selection_current();
}

void results_begin(struct result_watch *watch, const struct fortran_array *temporary)
{
    size_t size = temporary->element_size;
    for (int i = 0; i < temporary->rank; i++) {
        ptrdiff_t length = fortran_array_length(temporary, i);
        size *= length > 0 ? (size_t)length : 0;
    }
    *watch = (struct result_watch){innermost, range_at((uintptr_t)temporary->data, size), NULL};
    innermost = watch;
}

void results_end(const struct result_watch *watch, const struct fortran_array *array,
                 bool has_addresses, struct place call)
{
    innermost = watch->outer;
    if (!watch->device || watch->device->info.shares_memory || !device_is_usable(watch->device))
        return;
    place_set(call);
    /* The array may itself be a function's result.  */
    results_reach(&array->data, 1);
    /* The host's bytes would undo the device's attachments.  */
    if (!has_addresses)
        packed_update(watch->device, array);
    else if (packed_is_present(watch->device, array))
        fatal("the result of this function has pointer or allocatable components and comes "
              "through a temporary, so it cannot be assigned to the device's copy of an array; "
              "make the function a subroutine, or assign before the array is mapped");
}
