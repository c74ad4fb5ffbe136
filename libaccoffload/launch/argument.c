/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "launch/argument.h"

#include "base/heap.h"
#include "base/poison.h"
#include "data/mappings.h"
#include "device/managed.h"
#include "launch/script.h"

/* Whether CALL's region goes through a pointer into MAPPING.  */
static bool is_accessed(const struct device *device, const struct accrt_call *call,
                        const struct mapping *mapping)
{
    for (size_t i = 0; i < (size_t)call->site->argument_count; i++) {
        struct section other = section_of_argument(call, i);
        if (other.kind == ACCRT_MAP_USE_DEVICE_PTR &&
            present_find_pointer(&device->present, other.host.start, other.base) == mapping)
            return true;
    }
    return false;
}

/* A pointer that the region only compares may mark the end of one mapping while
   it also points to the start of the next.  */
static const struct mapping *mapping_of_bound(const struct device *device,
                                              const struct accrt_call *call,
                                              const struct section *bound,
                                              const struct mapping *next)
{
    const struct mapping *ended = present_find(&device->present, range_at(bound->base - 1, 1));
    if (!ended || !is_accessed(device, call, ended))
        return next;
    if (is_accessed(device, call, next))
        fatal("'%s' points both to the end of '%s' and to the start of '%s', which are apart on "
              "the device; map the two as one section, or compare indices",
              bound->name, ended->name, next->name);
    return ended;
}

/* A pointer that lies within a block might be the base of its neighbour, as in "p - first".  */
static struct range reach_of_shared(const struct section *argument)
{
    struct range block = heap_block_at(argument->host.start);
    bool is_sure =
        block.start && (block.start == argument->base ||
                        (range_size(argument->host) > 1 && range_contains(block, argument->host)));
    return is_sure ? block : script_any_reach(argument->base);
}

/* Sets *REACH to the device memory that the result can lead to.  */
static uint64_t translate_pointer(struct task *task, const struct accrt_call *call,
                                  const struct section *argument, const struct accrt_use *use,
                                  struct range *reach)
{
    struct device *device = task->device;
    uintptr_t base = argument->base;
    if (managed_holds(device, argument->host.start ? argument->host.start : base)) {
        *reach = reach_of_shared(argument);
        OBSERVE(pointer_argument, argument, NULL, reach);
        return base;
    }
    struct mapping *found = present_find_pointer(&device->present, argument->host.start, base);
    /* That is a copy of only what another pointer is used for.  */
    if (found && found->is_object && argument->kind == ACCRT_MAP_USE_DEVICE_PTR)
        found = NULL;
    /* The region's loops may have no iterations.  */
    if (argument->host.start == base && !observers_need(OBSERVER_NEEDS_BAD_ACCESSES) &&
        section_is_past_end(device, found, use, base)) {
        *reach = (struct range){0};
        poison_note(argument->name, base, device->label);
        return poison(base);
    }
    mapping_note_use(task, found);
    const struct mapping *mapping = found;
    if (mapping && mapping->host.start == base && argument->flags & ACCRT_MAP_BOUND)
        mapping = mapping_of_bound(device, call, argument, mapping);
    /* The members of a structure are several mappings in one block.  */
    *reach = !mapping         ? (struct range){0}
             : mapping->block ? mapping->block->range
                              : mapping->device;
    OBSERVE(pointer_argument, argument, mapping, reach);
    if (mapping)
        return mapping_translate(mapping, base);
    if (base && device->backend->is_device_address(device->context, base))
        *reach = script_any_reach(base);
    if (argument->kind == ACCRT_MAP_USE_DEVICE_PTR_IF_PRESENT || !base ||
        range_size(argument->host) == 0 || present_has_empty(&device->present, base))
        return base;
    /* A pointer just past device memory is a device address too.  */
    if (!device->backend->is_device_address(device->context, base) &&
        !device->backend->is_device_address(device->context, base - 1))
        section_report_pointer(device, argument);
    return base;
}

uint64_t argument_slot(struct task *task, const struct accrt_call *call,
                       const struct section *argument, const struct accrt_use *use,
                       struct block **copy, struct range *reach)
{
    *copy = NULL;
    *reach = script_any_reach(argument->host.start);
    if (argument->kind == ACCRT_MAP_FIRSTPRIVATE_INT)
        return argument->host.start;
    if (argument->kind != ACCRT_MAP_FIRSTPRIVATE)
        return translate_pointer(task, call, argument, use, reach);
    struct mapping *mapping =
        argument->flags & ACCRT_MAP_UNLESS_PRESENT ? section_find(task->device, argument) : NULL;
    mapping_note_use(task, mapping);
    if (mapping)
        return mapping_translate(mapping, argument->host.start);

    size_t offset = argument->host.start % DEVICE_ALIGNMENT, size = range_size(argument->host);
    *copy = memory_allocate(task->device, offset + size, argument->name);
    uintptr_t slot = (*copy)->range.start + offset;
    OBSERVE(copied_argument, argument, range_at(slot, size));
    if (task->async == acc_async_sync)
        task_upload(task, slot, (const void *)argument->host.start, size, argument->name);
    else
        task_upload_value(task, slot, (const void *)argument->host.start, size, argument->name);
    return slot;
}

uint64_t argument_beside_poison(const struct device *device, const struct section *argument,
                                uint64_t slot)
{
    bool is_absent = argument->flags & ACCRT_MAP_BOUND && slot && slot == argument->base &&
                     !managed_holds(device, slot) &&
                     !device->backend->is_device_address(device->context, slot - 1) &&
                     !device->backend->is_device_address(device->context, slot);
    return is_absent ? poison(slot) : slot;
}
