/* Turning an analysed region into the kernels that a device runs.  */

#ifndef ACC_SCHEDULE_H
#define ACC_SCHEDULE_H

#include "kernel/build.h"

/* The levels that a gang's threads divide between them.  */
enum { THREAD_LEVELS = ACCRT_WORKER | ACCRT_VECTOR };

struct scheduled_region {
    struct ir_function *kernel;
    struct ir_function *finish; /* null unless a reduction spans gangs */
    const struct accrt_plan *plan;
};

/* Lowers a copy of the region's kernel, and fills in its plan for SCHEDULE.  The
   results have no loop constructs, and only registers are read or assigned.  */
struct scheduled_region schedule_region(struct ir_region *region, enum accrt_schedule schedule,
                                        const intptr_t *routine_frames);

/* Returns a copy of a function that kernels call, in the same form.  Its objects
   follow the ROUTINE_FRAMES that the unit's routines have taken, and are added to them.  */
struct ir_function *schedule_routine(struct ir_function *routine, enum accrt_schedule schedule,
                                     intptr_t *routine_frames);

/* The steps of those two.  */

/* Replace the loop constructs of FUNCTION.  */
void lower_for_cpu(struct ir_function *function);
void lower_for_gpu(struct ir_function *function, struct accrt_plan *plan);

/* Makes one loop of STMT and the one that ends its body, if the user left the inner levels to us
   and that changes nothing.  Appends to BEFORE what must now precede it.  */
bool join_inner_loop(struct ir_function *function, struct ir_block *before, struct ir_stmt *stmt);

/* Whether BLOCK has worker or vector loops, or calls a routine that may.  */
bool holds_thread_loops(struct ir_block block);

/* Rewrites code that is written for one thread, around IR_SPREAD and IR_ROWS,
   so that a whole work-group can run it.  */
void lower_teams(struct ir_function *function);

/* Decides where each object lives, adds the frames to PLAN, and turns accesses
   to variables in memory into loads and stores.  Offsets start at
   the end of PLAN's frames.  A thread gets up to THREAD_BYTES of its own memory.  */
void place_objects(struct ir_function *function, struct accrt_plan *plan, size_t thread_bytes);

/* Whether some pointer may reach one of FUNCTION's own objects, and whether BLOCK names one.  */
bool has_reachable_objects(const struct ir_function *function);
bool uses_own_objects(const struct ir_function *function, struct ir_block block);

/* Sets IR_READ_ONLY on the loads that deserve it, in a KERNEL whose objects are placed.
   FINISH, unless null, may become a part of it.  */
void mark_read_only_loads(struct ir_function *kernel, const struct ir_function *finish);

/* The threads that run one copy of the code together: the work-group
   (IR_PER_GANG), one row of it (IR_PER_WORKER) or a single lane.  */
const struct ir_expr *team_rank(enum ir_sharing team);
const struct ir_expr *team_size(enum ir_sharing team);
/* Orders the accesses of each team.  The whole work-group must reach it.  */
void team_barrier(struct ir_cursor at, enum ir_sharing team);

#endif
