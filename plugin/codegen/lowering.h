/* A function on its way through the passes of one schedule.  Those replace its loop constructs by
   plain loops, and its variables in memory by loads and stores.  */

#ifndef ACC_LOWERING_H
#define ACC_LOWERING_H

#include "kernel/ir.h"

/* The levels that a gang's threads divide between them.  */
enum { THREAD_LEVELS = ACCRT_WORKER | ACCRT_VECTOR };

/* Which loops the cpu schedule vectorises.  */
enum vector_policy { VECTORS_IF_CHEAPER, VECTORS_NEVER, VECTORS_ALWAYS };

struct lowering {
    struct ir_function *function; /* a copy of SOURCE, unless it is the finish of a launch */
    const struct ir_function *source;
    enum accrt_schedule schedule;
    enum ir_complex_rules complex_rules;
    enum vector_policy vector_policy;
    struct accrt_plan *plan;
    /* Only for the kernel of a launch.  FINISH is lowered first, and is null unless a reduction spans
       gangs.  */
    struct ir_region *launch;
    const struct ir_function *finish;
    /* A gang may get other iterations than the usual ones, because no other gang loop relies on
       that.  Each schedule sets this before it joins loops.  */
    bool may_redistribute;
    bool has_teams; /* several threads run the code outside its worker and vector loops */
};

#endif
