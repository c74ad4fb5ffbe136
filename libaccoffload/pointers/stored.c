/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "pointers/stored.h"

#include <stdlib.h>
#include <string.h>

#include "base/heap.h"
#include "base/poison.h"
#include "data/attach.h"
#include "device/managed.h"
#include "device/transfer.h"
#include "pointers/extent.h"

/* A pointer that a loop has moved on may end this far beyond its data, and twice that data's size.  */
enum { OVERSHOOT = 4096 };

struct pair {
    uintptr_t device, host;
};

struct reversal {
    struct deep_copy *copy;
    struct present_table *table;
    /* The pointers that lay outside their targets, as the base of an array from 1 does.  */
    struct pair *biased;
    size_t biased_count;
};

static void note_if_biased(struct reversal *r, struct pair pair)
{
    if (pair.device == pair.host || is_poison(pair.device))
        return;
    const struct mapping *mapping = present_find_device(r->table, range_at(pair.device, 1));
    if (mapping && mapping_host_address(mapping, pair.device) == pair.host)
        return;
    r->biased = xreallocarray(r->biased, r->biased_count + 1, sizeof *r->biased);
    r->biased[r->biased_count++] = pair;
}

static void find_biased(struct reversal *r)
{
    const struct deep_copy *copy = r->copy;
    for (size_t i = 0; i < (size_t)copy->call->site->argument_count; i++) {
        struct section argument = section_of_argument(copy->call, i);
        const struct mapping *mapping =
            argument.base ? present_find_pointer(r->table, argument.host.start, argument.base)
                          : NULL;
        if (mapping)
            note_if_biased(r,
                           (struct pair){mapping_translate(mapping, argument.base), argument.base});
    }
    for (size_t i = 0; i < copy->patch_count; i++)
        note_if_biased(r, (struct pair){copy->patches[i].device, copy->patches[i].host});
    for (size_t i = 0; i < copy->stored.count; i++) {
        const struct attachment *attachment = attachment_at(r->table, copy->stored.at[i].at);
        if (attachment)
            note_if_biased(r, (struct pair){attachment->value, attachment->meaning});
    }
}

static const struct mapping *reached_at(const struct reversal *r, uintptr_t device)
{
    const struct mapping *mapping = present_find_device(r->table, range_at(device, 1));
    return mapping && mapping->reached_by >= r->copy->stamp ? mapping : NULL;
}

static bool is_users(const struct reversal *r, uintptr_t device)
{
    return ranges_holding(&r->copy->task->device->memory.user_blocks, device);
}

/* Returns the host address for VALUE, or VALUE if there is none.  The pointer stood for OLD.  */
static uintptr_t host_address(const struct reversal *r, uintptr_t value, uintptr_t old)
{
    if (!value || is_poison(value))
        return unpoison(value);
    if (heap_owner_of(value))
        return value;
    for (size_t i = 0; i < r->biased_count; i++)
        if (r->biased[i].device == value)
            return r->biased[i].host;
    const struct mapping *before = old ? present_find_pointer(r->table, old, old) : NULL;
    const struct mapping *mapping = before && before->device.end == value ? before : NULL;
    if (mapping || (mapping = reached_at(r, value)) || (mapping = reached_at(r, value - 1)))
        return mapping_host_address(mapping, value);
    if (!before || is_users(r, value))
        return value;
    size_t margin = 2 * range_size(before->device) + OVERSHOOT;
    bool is_near = value + margin >= before->device.start && value <= before->device.end + margin;
    return is_near ? mapping_host_address(before, value) : value;
}

/* Sets MEANINGS for the VALUES that POINTER has now.  Returns whether the host can have them.  */
static bool find_meanings(const struct reversal *r, struct linked_pointer pointer,
                          const uintptr_t *values, uintptr_t *meanings)
{
    struct device *device = r->copy->task->device;
    const struct attachment *attachment = attachment_at(r->table, pointer.at);
    uintptr_t old;
    memcpy(&old, (const void *)pointer.at, sizeof old);
    meanings[0] = host_address(r, values[0], attachment ? attachment->meaning : old);
    for (size_t i = 1; i < link_pointers(pointer.link); i++)
        meanings[i] = meanings[0] + (values[i] - values[0]);
    if (pointer.link->kind == ACCRT_LINK_VECTOR && meanings[0] != values[0] &&
        !is_poison(values[0]) && values[1] > values[0] &&
        !present_find(r->table, (struct range){meanings[0], meanings[1]}))
        fatal_as(acc_error_partly_present,
                 "the region made '%s' longer than the part that is present on device %s; give it "
                 "its size before it is mapped",
                 pointer.link->name, device->label);
    return meanings[0] != values[0] || !values[0] ||
           !(pointer.link->flags & ACCRT_LINK_OWNER ||
             pointer.link->kind == ACCRT_LINK_DESCRIPTOR) ||
           is_users(r, values[0]) || managed_holds(device, values[0]) ||
           !device->backend->is_device_address(device->context, values[0]);
}

static void note_values(const struct reversal *r, struct linked_pointer pointer,
                        const uintptr_t *values)
{
    struct device *device = r->copy->task->device;
    size_t count = link_pointers(pointer.link);
    uintptr_t on_host[VECTOR_POINTERS], meanings[VECTOR_POINTERS];
    memcpy(on_host, (const void *)pointer.at, count * sizeof *on_host);
    bool is_known = attachment_at(r->table, pointer.at), has_changed = false;
    for (size_t i = 0; i < count; i++) {
        const struct attachment *attachment =
            attachment_at(r->table, pointer.at + i * sizeof(void *));
        has_changed |= values[i] != (attachment ? attachment->value : on_host[i]);
    }
    if (!has_changed)
        return;
    /* Transfers go around an attachment, so what may be no pointer at all gets none.  */
    if (!is_known && !is_poison(values[0]) &&
        !(values[0] && device->backend->is_device_address(device->context, values[0])) &&
        !range_is_readable(range_at(values[0] ? values[0] : on_host[0], 1)))
        return;
    bool can_return = find_meanings(r, pointer, values, meanings);
    for (size_t i = 0; i < count; i++)
        attach_as_changed(r->table, pointer.at + i * sizeof(void *), meanings[i], values[i],
                          can_return, pointer.link->name);
}

/* The host reads such a pointer in place, so it must be a host address at once.  */
static void restore_shared(const struct reversal *r, struct linked_pointer pointer)
{
    uintptr_t values[VECTOR_POINTERS], meanings[VECTOR_POINTERS];
    size_t size = link_pointers(pointer.link) * sizeof *values;
    memcpy(values, (const void *)pointer.at, size);
    if (!values[0] || managed_holds(r->copy->task->device, values[0]))
        return;
    if (!find_meanings(r, pointer, values, meanings))
        fatal("a region has allocated '%s' on device %s, and the host cannot have that memory; "
              "allocate it before the region, in its final shape",
              pointer.link->name, r->copy->task->device->label);
    memcpy((void *)pointer.at, meanings, size);
}

void stored_pointers_fetch(struct deep_copy *copy)
{
    struct device *device = copy->task->device;
    struct reversal r = {copy, &device->present, NULL, 0};
    const struct linked_pointers *stored = &copy->stored;
    uintptr_t(*values)[VECTOR_POINTERS] = xcalloc(stored->count, sizeof *values);
    for (size_t i = 0; i < stored->count; i++) {
        struct range host =
            range_at(stored->at[i].at, link_pointers(stored->at[i].link) * sizeof(void *));
        if (!stored->at[i].is_shared)
            transfer_download(device, copy->task->queue, values[i],
                              mapping_translate(present_find(r.table, host), host.start),
                              range_size(host));
    }
    queue_finish_locked(device, copy->task->queue);
    find_biased(&r);
    for (size_t i = 0; i < stored->count; i++)
        if (stored->at[i].is_shared)
            restore_shared(&r, stored->at[i]);
        else
            note_values(&r, stored->at[i], values[i]);
    free(r.biased);
    free(values);
}
