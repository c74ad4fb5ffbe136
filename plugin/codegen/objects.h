/* Where the variables live that are not registers.  */

#ifndef ACC_OBJECTS_H
#define ACC_OBJECTS_H

#include "codegen/lowering.h"

/* Decides where each object lives, adds the frames to the end of the plan's, and turns accesses to
   variables in memory into loads and stores.  */
void place_objects(struct lowering *lowering);

/* Does only the last, in *BLOCK.  */
void access_objects_explicitly(struct ir_function *function, struct ir_block *block);

/* Whether some pointer may reach one of FUNCTION's own objects, and whether BLOCK names one.  */
bool has_reachable_objects(const struct ir_function *function);
bool uses_own_objects(const struct ir_function *function, struct ir_block block);

/* The bytes that VAR takes in a frame.  */
size_t frame_stride(const struct ir_var *var);

/* Where the ELEMENT at ADDRESS in an object lies for LANE, if the copies of all LANES are interleaved
   from START on.  */
const struct ir_expr *interleaved_address(const struct ir_expr *address, struct ir_datatype element,
                                          const struct ir_expr *start, const struct ir_expr *lane,
                                          const struct ir_expr *lanes);

#endif
