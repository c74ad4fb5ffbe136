/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "device/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/report.h"
#include "device/device.h"

enum {
    /* Small sizes go in this many steps up to FINE_LIMIT, and in as many for each doubling.  A
       large block too is reused for a size that is one such step less.  */
    STEPS = 8,
    FINE_LIMIT = STEPS * DEVICE_ALIGNMENT,
    SMALL_LIMIT = FINE_LIMIT << (SMALL_SIZE_COUNT / STEPS - 1),
    SLAB_PIECES = 256,
    SLAB_BYTES = 1 << 20,
    SIMULATOR_SLAB_BYTES = 1 << 12, /* a race detector resets each byte's record for each kernel */
    /* Bounds on the blocks kept for reuse, and on how far the host may run
       ahead of the queues.  Each may also take one SPARE_SHARE of memory.  */
    LARGE_COUNT_LIMIT = 256,
    RETIRED_COUNT_LIMIT = 4096,
    SPARE_SHARE = 8,
};

struct staged {
    STAILQ_ENTRY(staged) link;
    uint64_t retired_at;
    size_t size;
    char data[];
};

void memory_open(struct device *device)
{
    struct memory *memory = &device->memory;
    *memory = (struct memory){0};
    for (int i = 0; i < SMALL_SIZE_COUNT; i++)
        TAILQ_INIT(&memory->small[i]);
    TAILQ_INIT(&memory->large);
    TAILQ_INIT(&memory->retired);
    STAILQ_INIT(&memory->staged);
}

static size_t spare_bytes(const struct device *device)
{
    return device->info.memory / SPARE_SHARE;
}

/* A simulator sees a kernel leave its data only if that is an allocation of its own.  */
static bool is_small(const struct device *device, size_t size)
{
    return size <= (device->info.simulator ? FINE_LIMIT : SMALL_LIMIT);
}

static size_t step_for(size_t size)
{
    size_t step = DEVICE_ALIGNMENT;
    while (size > step * 2 * STEPS)
        step *= 2;
    return step;
}

static struct block_list *small_pool(struct memory *memory, size_t size)
{
    size_t step = step_for(size), doublings = (size_t)__builtin_ctzl(step / DEVICE_ALIGNMENT);
    return &memory->small[doublings * STEPS + size / step - 1];
}

static void pool_add(struct memory *memory, struct block *block)
{
    size_t size = range_size(block->range);
    if (block->slab) {
        TAILQ_INSERT_HEAD(small_pool(memory, size), block, link);
        if (--block->slab->pieces_in_use == 0)
            pool_add(memory, block->slab);
        return;
    }
    TAILQ_INSERT_HEAD(&memory->large, block, link);
    memory->large_count++;
    memory->large_bytes += size;
}

static void pool_remove(struct memory *memory, struct block *block)
{
    size_t size = range_size(block->range);
    if (block->slab) {
        TAILQ_REMOVE(small_pool(memory, size), block, link);
        if (block->slab->pieces_in_use++ == 0)
            pool_remove(memory, block->slab);
        return;
    }
    TAILQ_REMOVE(&memory->large, block, link);
    memory->large_count--;
    memory->large_bytes -= size;
}

static struct block *best_fit(const struct device *device, size_t size)
{
    size_t limit = size + (device->info.simulator ? 0 : size / STEPS);
    struct block *best = NULL;
    for (struct block *block = TAILQ_FIRST(&device->memory.large); block && limit >= size;
         block = TAILQ_NEXT(block, link)) {
        size_t room = range_size(block->range);
        if (!block->pieces && room >= size && room <= limit) {
            best = block;
            limit = room - 1;
        }
    }
    return best;
}

static struct block *pool_take(struct device *device, size_t size)
{
    struct block *block = is_small(device, size) ? TAILQ_FIRST(small_pool(&device->memory, size))
                                                 : best_fit(device, size);
    if (block)
        pool_remove(&device->memory, block);
    return block;
}

static struct block *reserve(struct device *device, size_t size)
{
    uintptr_t address = device->backend->allocate(device->context, size);
    if (!address)
        return NULL;
    struct block *block = xcalloc(1, sizeof *block);
    block->range = range_at(address, size);
    ranges_insert(&device->memory.reservations, &block->range);
    device->memory.reserved_bytes += size;
    return block;
}

static void release(struct device *device, struct block *block)
{
    device->backend->release(device->context, block->range.start);
    device->memory.reserved_bytes -= range_size(block->range);
    free(block->pieces);
    free(block);
}

static struct block *create_block(struct device *device, size_t size)
{
    if (!is_small(device, size))
        return reserve(device, size);
    size_t bytes = device->info.simulator ? SIMULATOR_SLAB_BYTES : SLAB_BYTES;
    size_t count = MIN(SLAB_PIECES, MIN(bytes, spare_bytes(device)) / size);
    struct block *slab = count ? reserve(device, size * count) : NULL;
    if (!slab)
        return reserve(device, size);
    slab->pieces = xcalloc(count, sizeof *slab->pieces);
    slab->pieces_in_use = count;
    for (size_t i = count; i-- > 0;) {
        slab->pieces[i].range = range_at(slab->range.start + i * size, size);
        slab->pieces[i].slab = slab;
        pool_add(&device->memory, &slab->pieces[i]);
    }
    return pool_take(device, size);
}

static void pool_remove_whole(struct memory *memory, struct block *block)
{
    if (!block->pieces) {
        pool_remove(memory, block);
        return;
    }
    size_t count = range_size(block->range) / range_size(block->pieces[0].range);
    for (size_t i = 0; i < count; i++)
        pool_remove(memory, &block->pieces[i]);
}

/* Gives back the oldest large blocks until COUNT and BYTES bound the rest.  */
static void trim(struct device *device, size_t count, size_t bytes)
{
    struct memory *memory = &device->memory;
    while (memory->large_count > count || memory->large_bytes > bytes) {
        struct block *block = TAILQ_LAST(&memory->large, block_list);
        pool_remove_whole(memory, block);
        ranges_remove(&memory->reservations, &block->range);
        release(device, block);
    }
}

static void recycle(struct device *device)
{
    struct memory *memory = &device->memory;
    uint64_t horizon = queues_horizon(device);

    struct block *block;
    while ((block = TAILQ_FIRST(&memory->retired)) && block->retired_at <= horizon) {
        TAILQ_REMOVE(&memory->retired, block, link);
        memory->retired_count--;
        memory->retired_bytes -= range_size(block->range);
        pool_add(memory, block);
    }
    struct staged *staged;
    while ((staged = STAILQ_FIRST(&memory->staged)) && staged->retired_at <= horizon) {
        STAILQ_REMOVE_HEAD(&memory->staged, link);
        memory->retired_count--;
        memory->retired_bytes -= staged->size;
        free(staged);
    }
}

void memory_collect(struct device *device)
{
    recycle(device);
    if (queues_are_idle(device))
        trim(device, LARGE_COUNT_LIMIT, spare_bytes(device));
}

/* Keeps a program that never waits from piling up retired memory.  */
static void catch_up(struct device *device)
{
    const struct memory *memory = &device->memory;
    if (memory->retired_count == 0)
        return;
    queues_test(device);
    recycle(device);
    if (memory->retired_count > RETIRED_COUNT_LIMIT ||
        memory->retired_bytes > spare_bytes(device)) {
        queues_drain(device);
        recycle(device);
    }
}

static struct block *find_block(struct device *device, size_t size)
{
    struct block *block = pool_take(device, size);
    if (block)
        return block;
    catch_up(device);
    if ((block = pool_take(device, size)) || (block = create_block(device, size)))
        return block;

    queues_drain(device);
    recycle(device);
    if ((block = pool_take(device, size)))
        return block;
    trim(device, 0, 0);
    return create_block(device, size);
}

static void emit(const struct device *device, acc_event_t type, const struct block *block)
{
    OBSERVE(memory_event, type, device_scene(device),
            (struct data_event){block->purpose, 0, block->range});
}

struct block *memory_try_allocate(struct device *device, size_t size, const char *purpose)
{
    if (size > device->info.max_allocation)
        return NULL;
    size_t step = is_small(device, size) ? step_for(size) : DEVICE_ALIGNMENT;
    struct block *block = find_block(device, roundup(MAX(size, 1), step));
    if (block) {
        device->memory.used_bytes += range_size(block->range);
        block->purpose = purpose;
        emit(device, acc_ev_alloc, block);
    }
    return block;
}

struct block *memory_allocate(struct device *device, size_t size, const char *purpose)
{
    struct block *block = memory_try_allocate(device, size, purpose);
    if (!block)
        fatal_as(
            acc_error_out_of_memory,
            "out of memory on device %s: %zu bytes are needed for %s; %zu of its %zu bytes are "
            "in use, and one allocation may take %zu",
            device->label, size, purpose, device->memory.used_bytes, device->info.memory,
            device->info.max_allocation);
    return block;
}

void memory_free(struct device *device, struct block *block)
{
    struct memory *memory = &device->memory;
    emit(device, acc_ev_free, block);
    block->retired_at = device->queues.clock;
    TAILQ_INSERT_TAIL(&memory->retired, block, link);
    memory->used_bytes -= range_size(block->range);
    memory->retired_count++;
    memory->retired_bytes += range_size(block->range);
}

const void *memory_stage(struct device *device, const void *data, size_t size)
{
    struct memory *memory = &device->memory;
    if (memory->retired_count > RETIRED_COUNT_LIMIT)
        catch_up(device);
    struct staged *staged = xreallocarray(NULL, 1, sizeof *staged + size);
    staged->retired_at = device->queues.clock + 1;
    staged->size = size;
    memcpy(staged->data, data, size);
    STAILQ_INSERT_TAIL(&memory->staged, staged, link);
    memory->retired_count++;
    memory->retired_bytes += size;
    return staged->data;
}

size_t memory_available(struct device *device)
{
    const struct memory *memory = &device->memory;
    return device->backend->available_memory(device->context) +
           (memory->reserved_bytes - memory->used_bytes);
}

void memory_close(struct device *device)
{
    struct memory *memory = &device->memory;
    recycle(device);
    while (ranges_pop(&memory->user_blocks))
        continue;
    for (struct block *block; (block = ranges_pop(&memory->reservations));)
        release(device, block);
}
