/* An accrt_script, without its parts.  */

#ifndef ACC_SCRIPT_H
#define ACC_SCRIPT_H

#include "kernel/ir.h"

struct ir_script {
    LIST(struct accrt_step) steps;
    size_t slot_count, variable_count, stack_depth, state_bytes;
    intptr_t reaches;
};

/* A script that leaves VALUE on its stack.  It must compute that from slots alone.  */
struct ir_script *script_for_value(const struct ir_expr *value);

/* An empty script whose first variables are SLOT_COUNT slots, and steps for its end.  The second
   keeps VALUE in a variable and returns that.  The third is an ACCRT_TOUCH if CONDITION holds.  */
struct ir_script *script_open(size_t slot_count);
const struct ir_expr *script_keep(struct ir_script *script, const struct ir_expr *value);
void script_touch(struct ir_script *script, const struct ir_expr *condition,
                  const struct ir_expr *address, size_t argument, size_t size);

/* Steps for a sweep.  Its values are computed from slots and from loads, which the first tests.  The
   second ends the script unless CONDITION holds, and the others are ACCRT_SWEEP and ACCRT_ROWS.  */
bool script_computes_with_loads(const struct ir_expr *expr);
void script_require(struct ir_script *script, const struct ir_expr *condition);
void script_sweep(struct ir_script *script, const struct ir_expr *start, const struct ir_expr *end,
                  const struct ir_expr *stride, enum accrt_sweep_use use);
void script_rows(struct ir_script *script, const struct ir_expr *rows);

/* trip-counts.c: those of accrt_region for a launch of PART or of KERNEL, or null.  */
struct ir_script *script_for_iterations(const struct ir_region *part);
struct ir_script *script_for_gang_iterations(const struct ir_function *kernel);
struct ir_script *script_for_room(const struct ir_region *part);

#endif
