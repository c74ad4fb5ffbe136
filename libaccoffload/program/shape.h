/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* How many gangs, workers and lanes a launch gets.  These are pure functions of
   the device, the plan and the clauses, so that a reduction is repeatable.  */

#ifndef ACCOFFLOAD_SHAPE_H
#define ACCOFFLOAD_SHAPE_H

#include "backend/backend.h"

/* The sizes that CALL's clauses ask for, with 0 for the others.  A bad one is fatal.  */
struct shape shape_asked(const struct accrt_call *call);

/* Returns the shape for PLAN's kernel, which has LIMITS.  A field of ASKED is
   the value of a clause, or 0 without one.  NEEDS_ROOM says that some array may be
   larger than ASKED knows.  */
struct shape shape_of_kernel(const struct device_info *info, const struct accrt_plan *plan,
                             struct kernel_limits limits, struct shape asked, bool needs_room);

/* Returns the shape for PLAN's finish kernel, which has LIMITS.  */
struct shape shape_of_finish(const struct device_info *info, const struct accrt_plan *plan,
                             struct kernel_limits limits);

/* Whether the frames and partials of SHAPE take no more than those of a default shape may.  */
bool shape_fits(const struct device_info *info, const struct accrt_plan *plan, struct shape shape);

/* Halves one of the sizes of *SHAPE that take memory and that no clause has ASKED for, if there is one.  */
bool shape_shrink(const struct accrt_plan *plan, struct shape *shape, struct shape asked);

/* Return the bytes of a launch's frames, rounded up to DEVICE_ALIGNMENT, and of
   its frames and partials together.  Both are SIZE_MAX on overflow.  */
size_t shape_frame_bytes(const struct accrt_plan *plan, struct shape shape);
size_t shape_scratch_bytes(const struct accrt_plan *plan, struct shape shape);

/* Fills the SLOTS that tell a kernel its SHAPE.  */
void shape_fill_slots(uint64_t *slots, const struct accrt_call *call, struct shape asked,
                      struct shape shape);

#endif
