/* Tiling: loop nests that reuse data run in blocks, which keep it in fast memory.  */

#ifndef ACC_TILE_H
#define ACC_TILE_H

#include "tile/product.h"

/* Gives each product in FUNCTION a tiled version for SCHEDULE, and a test at run time that
   chooses between the two.  Unless the runtime HAS_FEW_GANGS, which a clause may prevent, they
   take no room in the frames.  */
void tile_nests(struct ir_function *function, enum accrt_schedule schedule, struct accrt_plan *plan,
                bool has_few_gangs);

/* The steps of that.  Each emits the test and the tiled version, and returns the IR_IF, whose
   other branch the caller fills.  They emit nothing and return null if tiling would not pay.  */

struct ir_cursor;
struct ir_stmt *tile_for_cpu(struct ir_cursor at, struct product *product, bool has_few_gangs);
struct ir_stmt *tile_for_gpu(struct ir_cursor at, struct product *product, struct accrt_plan *plan);

#endif
