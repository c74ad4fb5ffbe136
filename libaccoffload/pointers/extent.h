/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* How far the data goes that a pointer in the host's memory leads to.  */

#ifndef ACCOFFLOAD_POINTERS_EXTENT_H
#define ACCOFFLOAD_POINTERS_EXTENT_H

#include "data/section.h"

enum { VECTOR_POINTERS = 3, EXTENT_DIMENSIONS = 16 };

/* What a section's own point to.  */
struct dimensions {
    size_t lengths[EXTENT_DIMENSIONS];
    void *strides[EXTENT_DIMENSIONS];
};

struct extent {
    bool is_known;
    bool is_object; /* it is just the bytes that the region uses; others may follow them */
    struct section section;
    size_t stride; /* a distance between elements, or 0 for that of their type */
    struct dimensions dimensions;
};

/* How many pointers, one after another, LINK stands for.  */
static inline size_t link_pointers(const struct accrt_link *link)
{
    return link->kind == ACCRT_LINK_VECTOR ? VECTOR_POINTERS : 1;
}

/* Sets *EXTENT for the pointers of LINK, which lie at AT and stand for VALUES.  The first is not
   null.  Returns false if what lies there is plainly no such pointer, as in data that was never
   set.  */
bool link_extent(const struct accrt_link *link, uintptr_t at, const uintptr_t *values,
                 struct extent *extent);

/* The greatest common divisor of STRIDE, which may be 0, and the size of MORE.  */
size_t common_stride(size_t stride, ptrdiff_t more);

/* The end of the addresses of functions that a type's table has from ENTRY on.  */
uintptr_t end_of_functions(uintptr_t entry);

#endif
