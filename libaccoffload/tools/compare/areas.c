/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "tools/compare/areas.h"

#include <stdlib.h>
#include <string.h>

#include "base/heap.h"
#include "device/managed.h"
#include "device/transfer.h"
#include "tools/compare/named_data.h"

/* Ties a block from acc_malloc to its area.  */
struct stand_in {
    struct range device;
    struct area *area;
};

unsigned char *area_copy_bytes(uintptr_t address, size_t size)
{
    return memcpy(xreallocarray(NULL, size, 1), (const void *)address, size);
}

unsigned char *snapshot_download(struct device *device, uintptr_t address, size_t size)
{
    if (device->backend->runs_on_host)
        return area_copy_bytes(address, size);
    unsigned char *bytes = xreallocarray(NULL, size, 1);
    queues_drain(device);
    struct queue *queue = queue_get(device, acc_async_sync);
    transfer_download(device, queue, bytes, address, size);
    queue_finish_locked(device, queue);
    return bytes;
}

struct area *area_create(struct snapshot *snapshot, struct range host, uintptr_t device,
                         unsigned char *before, const char *name)
{
    struct area *area = xcalloc(1, sizeof *area);
    *area = (struct area){
        .host = host, .device = device, .offset = snapshot->size, .name = name, .before = before};
    snapshot->area_count++;
    snapshot->size += range_size(host);
    ranges_insert(&snapshot->by_host, &area->host);
    *snapshot->end = area;
    snapshot->end = &area->next;
    return area;
}

struct area *area_create_stand_in(struct snapshot *snapshot, uintptr_t original, size_t size,
                                  unsigned char *before, const char *name)
{
    void *memory = xcalloc(size + DEVICE_ALIGNMENT, 1);
    uintptr_t start = (uintptr_t)memory + (original - (uintptr_t)memory) % DEVICE_ALIGNMENT;
    /* It may lie where the program has freed data that is still present.  */
    if (ranges_first(&snapshot->by_host, range_at(start, size))) {
        struct area *area = area_create_stand_in(snapshot, original, size, before, name);
        free(memory);
        return area;
    }
    struct area *area = area_create(snapshot, range_at(start, size), 0, before, name);
    area->stand_in = memory;
    return area;
}

struct area *area_get(struct snapshot *snapshot, struct range host, uintptr_t device,
                      const char *name)
{
    struct area *area = ranges_first(&snapshot->by_host, host);
    if (area || !range_size(host) || (snapshot_is_shared(snapshot) && !range_is_readable(host)))
        return area;
    return area_create(snapshot, host, device,
                       snapshot_download(snapshot->device, device, range_size(host)), name);
}

struct area *area_of_mapping(struct snapshot *snapshot, const struct mapping *mapping)
{
    return area_get(snapshot, mapping->host, mapping->device.start, mapping->name);
}

struct area *area_find_on_host(struct snapshot *snapshot, uintptr_t address, uintptr_t base)
{
    struct device *device = snapshot->device;
    struct range managed = heap_block_at(address ? address : base);
    if (managed.start && managed_holds(device, managed.start))
        return area_get(snapshot, managed, managed.start, NULL);
    if (!snapshot_is_shared(snapshot)) {
        const struct mapping *mapping = present_find_pointer(&device->present, address, base);
        return mapping ? area_of_mapping(snapshot, mapping) : NULL;
    }
    struct named named = {0};
    named_find(address, base, &named);
    free(named.view.name);
    /* A clause that names only a pointer takes one byte, and any section may be a part.  */
    device_lock(device);
    const struct block *block = ranges_holding(&device->memory.user_blocks, address);
    struct range host = block ? block->range : named.host;
    device_unlock(device);
    return area_get(snapshot, host, host.start, NULL);
}

struct area *area_find_on_device(struct snapshot *snapshot, uintptr_t *pointer)
{
    struct device *device = snapshot->device;
    if (snapshot_is_shared(snapshot) || !*pointer || *pointer == UINTPTR_MAX)
        return NULL;
    const struct mapping *mapping = present_find_device(&device->present, range_at(*pointer, 1));
    const struct block *block = ranges_holding(&device->memory.user_blocks, *pointer);
    if (!mapping && !block) {
        mapping = present_find_device(&device->present, range_at(*pointer - 1, 1));
        block = ranges_holding(&device->memory.user_blocks, *pointer - 1);
    }
    if (mapping) {
        *pointer += mapping->host.start - mapping->device.start;
        return area_of_mapping(snapshot, mapping);
    }
    if (!block)
        return NULL;
    struct stand_in *known = ranges_first(&snapshot->stand_ins, block->range);
    if (!known) {
        size_t size = range_size(block->range);
        known = xcalloc(1, sizeof *known);
        known->device = block->range;
        known->area =
            area_create_stand_in(snapshot, block->range.start, size,
                                 snapshot_download(device, block->range.start, size), NULL);
        known->area->device = block->range.start;
        ranges_insert(&snapshot->stand_ins, &known->device);
    }
    *pointer += known->area->host.start - block->range.start;
    return known->area;
}

/* As area_find_on_device, for a pointer that lies at ADDRESS in the host's data and may have either
   kind of value.  An attached one may point outside its target.  */
static struct area *find_target(struct snapshot *snapshot, uintptr_t address, uintptr_t *pointer)
{
    const struct present_table *table = &snapshot->device->present;
    if (!snapshot_is_shared(snapshot) && ranges_holding(&table->attachments, address)) {
        uintptr_t on_host;
        memcpy(&on_host, (const void *)address, sizeof on_host);
        const struct mapping *mapping = present_find_pointer(table, on_host, on_host);
        if (mapping && mapping_translate(mapping, on_host) == *pointer) {
            *pointer = on_host;
            return area_of_mapping(snapshot, mapping);
        }
    }
    struct area *area = area_find_on_device(snapshot, pointer);
    return area || !*pointer ? area : area_find_on_host(snapshot, *pointer, *pointer);
}

struct area *area_follow_pointer(struct snapshot *snapshot, struct area *area, uintptr_t address,
                                 uintptr_t *pointer)
{
    unsigned char *stored = area->before + (address - area->host.start);
    memcpy(pointer, stored, sizeof *pointer);
    struct area *target = find_target(snapshot, address, pointer);
    memcpy(stored, pointer, sizeof *pointer);
    return target;
}
