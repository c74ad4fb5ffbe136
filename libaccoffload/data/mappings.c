/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "data/mappings.h"
#include "device/pinning.h"

#include <string.h>

/* Returns the first mapping in *REST, or null, and moves *REST past it.  */
static struct mapping *next_mapping(const struct device *device, struct range *rest)
{
    struct mapping *mapping =
        rest->start < rest->end ? ranges_first(&device->present.by_host, *rest) : NULL;
    if (mapping)
        rest->start = mapping->host.end;
    return mapping;
}

static uint64_t queue_bit(const struct task *task)
{
    return task->async == acc_async_sync
               ? 0
               : UINT64_C(1) << (task->queue - task->device->queues.all - 1);
}

static void follow(struct task *task, uint64_t queues)
{
    for (int i = 0; queues && i < ASYNC_QUEUE_LIMIT; i++)
        if (queues >> i & 1)
            queue_follow(task->device, task->queue, &task->device->queues.all[1 + i]);
}

void mapping_note_use(struct task *task, struct mapping *mapping)
{
    if (mapping && task->async == acc_async_sync) {
        follow(task, mapping->async_maker);
        mapping->async_maker = 0;
    } else if (mapping) {
        mapping->async_users |= queue_bit(task);
    }
}

void mapping_expose(struct mapping *mapping)
{
    if (!mapping)
        return;
    OBSERVE(mapping_untracked, mapping);
    mapping->is_unset = false;
}

void mapping_follow_users(struct task *task, const struct mapping *mapping)
{
    if (task->async == acc_async_sync)
        follow(task, mapping->async_users);
}

/* The device copy keeps the host's offset within an aligned block.  So whatever
   is aligned on the host is aligned there, and the whole word around any byte
   belongs to the block.  */
struct mapping *mapping_create(struct task *task, struct range host, struct range structure,
                               const char *name)
{
    struct present_table *table = &task->device->present;
    const struct mapping *sibling = ranges_first(&table->by_host, structure);
    struct mapping *mapping;
    if (sibling && range_contains(sibling->room, host)) {
        mapping = present_add(table, host, mapping_translate(sibling, host.start), name);
        mapping->block = sibling->block;
        mapping->room = sibling->room;
    } else {
        struct range room = sibling ? host : structure;
        size_t margin = 0;
        OBSERVE(mapping_margin, range_size(room), &margin);
        size_t offset = margin + room.start % DEVICE_ALIGNMENT;
        /* A pointer to its end must not be one to the start of another mapping too.  */
        struct block *block =
            memory_allocate(task->device, offset + range_size(room) + (margin ? margin : 1), name);
        mapping =
            present_add(table, host, block->range.start + offset + (host.start - room.start), name);
        mapping->block = block;
        mapping->room = room;
    }
    mapping->async_maker = queue_bit(task);
    OBSERVE(mapping_created, task, mapping);
    OBSERVE(memory_event, acc_ev_create, (struct scene){task->device, NULL, task->async},
            mapping_event(mapping));
    return mapping;
}

void mapping_hold_pointer(struct task *task, const struct section *pointer, struct range structure)
{
    const struct ranges *mappings = &task->device->present.by_host;
    const struct mapping *sibling = ranges_first(mappings, structure);
    if (!sibling || ranges_first(mappings, pointer->host))
        return;
    if (!range_contains(sibling->room, pointer->host))
        section_report_apart(task->device, pointer, sibling);
    struct mapping *holder = mapping_create(task, pointer->host, structure, pointer->name);
    holder->is_only_pointer = true;
    holder->references[COUNTER_STRUCTURED] = 1;
    task_upload_value(task, holder->device.start, (const void *)holder->host.start,
                      range_size(holder->host), holder->name);
    OBSERVE(assigned, task, holder, holder->host, (const void *)holder->host.start);
}

void mapping_check_structure(const struct device *device, const struct section *structure)
{
    struct range rest = structure->host;
    const struct mapping *first = next_mapping(device, &rest);
    for (const struct mapping *other; (other = next_mapping(device, &rest));)
        if (mapping_translate(first, other->host.start) != other->device.start)
            section_report_apart(device, structure, other);
}

static void remove_mapping(struct task *task, struct mapping *mapping)
{
    OBSERVE(memory_event, acc_ev_delete, (struct scene){task->device, NULL, task->async},
            mapping_event(mapping));
    pinning_forget(task->device, mapping->host);
    present_remove(&task->device->present, mapping);
}

void mapping_delete(struct task *task, struct mapping *mapping)
{
    struct block *block = mapping->block;
    struct range room = mapping->room, rest = room;
    /* The block's own name may have gone with its library.  */
    char name[strlen(mapping->name) + 1];
    memcpy(name, mapping->name, sizeof name);
    remove_mapping(task, mapping);
    while ((mapping = next_mapping(task->device, &rest)))
        if (mapping->block == block &&
            (!mapping->is_only_pointer || mapping->references[COUNTER_STRUCTURED] > 1 ||
             mapping->references[COUNTER_DYNAMIC]))
            return;
    while ((mapping = next_mapping(task->device, &room)))
        if (mapping->block == block)
            remove_mapping(task, mapping);
    block->purpose = name;
    memory_free(task->device, block);
    block->purpose = NULL;
}

void mappings_forget(struct task *task, struct range host)
{
    struct range rest = host;
    for (struct mapping *mapping; (mapping = next_mapping(task->device, &rest));) {
        if (mapping->block && range_contains(host, mapping->host) &&
            !mapping->references[COUNTER_STRUCTURED]) {
            mapping_follow_users(task, mapping);
            mapping_delete(task, mapping);
        }
    }
}

void mappings_unload(struct task *task, struct range library)
{
    for (struct mapping *mapping;
         (mapping = ranges_first(&task->device->present.by_host, library));) {
        mapping->references[COUNTER_STRUCTURED] -= mapping->declarations + mapping->is_only_pointer;
        mapping->is_abandoned = mapping->references[COUNTER_STRUCTURED] > 0;
        (mapping->block ? mapping_delete : remove_mapping)(task, mapping);
    }
}
