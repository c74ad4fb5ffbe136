/* Between a model's polynomials and isl.  Once the budget is spent, isl makes only null sets,
   and every question has its cautious answer.  The sets that these take are consumed.  */

#ifndef ACC_SETS_H
#define ACC_SETS_H

#include <isl/set.h>

#include "depend/model.h"

/* Allows OPERATIONS more, and no others.  */
void sets_start_budget(unsigned long operations);
bool sets_budget_is_spent(void);

isl_set *sets_universe(void);
/* Where VALUE is at least zero, and where it is zero.  All of the universe if VALUE multiplies
   an atom that varies by another.  */
isl_set *sets_nonnegative(struct model *model, struct polynomial value);
isl_set *sets_zero(struct model *model, struct polynomial value);
/* Where VALUE is at most subscript DIMENSION, and more than that minus LENGTH.  */
isl_set *sets_subscript(struct model *model, size_t dimension, struct polynomial value,
                        int64_t length);

/* SET for another run of LOOP's body, with atoms of its own for that.  */
isl_set *sets_other_run(isl_set *set, const struct model_loop *loop);
/* Where that other run has a later position of LOOP.  */
isl_set *sets_later(const struct model_loop *loop);

bool sets_is_empty(isl_set *set);

/* Whether the other run is always equally many iterations of LOOP later, and how many.  */
bool sets_distance(isl_set *pairs, const struct model_loop *loop, long *distance);

/* The least and greatest subscript DIMENSION in TOUCHED, as I64 expressions of the fixed atoms.
   They are null for a set that is always empty.  Returns false if there are none.  */
bool sets_bounds(const struct model *model, isl_set *touched, size_t dimension,
                 const struct ir_expr *bounds[2]);

#endif
