/* The passes that find out what a region means, whatever the device.
   compile.c has their order.  */

#ifndef ACC_PASSES_H
#define ACC_PASSES_H

#include "kernel/ir.h"

/* Turns the calls that a simplified FUNCTION makes of itself into jumps.  */
void remove_recursion(struct ir_function *function);

/* Reports whatever is left that no device can run, and a nest of loops that is too deep.  */
void report_limits(struct ir_function *function);

/* Makes mapped scalars of the Fortran scalars that independent loops change through pointers.  */
void name_referents(struct ir_region *region);

/* Keeps what the region leaves in its possible results from being dead code, until
   find_implicit_clauses has seen it.  */
void hold_results(struct ir_function *kernel);

/* Gives independent loops the reductions that they perform, shares the results that have no data
   clause, and warns of the values that are carried or lost instead.  */
void find_implicit_clauses(struct ir_region *region);

/* Inlines the routines through which an independent loop may leave a value in an outer scalar.  */
void inline_setters(struct ir_region *region);

/* Gives every variable the loop construct whose iterations own a copy of it.  */
void assign_scopes(struct ir_region *region);

/* Makes one loop of each nest that a collapse clause covers.  */
void collapse_loops(struct ir_region *region);

/* Makes sequential the loops of OpenMP and Fortran that are not independent in OpenACC's sense.  */
void find_own_order(struct ir_region *region);

/* Decides what becomes of scalars that an independent loop assigns but does
   not declare: a private copy, a last value, or a warning.  */
void privatise_scalars(struct ir_region *region);

/* Gives each reduction a copy to accumulate into.  */
void copy_reductions(struct ir_region *region);

/* Puts independent loops on gangs, workers and lanes.  */
void assign_levels(struct ir_region *region);

/* Tells the user how each loop runs, and why.  */
void remark_on_loops(struct ir_region *region);

/* Decides how the results of reductions reach memory that gangs share.  */
void plan_reduction_results(struct ir_region *region);

/* Finds the arguments that the kernel may use as addresses.  */
void find_dereferences(struct ir_region *region);

/* Helpers that passes share.  */

/* Makes sequential those of such loops that have been found to keep their order.  */
void keep_own_order(struct ir_region *region);

/* Repeats each reduction on the inner independent loops that update its variable.  */
void extend_reductions(struct ir_region *region);

/* Whether the loop STMT ends its region, and any number of gangs may repeat the code before it.  */
bool is_whole_region(const struct ir_function *kernel, struct ir_stmt *stmt);

/* Whether STMT is run once by each gang of the region WHOLE.  Needs the jump counts.  */
bool runs_exactly_once(const struct ir_stmt *whole, const struct ir_stmt *stmt);

/* Whether no independent loop is around LOOP.  */
bool is_outermost_independent(const struct ir_loop *loop);

/* Whether anything but its loops asks for several gangs.  */
bool asks_for_gangs(const struct ir_region *region);

/* Puts SCALAR wherever BLOCK accesses the referent of POINTER.  */
void access_referent_as(struct ir_block *block, struct ir_var *pointer, struct ir_var *scalar);

/* Warns that the loop STMT carries VAR, which is assigned at WHERE.  One of OpenMP's may, and then
   keeps its order.  */
void report_carried(const struct ir_stmt *stmt, const struct ir_var *var, acc_location where);

/* Where BLOCK first assigns VAR.  */
acc_location first_assignment(struct ir_block block, struct ir_var *var);

/* Joins the loop construct that ends the body of OUTER to OUTER, appending to
   BEFORE what must now precede it.  The caller takes care of the inner loop's
   reductions.  Returns null, or why the loops are unchanged.  */
const char *join_loops(struct ir_function *function, struct ir_block *before,
                       struct ir_stmt *outer);

/* Tells the user that the loop or repeat STMT runs as SCHEDULE.  */
void remark_on_loop(const struct ir_stmt *stmt, const char *schedule);

#endif
