/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The state of a walk over pointers, and its list of the data that has yet to be visited.  */

#ifndef ACCOFFLOAD_VISITS_H
#define ACCOFFLOAD_VISITS_H

#include "pointers/walk.h"

/* Data whose pointers are yet to be visited: the elements in BYTES, of which one is at BASE.  */
struct visit {
    const struct accrt_use *use;
    uintptr_t base;
    struct range bytes;
    size_t stride; /* 0 for one element */
    ptrdiff_t to_image;
    bool is_absent;  /* but about to be copied */
    bool is_shared;  /* the device uses it in place */
    bool is_certain; /* no subscript leads to it, and it is no part of a list */
};

struct walk {
    struct deep_copy *copy;
    struct device *device;
    struct present_table *table;
    struct walk_result result;
    struct visit *visits;
    size_t visit_count, visit_capacity;
    void *seen;   /* a tree of struct visit */
    void *tables; /* a tree of those that overrides.c has read */
    struct linked_pointers bounds, fetched;
    const struct accrt_link *missing; /* a poisoned one that the region is sure to follow */
    uintptr_t missing_value;
    bool is_settled;       /* so far, for the long array at hand and all that it leads to */
    struct range searched; /* the last array that was searched for attachments */
    bool has_attached;
    /* Of the integers that the region makes pointers of.  */
    bool has_device_number;
    size_t large_numbers;
    size_t shared_budget; /* how many more pointers in shared memory are looked at */
};

/* Whether the region at hand has made MAPPING.  */
static inline bool walk_has_made(const struct walk *walk, const struct mapping *mapping)
{
    return mapping->made_by == walk->copy->stamp;
}

/* Whether WALK has not met VISIT before.  From now on it has.  */
bool visits_is_first(struct walk *walk, struct visit visit);

/* Returns VISIT with its base at the first element that it has any bytes of.  */
struct visit visit_from_first_element(struct visit visit);

/* Adds VISIT to WALK's list, unless it has no pointers or has been there.  */
void visits_plan(struct walk *walk, struct visit visit);

#endif
