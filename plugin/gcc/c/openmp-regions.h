/* The constructs within a target region, which GCC has parsed.  Each is spelt as tokens again, so that it
   takes the same way to DIRECTIVE markers as the target itself has.  */

#ifndef ACC_GCC_C_OPENMP_REGIONS_H
#define ACC_GCC_C_OPENMP_REGIONS_H

#include "gcc/common/gcc.h"

extern "C" {
#include "directive/openmp.h"
}

/* Notes that the directive MADE stands for the target SOURCE, which a teams construct may yet join.  */
void openmp_note_target(const openmp_directive &source, const made_directive &made);

/* Gives the constructs in the target regions of *BODY their markers.  */
void openmp_mark_regions(tree *body);

/* Makes the file's "declare target" ours, once it is parsed.  */
void openmp_read_declarations();

#endif
