/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Heaps for the program's own allocations, in memory that a driver supplies.  All records lie
   outside that memory, since a touch by the host may fetch a page from the device, and since the
   driver may have unmapped it when the last destructors free their data.  Any thread may call these.  */

#ifndef ACCOFFLOAD_HEAP_H
#define ACCOFFLOAD_HEAP_H

#include "base/ranges.h"

/* Where a heap gets its memory.  No lock is held during these calls.  RESERVE may return null.  */
struct heap_source {
    void *owner;
    void *(*reserve)(void *owner, size_t size);
    void (*release)(void *owner, void *memory);
};

/* A heap lasts as long as the process.  */
struct heap *heap_create(struct heap_source source);

/* Returns null if memory is exhausted.  ALIGNMENT is a power of two.  */
void *heap_allocate(struct heap *heap, size_t size, size_t alignment);

/* Frees the block at ADDRESS, which is in some heap.  It is fatal if none starts there.  */
void heap_free(uintptr_t address);

/* Gives that block another SIZE, which is not 0, if it can stay where it is.  */
bool heap_resize(uintptr_t address, size_t size);

/* Returns the owner of the heap whose memory holds ADDRESS, or null.  It takes no lock.  */
void *heap_owner_of(uintptr_t address);

/* Returns the block that holds ADDRESS or ends there, or else zeros.  No block ends where another starts.  */
struct range heap_block_at(uintptr_t address);

/* Calls VISIT for each block of each heap.  */
void heap_each_block(void (*visit)(struct range block, void *data), void *data);

#endif
