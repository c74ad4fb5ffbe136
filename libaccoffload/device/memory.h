/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* A device's memory, pooled.  A freed block is retired until every queue has
   passed the moment of freeing; only then is it reused or given back.  Host
   copies for queued uploads are retired likewise.  The device is locked.  */

#ifndef ACCOFFLOAD_MEMORY_H
#define ACCOFFLOAD_MEMORY_H

#include <sys/queue.h>

#include "backend/backend.h"
#include "base/ranges.h"

struct device;

/* Aligned to DEVICE_ALIGNMENT at both ends.  */
struct block {
    struct range range;
    TAILQ_ENTRY(block) link;
    uint64_t retired_at;
    const char *purpose;  /* or null */
    struct block *slab;   /* of a small block */
    struct block *pieces; /* the small blocks that a slab is cut into */
    size_t pieces_in_use; /* or retired */
};

TAILQ_HEAD(block_list, block);

enum { SMALL_SIZE_COUNT = 64 };

struct memory {
    struct ranges reservations; /* blocks from the back end; owns all blocks */
    struct ranges user_blocks;  /* from acc_malloc */
    size_t reserved_bytes, used_bytes;

    struct block_list small[SMALL_SIZE_COUNT]; /* ready for reuse, by size */
    struct block_list large;                   /* likewise, and unused slabs; latest first */
    size_t large_count, large_bytes;

    struct block_list retired; /* oldest first */
    STAILQ_HEAD(, staged) staged;
    size_t retired_count, retired_bytes; /* of both lists */
};

/* Starts and ends the pool.  Closing frees every block; the queues are idle.  */
void memory_open(struct device *device);
void memory_close(struct device *device);

/* Returns a block of at least SIZE bytes, or null if memory is exhausted.  PURPOSE may be null.  */
struct block *memory_try_allocate(struct device *device, size_t size, const char *purpose);

/* Likewise, but exhaustion is fatal, and the message names PURPOSE.  */
struct block *memory_allocate(struct device *device, size_t size, const char *purpose);

/* Gives up BLOCK.  Work that is already queued may still use it.  */
void memory_free(struct device *device, struct block *block);

/* Returns a copy of the SIZE bytes at DATA, valid until the next operation
   that is submitted has finished.  */
const void *memory_stage(struct device *device, const void *data, size_t size);

/* Recycles what the queues have passed, and gives back any surplus.  */
void memory_collect(struct device *device);

/* Returns the bytes that the program could still allocate.  */
size_t memory_available(struct device *device);

#endif
