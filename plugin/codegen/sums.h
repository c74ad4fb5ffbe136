/* The arrays that a gang loop only adds to, atomically.  A gang can add to a copy of its own instead,
   and that to the array after the loop.  */

#ifndef ACC_SUMS_H
#define ACC_SUMS_H

#include "kernel/ir.h"

struct sum {
    const struct ir_expr *origin; /* of the addresses */
    struct ir_datatype type;
    struct ir_block additions;
    double updates;                  /* in an iteration */
    const struct ir_expr *is_unseen; /* holds if the loop has no other name for the array */
};

typedef LIST(struct sum) sum_list;

/* None unless STMT is such a loop.  */
sum_list sums_of(struct ir_function *function, const struct ir_stmt *stmt);

#endif
