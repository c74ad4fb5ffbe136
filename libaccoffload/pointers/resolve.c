/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "pointers/resolve.h"

#include <stdlib.h>
#include <string.h>

#include "base/fortran_array.h"
#include "base/heap.h"
#include "base/poison.h"
#include "data/attach.h"
#include "data/gaps.h"
#include "data/mappings.h"
#include "device/managed.h"
#include "device/transfer.h"
#include "pointers/extent.h"
#include "pointers/overrides.h"

enum { FOLLOWED = ACCRT_USE_ACCESSED | ACCRT_USE_ESCAPES };

/* One pointer, or those of a vector.  */
struct slot {
    struct linked_pointer pointer;
    struct mapping *holder; /* null if it is in an image, or absent */
    struct attachment *attachment;
    uintptr_t values[VECTOR_POINTERS]; /* the host addresses that they stand for */
    struct extent extent;
};

static void append_pointer(struct linked_pointers *list, struct linked_pointer pointer)
{
    if (list->count == list->capacity)
        list->at = xreallocarray(list->at, list->capacity = 2 * list->count + 8, sizeof *list->at);
    list->at[list->count++] = pointer;
}

static bool is_device_address(const struct walk *walk, uintptr_t address)
{
    return managed_holds(walk->device, address) ||
           walk->device->backend->is_device_address(walk->device->context, address);
}

/* Whether a clause has given the flexible array of the structure at BASE no elements.  */
static bool has_empty_member(const struct walk *walk, const struct accrt_use *use, uintptr_t base)
{
    for (intptr_t at = use->last_start; use->flags & ACCRT_USE_FLEXIBLE && at >= 0; at--)
        if (present_has_empty(walk->table, base + (uintptr_t)at))
            return true;
    return false;
}

void resolve_note_reach(struct walk *walk, struct mapping *mapping, const struct accrt_use *use,
                        uintptr_t base, const char *name)
{
    mapping->reached_by = walk->copy->stamp;
    if (use->flags & ACCRT_USE_WRITTEN)
        mapping->written_by = walk->copy->stamp;
    if (mapping->is_one_element && use->flags & ACCRT_USE_SWEPT && mapping->host.start != base)
        section_report_element(walk->device, name, mapping);
    struct range room = mapping->block ? mapping->room : mapping->host;
    if (!(use->flags & ACCRT_USE_MANY) && use->flags & (ACCRT_USE_CERTAIN | ACCRT_USE_BEYOND) &&
        ((intptr_t)(room.end - base) <= use->last_start ||
         (intptr_t)(room.start - base) >= use->first_end) &&
        !has_empty_member(walk, use, base))
        section_report_members(walk->device, name, mapping, use->flags & ACCRT_USE_FLEXIBLE);
}

/* Returns false if POINTER lies in no mapping, although it should.  */
static bool read_slot(const struct walk *walk, struct linked_pointer pointer, bool is_absent,
                      struct slot *slot)
{
    size_t count = link_pointers(pointer.link);
    slot->pointer = pointer;
    is_absent |= pointer.is_shared;
    slot->holder = pointer.to_image || is_absent
                       ? NULL
                       : present_find(walk->table, range_at(pointer.at, count * sizeof(void *)));
    if (!slot->holder && !pointer.to_image && !is_absent)
        return false;
    memcpy(slot->values, (const void *)pointer.at, count * sizeof(void *));
    slot->attachment = NULL;
    for (size_t i = count; slot->holder && i-- > 0;) {
        slot->attachment = attachment_at(walk->table, pointer.at + i * sizeof(void *));
        if (slot->attachment && !slot->attachment->is_permanent &&
            (slot->attachment->is_changed ||
             (slot->attachment->count && slot->attachment->meaning &&
              !(pointer.link->flags & ACCRT_LINK_OWNER))))
            slot->values[i] = slot->attachment->meaning;
    }
    return true;
}

static bool is_attached(const struct slot *slot)
{
    return slot->attachment && slot->attachment->count &&
           slot->attachment->meaning == slot->values[0];
}

/* A program may have put a device address there by other means, so the device's value is read once
   before it is replaced.  */
static bool must_fetch(const struct walk *walk, const struct slot *slot)
{
    return slot->holder && !slot->attachment && !slot->holder->is_unset &&
           !walk_has_made(walk, slot->holder);
}

static void fetch(struct walk *walk, const struct slot *slot)
{
    struct task *task = walk->copy->task;
    mapping_note_use(task, slot->holder);
    for (size_t i = 0; i < link_pointers(slot->pointer.link); i++) {
        uintptr_t at = slot->pointer.at + i * sizeof(void *);
        struct attachment *attachment = attachment_get(walk->table, at, slot->pointer.link->name);
        transfer_download(walk->device, task->queue, &attachment->value,
                          mapping_translate(slot->holder, at), sizeof attachment->value);
        append_pointer(&walk->fetched,
                       (struct linked_pointer){.link = slot->pointer.link, .at = at});
    }
}

void resolve_finish_fetches(struct walk *walk)
{
    queue_finish_locked(walk->device, walk->copy->task->queue);
    for (size_t i = 0; i < walk->fetched.count; i++) {
        struct attachment *attachment = attachment_at(walk->table, walk->fetched.at[i].at);
        const struct mapping *target =
            present_find_device(walk->table, range_at(attachment->value, 1));
        attachment->is_changed = attachment->value && is_device_address(walk, attachment->value);
        attachment->meaning =
            target ? mapping_host_address(target, attachment->value) : attachment->value;
    }
}

static void add_patch(struct deep_copy *copy, struct patch patch)
{
    if (copy->patch_count == copy->patch_capacity)
        copy->patches = xreallocarray(
            copy->patches, copy->patch_capacity = 2 * copy->patch_count + 8, sizeof patch);
    copy->patches[copy->patch_count++] = patch;
}

/* Gives the device's copy of SLOT its host addresses plus SHIFT, or poison if that is set.  */
static void set_device_value(struct walk *walk, const struct slot *slot, uintptr_t shift,
                             bool is_poisoned)
{
    const struct linked_pointer *pointer = &slot->pointer;
    if ((!slot->holder && !pointer->to_image && !pointer->is_shared) ||
        (slot->attachment && slot->attachment->is_permanent))
        return;
    /* The device's copy may be older than the pointer to shared memory.  */
    if (!shift && !is_poisoned &&
        (pointer->is_shared || (slot->holder && !slot->attachment &&
                                (!managed_holds(walk->device, slot->values[0]) ||
                                 (walk_has_made(walk, slot->holder) && !slot->holder->is_unset)))))
        return;
    if (must_fetch(walk, slot)) {
        fetch(walk, slot);
        return;
    }
    for (size_t i = 0; i < link_pointers(pointer->link); i++) {
        uintptr_t at = pointer->at + i * sizeof(void *), meaning = slot->values[i];
        uintptr_t value = is_poisoned ? poison(meaning) : meaning + shift;
        if (pointer->to_image)
            memcpy((void *)(at + (uintptr_t)pointer->to_image), &value, sizeof value);
        else if (pointer->is_shared)
            add_patch(walk->copy, (struct patch){at, meaning, value});
        else
            attach_for_region(walk->copy->task, slot->holder, at, meaning, value,
                              pointer->link->name);
    }
    if (slot->holder && pointer->link->kind == ACCRT_LINK_DESCRIPTOR && slot->extent.is_known)
        attach_bounds(walk->copy->task, slot->holder,
                      range_at(pointer->at, fortran_array_size((int)pointer->link->detail)),
                      pointer->link->name);
}

static struct visit visit_of_target(const struct slot *slot, const struct visit *from,
                                    struct range bytes)
{
    const struct accrt_link *link = slot->pointer.link;
    const struct accrt_use *use = link->target;
    bool is_many = link->kind != ACCRT_LINK_POINTER || use->flags & ACCRT_USE_MANY;
    size_t stride = slot->extent.stride ? slot->extent.stride : (size_t)use->element_size;
    return (struct visit){.use = use,
                          .base = slot->values[0],
                          .bytes = slot->extent.is_known ? slot->extent.section.host : bytes,
                          .stride = is_many ? stride : 0,
                          .is_certain = from->is_certain && !is_many && !link->repeat_count};
}

static void plan_target(struct walk *walk, const struct slot *slot, struct visit visit)
{
    visits_plan(walk, visit);
    if (slot->pointer.link->kind == ACCRT_LINK_CLASS && slot->extent.is_known)
        overrides_plan(walk, visit,
                       (uintptr_t)((const struct fortran_class *)slot->pointer.at)->table, true);
}

static void translate(struct walk *walk, const struct slot *slot, const struct visit *from,
                      struct mapping *target)
{
    const struct accrt_link *link = slot->pointer.link;
    uintptr_t base = slot->values[0];
    mapping_note_use(walk->copy->task, target);
    resolve_note_reach(walk, target, link->target, base, link->name);
    set_device_value(walk, slot, mapping_translate(target, base) - base, false);
    walk->is_settled &= !walk_has_made(walk, target);
    target->is_watched |= walk->is_settled;
    plan_target(walk, slot, visit_of_target(slot, from, target->host));
}

static void add_absent(struct walk *walk, const struct slot *slot, const struct visit *from)
{
    const struct extent *extent = &slot->extent;
    struct clause clause = {.section = extent->section};
    managed_require_not_foreign(walk->device, extent->section.host.start, extent->section.name);
    if (extent->is_object)
        clause.section.flags |= ACCRT_MAP_OBJECT;
    if (extent->section.dimension_count) {
        struct dimensions *own = clause.dimensions = xcalloc(1, sizeof *own);
        *own = extent->dimensions;
        clause.section.lengths = own->lengths;
        clause.section.strides = own->strides;
    }
    clauses_add(&walk->result.absent, clause);
    struct visit visit = visit_of_target(slot, from, extent->section.host);
    visit.is_absent = true;
    plan_target(walk, slot, visit);
}

/* Where the region picks one element of an array and the program has attached some, it manages the
   others itself: they may be another device's.  */
static bool is_left_to_program(struct walk *walk, const struct slot *slot, const struct visit *from)
{
    const struct accrt_link *link = slot->pointer.link;
    if (from->use->flags & ACCRT_USE_ROAMS || !slot->holder ||
        (!from->stride && !link->repeat_count))
        return false;
    struct range rest = from->bytes;
    if (!from->stride)
        rest = range_at(from->base + (uintptr_t)link->offset,
                        (size_t)(link->repeats[0].length * link->repeats[0].stride));
    if (rest.start == walk->searched.start && rest.end == walk->searched.end)
        return walk->has_attached;
    walk->searched = rest;
    const struct attachment *other = NULL;
    while (rest.start < rest.end && (other = ranges_first(&walk->table->attachments, rest)) &&
           !other->count)
        rest.start = other->host.end;
    return walk->has_attached = other && other->count;
}

static bool may_copy(struct walk *walk, const struct slot *slot, const struct visit *from)
{
    const struct accrt_link *link = slot->pointer.link;
    const struct extent *extent = &slot->extent;
    bool is_holder_new = !slot->holder || walk_has_made(walk, slot->holder);
    /* What another unit's routine uses is not known, so it gets only a whole object's own data.  */
    bool is_needed = link->target->flags & ACCRT_USE_ACCESSED ||
                     (link->target->flags & ACCRT_USE_ESCAPES && is_holder_new &&
                      link->flags & ACCRT_LINK_OWNER);
    return is_needed && extent->is_known && range_size(extent->section.host) &&
           (extent->is_object || !(walk->copy->call->site->flags & ACCRT_SITE_DEFAULT_PRESENT)) &&
           !is_left_to_program(walk, slot, from) && range_is_readable(extent->section.host);
}

static struct mapping *find_target(const struct walk *walk, const struct slot *slot)
{
    const struct extent *extent = &slot->extent;
    uintptr_t base = slot->values[0];
    const struct attachment *attached = is_attached(slot) ? slot->attachment : NULL;
    struct mapping *mapping =
        attached ? present_find_pointer(walk->table, attached->target, base) : NULL;
    if (mapping)
        return mapping;
    if (extent->is_known && range_size(extent->section.host))
        return section_find_any(walk->device, &extent->section);
    uintptr_t used = section_used_address(slot->pointer.link->target, base);
    mapping = present_find_pointer(walk->table, used, base);
    /* The table does not know the pointers that the region's own sections were written against.  */
    struct clause_list own = walk->copy->has_bases ? walk->copy->clauses : (struct clause_list){0};
    for (size_t i = 0; i < own.count && !(mapping && mapping->host.start == base); i++)
        if (own.at[i].mapping && own.at[i].section.base == base)
            return own.at[i].mapping;
    return mapping && mapping->is_object && slot->pointer.link->target->flags & FOLLOWED ? NULL
                                                                                         : mapping;
}

static void leave_absent(struct walk *walk, const struct slot *slot, const struct visit *from)
{
    const struct accrt_link *link = slot->pointer.link;
    uintptr_t base = slot->values[0];
    /* A pointer that leads nowhere faults by itself, and might be no pointer at all.  */
    bool is_poisoned = link->target->flags & (FOLLOWED | ACCRT_USE_COMPARED) &&
                       !observers_need(OBSERVER_NEEDS_BAD_ACCESSES) &&
                       ((slot->attachment && slot->attachment->value == poison(base)) ||
                        range_is_readable(range_at(base - !(link->target->flags & FOLLOWED), 1)));
    set_device_value(walk, slot, 0, is_poisoned);
    walk->copy->has_poison |= is_poisoned;
    if (!is_poisoned || !(link->target->flags & FOLLOWED))
        return;
    poison_note(link->name, base, walk->device->label);
    bool is_empty = (slot->extent.is_known && !range_size(slot->extent.section.host)) ||
                    present_has_empty(walk->table, base);
    if (from->is_certain && !link->repeat_count && link->target->flags & ACCRT_USE_CERTAIN &&
        !is_empty) {
        walk->missing = link;
        walk->missing_value = base;
    }
}

static void resolve_shared(struct walk *walk, const struct slot *slot, const struct visit *from)
{
    walk->is_settled = false;
    set_device_value(walk, slot, 0, false);
    if (!slot->pointer.link->target->link_count && slot->pointer.link->kind != ACCRT_LINK_CLASS)
        return;
    struct range block = heap_block_at(slot->values[0]);
    struct visit visit = visit_of_target(slot, from, block);
    visit.is_shared = true;
    if (range_size(visit.bytes) && range_contains(block, visit.bytes))
        plan_target(walk, slot, visit);
}

static void resolve_slot(struct walk *walk, struct slot *slot, const struct visit *from)
{
    if (managed_holds(walk->device, slot->values[0])) {
        resolve_shared(walk, slot, from);
        return;
    }
    const struct section *section = &slot->extent.section;
    struct mapping *target = find_target(walk, slot);
    if (!slot->extent.is_known &&
        section_is_past_end(walk->device, target, slot->pointer.link->target, slot->values[0])) {
        /* It may be the start of an empty part.  */
        walk->is_settled = false;
        leave_absent(walk, slot, &(struct visit){.is_certain = false});
        return;
    }
    bool is_partial = target && slot->extent.is_known && !is_attached(slot) &&
                      range_size(section->host) && !gaps_have_all(target, section);
    walk->is_settled &=
        target && (is_attached(slot) || (slot->attachment && slot->attachment->is_changed));
    if (is_partial && walk_has_made(walk, target) && may_copy(walk, slot, from)) {
        walk->result.overlaps_new_data = true;
        add_absent(walk, slot, from);
    } else if (target) {
        if (is_partial && slot->pointer.link->kind == ACCRT_LINK_VECTOR &&
            slot->pointer.link->target->flags & ACCRT_USE_ACCESSED)
            section_find(walk->device,
                         &(struct section){.flags = section->flags,
                                           .name = section->name,
                                           .host = {slot->values[0], slot->values[1]}});
        translate(walk, slot, from, target);
    } else if (is_device_address(walk, slot->values[0])) {
        set_device_value(walk, slot, 0, false);
    } else if (!may_copy(walk, slot, from)) {
        leave_absent(walk, slot, from);
    } else if (must_fetch(walk, slot)) {
        fetch(walk, slot);
        add_absent(walk, slot, from);
    } else {
        const struct mapping *around = ranges_first(&walk->table->by_host, section->host);
        walk->result.overlaps_new_data |= around && walk_has_made(walk, around);
        add_absent(walk, slot, from);
    }
}

/* The region reaches a virtual base by its distance, so the two must be in one mapping.  */
void resolve_virtual_base(struct walk *walk, const struct visit *from,
                          const struct accrt_link *link, uintptr_t at)
{
    const struct accrt_use *use = link->target;
    uintptr_t base = at + *(const uintptr_t *)(*(const uintptr_t *)at + (uintptr_t)link->detail);
    struct range bytes = {base + (uintptr_t)use->first, base + (uintptr_t)use->end};
    struct mapping *holder = present_find(walk->table, range_at(at, 1));
    if (from->is_shared)
        visits_plan(walk, (struct visit){use, base, bytes, .is_shared = true});
    if (from->to_image || (!holder && !from->is_absent))
        return;
    bool is_absent = range_size(bytes) && !(holder && range_contains(holder->host, bytes));
    if (is_absent && holder && !walk_has_made(walk, holder))
        section_report_members(walk->device, link->name, holder, false);
    if (is_absent) {
        struct section whole = {ACCRT_MAP_TO, ACCRT_MAP_IMPLICIT, link->name,
                                .host = range_hull(bytes, range_at(at, sizeof(void *)))};
        clauses_add(&walk->result.absent, (struct clause){.section = whole});
        walk->result.overlaps_new_data |= holder != NULL;
    } else if (holder && use->flags & ACCRT_USE_WRITTEN) {
        holder->written_by = walk->copy->stamp;
    }
    visits_plan(walk, (struct visit){use, base, bytes, .is_absent = is_absent || !holder});
}

/* For the C++ object that has its pointer to TABLE at AT.  */
static void plan_dynamic_type(struct walk *walk, const struct visit *from, uintptr_t at,
                              uintptr_t table)
{
    struct visit object = *from;
    object.base = at;
    object.stride = 0;
    if (from->is_shared)
        object.bytes = heap_block_at(at);
    overrides_plan(walk, object, table, false);
}

void resolve_pointer(struct walk *walk, const struct visit *from, const struct accrt_link *link,
                     uintptr_t at)
{
    struct slot slot;
    if (!read_slot(walk, (struct linked_pointer){link, at, from->to_image, from->is_shared},
                   from->is_absent, &slot))
        return;
    if (link->flags & ACCRT_LINK_STORED && (slot.holder || from->is_shared))
        append_pointer(&walk->copy->stored, slot.pointer);
    slot.extent.is_known = false;
    if (!slot.values[0]) {
        set_device_value(walk, &slot, 0, false);
    } else if (link->kind == ACCRT_LINK_POINTER && !(link->target->flags & FOLLOWED)) {
        walk->is_settled = false;
        if (!from->is_absent)
            append_pointer(&walk->bounds, slot.pointer);
    } else if (link_extent(link, at, slot.values, &slot.extent)) {
        resolve_slot(walk, &slot, from);
        if (link->flags & ACCRT_LINK_TO_TABLE)
            plan_dynamic_type(walk, from, at, slot.values[0]);
    }
}

/* A pointer that is not followed may mark the end of one mapping while it also points to the start
   of the next.  Which it is shows once the others have been visited.  */
void resolve_bound(struct walk *walk, struct linked_pointer pointer)
{
    struct slot slot;
    read_slot(walk, pointer, false, &slot);
    link_extent(pointer.link, pointer.at, slot.values, &slot.extent);
    struct mapping *ended = present_find(walk->table, range_at(slot.values[0] - 1, 1));
    struct visit from = {.use = pointer.link->target};
    if (ended && ended->reached_by == walk->copy->stamp && !is_attached(&slot))
        translate(walk, &slot, &from, ended);
    else
        resolve_slot(walk, &slot, &from);
}

/* An integer is not translated, because the region may also count with it.  */
void resolve_check_integer(struct walk *walk, const char *name, uintptr_t value, bool is_argument)
{
    enum { TAG_BITS = 16 };
    uintptr_t address = value << TAG_BITS >> TAG_BITS;
    if (observers_need(OBSERVER_NEEDS_BAD_ACCESSES))
        return;
    /* The device's copy of other data may have another value.  */
    walk->has_device_number |=
        !is_argument || is_device_address(walk, address) || is_device_address(walk, address - 1);
    walk->large_numbers += value > UINT32_MAX && -value > UINT32_MAX;
    if (!is_device_address(walk, address) && range_is_readable(range_at(address, 1)))
        fatal_as(acc_error_not_present,
                 "the region makes a pointer of a host address that '%s' holds as an integer\n"
                 "  Keep the address in a pointer, or get the device's from acc_deviceptr.",
                 name);
}

void resolve_check_sums(const struct walk *walk)
{
    if ((walk->copy->call->site->flags & ACCRT_SITE_HIDES_ADDRESS ||
         (walk->large_numbers && !walk->has_device_number)) &&
        !observers_need(OBSERVER_NEEDS_BAD_ACCESSES))
        fatal_as(acc_error_not_present,
                 "the region makes a pointer of integers that are no addresses on device %s\n"
                 "  Keep the address in a pointer, or in an integer as acc_deviceptr gives it.",
                 walk->device->label);
}
