/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "data/packed_arguments.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/fortran_array.h"
#include "data/declared.h"
#include "data/mappings.h"
#include "device/selection.h"

enum {
    MOST_DIMENSIONS = 15,
    BYTES_WORTH_A_TRANSFER = 1 << 16 /* moving that many takes about as long as starting one */
};

static const char NAME[] = "(packed argument)";

struct packed {
    struct packed *next;
    struct place place; /* of the call */
    struct range copy, original;
    uintptr_t first; /* the original's first element */
    size_t element_size, count;
    int rank;
    ptrdiff_t lengths[MOST_DIMENSIONS], strides[MOST_DIMENSIONS];
    struct device *device; /* null until it is reached */
    char *gathered;        /* what the device's copy started with, or null if we made none */
};

/* It is recursive, since a profiling callback may use a routine.  It goes before a device's.  */
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static struct packed *_Atomic live;

static uintptr_t element_at(const struct packed *packed, size_t index)
{
    uintptr_t address = packed->first;
    for (int i = 0; i < packed->rank; index /= (size_t)packed->lengths[i++])
        address +=
            (uintptr_t)((ptrdiff_t)(index % (size_t)packed->lengths[i]) * packed->strides[i]);
    return address;
}

static void move(struct task *task, char *host, uintptr_t device, size_t size, bool is_upload)
{
    if (is_upload)
        task_upload(task, device, host, size, NAME);
    else
        task_download(task, host, device, size, NAME);
}

/* Moves the original's elements between its MAPPING and VALUES, where they are packed.  */
static void move_elements(struct task *task, const struct packed *packed,
                          const struct mapping *mapping, char *values, bool is_upload)
{
    size_t size = packed->element_size, whole = range_size(packed->original);
    if (whole / packed->count > BYTES_WORTH_A_TRANSFER) {
        for (size_t i = 0; i < packed->count; i++)
            move(task, values + i * size, mapping_translate(mapping, element_at(packed, i)), size,
                 is_upload);
        task_complete(task);
        return;
    }
    char *all = xcalloc(whole, 1);
    uintptr_t start = mapping_translate(mapping, packed->original.start);
    move(task, all, start, whole, false);
    task_complete(task);
    for (size_t i = 0; i < packed->count; i++) {
        char *element = all + (element_at(packed, i) - packed->original.start);
        memcpy(is_upload ? element : values + i * size, is_upload ? values + i * size : element,
               size);
    }
    if (is_upload)
        move(task, all, start, whole, true);
    task_complete(task);
    free(all);
}

static bool has_present_element(const struct device *device, const struct packed *packed)
{
    if (!ranges_first(&device->present.by_host, packed->original))
        return false;
    for (size_t i = 0; i < packed->count; i++)
        if (ranges_first(&device->present.by_host,
                         range_at(element_at(packed, i), packed->element_size)))
            return true;
    return false;
}

static void pack_on_device(struct packed *packed)
{
    struct task task = task_begin(packed->device, acc_async_sync);
    if (present_find(&task.device->present, packed->original))
        task_wait_all(&task);
    struct mapping *original = present_find(&task.device->present, packed->original);
    if (original) {
        size_t size = range_size(packed->copy);
        packed->gathered = xcalloc(size, 1);
        move_elements(&task, packed, original, packed->gathered, false);
        mappings_forget(&task, packed->copy);
        struct mapping *copy = mapping_create(&task, packed->copy, packed->copy, NAME);
        copy->references[COUNTER_DYNAMIC] = 1;
        OBSERVE(mapping_untracked, copy);
        OBSERVE(mapping_untracked, original);
        move(&task, packed->gathered, copy->device.start, size, true);
    } else if (has_present_element(task.device, packed)) {
        fatal_as(acc_error_partly_present,
                 "an argument here is gfortran's packed copy of an array section with gaps, "
                 "from the call at %s, and that section is only partly present; map all of "
                 "it, or pass a section without gaps",
                 place_text(packed->place));
    }
    task_end(&task);
}

static void unpack_on_device(struct task *task, const struct packed *packed)
{
    const struct mapping *copy = present_find(&task->device->present, packed->copy);
    const struct mapping *original = present_find(&task->device->present, packed->original);
    if (!copy || !original)
        return;
    size_t size = range_size(packed->copy);
    char *values = xcalloc(size, 1);
    move(task, values, mapping_translate(copy, packed->copy.start), size, false);
    task_complete(task);
    if (memcmp(values, packed->gathered, size) != 0)
        move_elements(task, packed, original, values, true);
    free(values);
}

/* The original may itself be a packed copy.  */
static void reach(uintptr_t address)
{
    for (struct packed *packed = live; packed; packed = packed->next) {
        if (packed->device || !range_contains(packed->copy, range_at(address, 1)))
            continue;
        packed->device = selection_current();
        reach(packed->first);
        if (!packed->device->info.shares_memory) {
            declared_map(packed->device);
            pack_on_device(packed);
        }
    }
}

void packed_reach(void *const *addresses, size_t count)
{
    if (!live)
        return;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < count; i++)
        reach((uintptr_t)addresses[i]);
    pthread_mutex_unlock(&lock);
}

static void describe(struct packed *packed, void *copy, const struct fortran_array *array,
                     ptrdiff_t unit)
{
    packed->first = (uintptr_t)array->data;
    packed->element_size = array->element_size;
    packed->original = range_at(packed->first, array->element_size);
    packed->count = 1;
    packed->rank = (unsigned char)array->rank;
    for (int i = 0; i < packed->rank; i++) {
        packed->lengths[i] = array->dimensions[i].upper - array->dimensions[i].lower + 1;
        packed->strides[i] = array->dimensions[i].stride * unit;
        packed->count *= (size_t)packed->lengths[i];
        ptrdiff_t last = (packed->lengths[i] - 1) * packed->strides[i];
        *(last < 0 ? &packed->original.start : &packed->original.end) += (uintptr_t)last;
    }
    packed->copy = range_at((uintptr_t)copy, packed->count * array->element_size);
}

void packed_begin(void *copy, const struct fortran_array *array, ptrdiff_t unit, struct place call)
{
    const struct device *device = selection_current_if_known();
    if (device && device->info.shares_memory)
        return;
    struct packed *packed = xcalloc(1, sizeof *packed);
    packed->place = call;
    describe(packed, copy, array, unit);
    pthread_mutex_lock(&lock);
    packed->next = live;
    live = packed;
    pthread_mutex_unlock(&lock);
}

static struct packed *take(uintptr_t copy)
{
    pthread_mutex_lock(&lock);
    struct packed *packed = live, *previous = NULL;
    for (; packed && packed->copy.start != copy; packed = packed->next)
        previous = packed;
    if (packed && previous)
        previous->next = packed->next;
    else if (packed)
        live = packed->next;
    pthread_mutex_unlock(&lock);
    return packed;
}

void packed_end(void *copy)
{
    struct packed *packed = live ? take((uintptr_t)copy) : NULL;
    if (!packed)
        return;
    if (packed->device && !packed->device->info.shares_memory && device_is_usable(packed->device)) {
        place_set(packed->place);
        /* The host is about to read and free the copy, which queued work may still use.  */
        struct task task = task_begin(packed->device, acc_async_sync);
        task_wait_all(&task);
        if (packed->gathered)
            unpack_on_device(&task, packed);
        mappings_forget(&task, packed->copy);
        task_end(&task);
    }
    free(packed->gathered);
    free(packed);
}

bool packed_is_present(struct device *device, const struct fortran_array *array)
{
    struct packed packed = {0};
    describe(&packed, NULL, array, 1);
    packed_reach(&array->data, 1);
    struct task task = task_begin(device, acc_async_sync);
    bool is_present = has_present_element(device, &packed);
    task_end(&task);
    return is_present;
}

void packed_update(struct device *device, const struct fortran_array *array)
{
    struct packed packed = {0};
    describe(&packed, NULL, array, 1);
    packed_reach(&array->data, 1);
    struct task task = task_begin(device, acc_async_sync);
    if (present_find(&device->present, packed.original))
        task_wait_all(&task);
    struct mapping *original = present_find(&device->present, packed.original);
    if (original) {
        OBSERVE(mapping_untracked, original);
        size_t size = packed.element_size;
        char *values = xcalloc(packed.count, size);
        for (size_t i = 0; i < packed.count; i++)
            memcpy(values + i * size, (void *)element_at(&packed, i), size);
        move_elements(&task, &packed, original, values, true);
        free(values);
    } else if (has_present_element(device, &packed)) {
        fatal_as(acc_error_partly_present,
                 "the array that gets the result of this function is only partly present; map all "
                 "of it");
    }
    task_end(&task);
}
