/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Fusion and time tiling on the multicore device.  A thread collects consecutive launches in a chain,
   and later runs them tile by tile, so that each finds in the cache what the one before has left.

       launch 3  |  \ x x x /   \ x x x /  |      A tile is a trapezoid, which needs nothing of its
       launch 2  |   \ x x /     \ x x /   |      neighbours.  One thread runs it as a wavefront.
       launch 1  |    \ x /       \ x /    |      The triangles x between the tiles run afterwards.
                   rows of the gang loops

   Every iteration computes what it would without a chain.  */

#ifndef ACCOFFLOAD_CHAIN_H
#define ACCOFFLOAD_CHAIN_H

#include "device/task.h"

/* A launch of REGION, or of a part of one, as the multicore device would run it at once.  */
struct chain_launch {
    const struct task *task;
    const struct accrt_region *region;
    const uint64_t *slots;
    size_t gangs, threads;
    bool is_brief; /* the last time, one thread was faster than all */
    bool is_last;  /* no other can follow before the chain must end */
};

/* Takes over LAUNCH, or else finishes the chain and returns false.  */
bool chain_take(const struct chain_launch *launch);

/* Runs the calling thread's chain, if it has one.  */
void chain_finish(void);

/* Likewise, but only if the host could not use BYTES before that.  */
void chain_before_use(struct range bytes, bool is_write);

#endif
