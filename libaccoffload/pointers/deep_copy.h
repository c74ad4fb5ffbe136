/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The data clauses of a compute region, with all that it reaches through pointers in its data.  The
   compiler tells which pointers those are.  Each is translated if its target is present, else the
   target is copied for the region if its extent is known, and else the pointer is poisoned.  */

#ifndef ACCOFFLOAD_POINTERS_DEEP_COPY_H
#define ACCOFFLOAD_POINTERS_DEEP_COPY_H

#include "data/clauses.h"

/* The pointers of LINK at AT.  */
struct linked_pointer {
    const struct accrt_link *link;
    uintptr_t at;
    ptrdiff_t to_image; /* in firstprivate data, the distance to the copy that the device gets */
    bool is_shared;     /* the host and the device use the same bytes for it */
};

struct linked_pointers {
    struct linked_pointer *at;
    size_t count, capacity;
};

/* A pointer in shared memory whose target is not there.  It has its DEVICE value while the region runs.  */
struct patch {
    uintptr_t at, host, device;
};

/* The caller sets the first four members, and leaves the others zero.  */
struct deep_copy {
    struct task *task;
    const struct accrt_call *call;
    const struct accrt_region *region;
    struct clause_list clauses;

    uint64_t stamp;                /* tells what this region has done to a mapping */
    void **images;                 /* for each argument, or null */
    struct linked_pointers stored; /* those that the region may overwrite */
    struct patch *patches;
    size_t patch_count, patch_capacity;
    bool must_finish; /* the region uses the caller's stack in place */
    bool has_bases;   /* a section was written against a pointer outside it */
    bool has_poison;
};

/* Performs the entry actions.  */
void deep_copy_enter(struct deep_copy *copy);

/* These bracket the launches.  Meanwhile the call's firstprivate data, and the pointers in shared memory,
   hold device addresses.  */
void deep_copy_before_launch(struct deep_copy *copy);
void deep_copy_after_launch(struct deep_copy *copy);

/* Performs the exit actions, and frees the clauses.  */
void deep_copy_leave(struct deep_copy *copy);

#endif
