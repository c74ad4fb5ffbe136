/* A kernels region becomes launches: one with many gangs for each outermost independent loop,
   and one with a single gang for the code between two of those.  The branches and loops around
   them become a script for the host.  */

#ifndef ACC_LAUNCH_H
#define ACC_LAUNCH_H

#include "kernel/ir.h"

/* Decides which sequential loops the host drives, or leaves that to the sizes at run time.  */
void weigh_launches(struct ir_region *region);

/* Gives any region its parts, and a kernels region its script.  */
void split_region(struct ir_region *region);

/* Sets the script with which the host checks the region's accesses at the ends of its loops.  */
void find_footprint(struct ir_region *region);

/* Sets the script with which the host finds the extents of its unsized arguments.  */
void find_extents(struct ir_region *region);

#endif
