/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* A unit together with those whose routines it calls, as one text to build.  */

#ifndef ACCOFFLOAD_LINKER_H
#define ACCOFFLOAD_LINKER_H

#include <stdbool.h>

#include "abi/abi.h"

struct linked_unit {
    const struct accrt_unit *unit;
    size_t constants_at;
    intptr_t frames_at[ACCRT_FRAME_COUNT];
};

struct linkage {
    enum accrt_dialect dialect;
    struct linked_unit *units;
    size_t count;
    intptr_t flags;                     /* of all the units */
    intptr_t frames[ACCRT_FRAME_COUNT]; /* of all but the first */
    char *constants;
    size_t constants_size;
};

/* A variable that routines use, and its slot in the linkage's constants.  */
struct linked_global {
    const struct accrt_global *global;
    size_t slot;
};

/* What a region uses through all its callees.  */
struct linked_needs {
    intptr_t flags;
    struct linked_global *globals; /* for the caller to free */
    size_t global_count;
};

struct linkage linkage_create(const struct accrt_unit *first, enum accrt_dialect dialect);
void linkage_free(struct linkage *linkage);

/* Stops the program if a caller and its routine disagree.  */
void linkage_check(const struct linkage *linkage);

/* Returns the text to build, which the caller frees.  PREAMBLE goes before it, and MACROS after the
   definitions of preludes/accesses.h.  */
char *linkage_text(const struct linkage *linkage, const char *preamble, const char *macros);

/* Returns the text of the unit with that NUMBER.  */
static inline const struct accrt_text *linkage_unit_text(const struct linkage *linkage,
                                                         size_t number)
{
    return &linkage->units[number].unit->texts[linkage->dialect];
}

/* Stops the program if the routines that NEEDS reaches call each other in a circle.  */
struct linked_needs linkage_needs(const struct linkage *linkage, const struct accrt_needs *needs);

#endif
