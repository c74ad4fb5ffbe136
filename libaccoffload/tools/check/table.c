/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "tools/check/table.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/heap.h"
#include "device/managed.h"
#include "tools/check/history.h"

struct area {
    uint64_t start, end, marks, is_touched;
};

_Static_assert(sizeof(struct area) == AREA_WORDS * sizeof(uint64_t), "kernels read it as words");

_Static_assert((int)CHECK_TABLE_BEFORE == OBSERVER_WORD_BEFORE, "kernels find the table there");

struct areas {
    struct area *at;
    size_t count, capacity;
};

static void add(struct areas *areas, struct range range, uint64_t marks)
{
    if (areas->count == areas->capacity) {
        areas->capacity = 2 * areas->capacity + 16;
        areas->at = xreallocarray(areas->at, areas->capacity, sizeof *areas->at);
    }
    areas->at[areas->count++] = (struct area){range.start, range.end, marks, 0};
}

static int by_start(const void *a, const void *b)
{
    uint64_t first = ((const struct area *)a)->start, second = ((const struct area *)b)->start;
    return (first > second) - (first < second);
}

static void add_list(struct areas *areas, const struct block_list *list)
{
    for (const struct block *block = TAILQ_FIRST(list); block; block = TAILQ_NEXT(block, link))
        if (!block->pieces)
            add(areas, block->range, 0);
}

static struct areas freed_blocks(const struct memory *memory)
{
    struct areas areas = {0};
    add(&areas, (struct range){0}, 0);
    for (int i = 0; i < SMALL_SIZE_COUNT; i++)
        add_list(&areas, &memory->small[i]);
    add_list(&areas, &memory->large);
    add_list(&areas, &memory->retired);
    qsort(areas.at, areas.count, sizeof *areas.at, by_start);
    return areas;
}

/* Adds the mappings in RANGE, and returns where the last one ends.  */
static uintptr_t add_mappings(struct areas *areas, const struct device *device, struct range range,
                              bool forbids_gaps)
{
    for (const struct mapping *mapping; (mapping = present_find_device(&device->present, range));
         range.start = mapping->device.end) {
        if (forbids_gaps && range.start < mapping->device.start)
            add(areas, (struct range){range.start, mapping->device.start}, CHECK_FORBIDDEN);
        add(areas, mapping->device, history_marks(mapping));
    }
    return range.start;
}

/* A block that holds device copies allows only those.  Any other that is in use is the user's or
   the runtime's, and allows all.  */
static void add_block(struct areas *areas, const struct device *device, const struct block *block,
                      const struct areas *freed)
{
    struct range rest = block->range;
    const struct mapping *mapping = present_find_device(&device->present, rest);
    bool is_forbidden = mapping ? mapping->block != NULL
                                : bsearch(&(struct area){.start = rest.start}, freed->at,
                                          freed->count, sizeof *freed->at, by_start) != NULL;
    if (mapping && is_forbidden)
        rest.start = add_mappings(areas, device, rest, true);
    struct area *last = &areas->at[areas->count - 1];
    if (is_forbidden && last->marks == CHECK_FORBIDDEN && last->end == rest.start)
        last->end = rest.end;
    else if (rest.start < rest.end)
        add(areas, rest, is_forbidden ? CHECK_FORBIDDEN : 0);
}

struct shared_search {
    struct areas *areas;
    const struct device *device;
};

static void add_shared(struct range block, void *data)
{
    const struct shared_search *search = data;
    if (range_size(block) && managed_holds(search->device, block.start))
        add(search->areas, block, 0);
}

/* Between the runtime's reservations lies what acc_map_data was given from elsewhere.  */
static struct areas all_areas(const struct device *device)
{
    struct areas areas = {0}, freed = freed_blocks(&device->memory);
    add(&areas, range_at(0, DEVICE_ALIGNMENT), CHECK_FORBIDDEN);
    struct range rest = {DEVICE_ALIGNMENT, UINTPTR_MAX};
    for (const struct block *block; (block = ranges_first(&device->memory.reservations, rest));
         rest.start = block->range.end) {
        add_mappings(&areas, device, (struct range){rest.start, block->range.start}, false);
        const struct block *pieces = block->pieces ? block->pieces : block;
        for (size_t i = 0; i < range_size(block->range) / range_size(pieces->range); i++)
            add_block(&areas, device, &pieces[i], &freed);
    }
    add_mappings(&areas, device, rest, false);
    if (managed_mode == ACCRT_MEMORY_MANAGED) {
        heap_each_block(add_shared, &(struct shared_search){&areas, device});
        qsort(areas.at, areas.count, sizeof *areas.at, by_start);
    }
    free(freed.at);
    return areas;
}

/* Whether ARGUMENT leads to device memory that the program had from another library.  */
static bool is_foreign(struct device *device, const struct argument *argument)
{
    return argument->name && argument->value && !managed_holds(device, argument->value) &&
           !ranges_holding(&device->memory.reservations, argument->value) &&
           device->backend->is_device_address(device->context, argument->value);
}

struct table table_publish(struct device *device, void *queue, const struct argument *arguments,
                           size_t slot_count, size_t largest_access, uintptr_t constants)
{
    history_prepare_marks(device, queue);
    struct areas areas = all_areas(device);
    size_t first_area = CHECK_REACHES + 2 * slot_count;
    struct table table = {.count = first_area + areas.count * AREA_WORDS};
    size_t size = table.count * sizeof *table.words, zeros_at = roundup(size, DEVICE_ALIGNMENT);
    size_t spare = roundup(largest_access + 1, DEVICE_ALIGNMENT);
    table.block = memory_allocate(device, zeros_at + 2 * spare, "the checks' table");
    uint64_t address = table.block->range.start;
    uint64_t *words = table.words = xcalloc(zeros_at + 2 * spare, 1);
    words[CHECK_ZEROS] = address + zeros_at;
    words[CHECK_SINK] = address + zeros_at + spare;
    words[CHECK_AREA_COUNT] = areas.count;
    words[CHECK_AREAS] = first_area;
    words[CHECK_TRUSTS_UNKNOWN] = managed_is_unified(device);
    for (size_t i = 0; i < slot_count; i++) {
        struct range reach = arguments[i].reach;
        words[CHECK_REACHES + 2 * i] = reach.start;
        words[CHECK_REACHES + 2 * i + 1] = reach.end ? reach.end : UINTPTR_MAX;
        words[CHECK_TRUSTS_UNKNOWN] |= !reach.end && is_foreign(device, &arguments[i]);
    }
    memcpy(words + first_area, areas.at, areas.count * sizeof *areas.at);
    free(areas.at);
    device->backend->upload(queue, address, words, zeros_at + 2 * spare);
    device->backend->upload(queue, constants - CHECK_TABLE_BEFORE, &address, sizeof address);
    device->backend->finish(queue);
    return table;
}

void table_fetch(struct device *device, void *queue, struct table *table)
{
    device->backend->download(queue, table->words, table->block->range.start,
                              table->count * sizeof *table->words);
    device->backend->finish(queue);
}

void table_free(struct device *device, struct table *table)
{
    memory_free(device, table->block);
    free(table->words);
}
