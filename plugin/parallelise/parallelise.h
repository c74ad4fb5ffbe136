/* Finding the independent loops of kernels regions, and among auto loops.  compile.c runs
   these passes between the others.  */

#ifndef ACC_PARALLELISE_H
#define ACC_PARALLELISE_H

#include "kernel/ir.h"

/* Clears keeps_calls if inlining shows an independent loop to update one member or element in all
   its iterations.  */
void inline_if_places_hide(struct ir_region *region);

/* Gives independent loops their reductions into the places of places.h, and warns of those
   that they carry instead.  The other reductions must have their copies.  */
void reduce_places(struct ir_region *region);

/* Makes plain reductions of Fortran's maxval and minval.  */
void simplify_maxval(struct ir_region *region);

/* Leaves their identity only to the scalars that each of the COUNT REGIONS assigns before it reads.
   No region has to leave a value in those.  */
void find_scratch_scalars(struct ir_region *const *regions, size_t count);

/* Keeps in registers the mapped scalars of a kernels region that nothing else reaches.  */
void promote_scalars(struct ir_region *region);

/* Computes after each loop what it only leaves behind, such as the indices of its inner loops.  */
void sink_last_values(struct ir_region *region);

/* Makes auto loops of the plain ones that are all of an independent loop's body, if they suit its
   lanes better.  */
void offer_plain_loops(struct ir_region *region);

/* Makes auto loops independent where they are, in a second version if that needs a check.  */
void parallelise(struct ir_region *region);

/* The isl operations that one nest may take.  */
extern unsigned long parallelise_budget;

#endif
