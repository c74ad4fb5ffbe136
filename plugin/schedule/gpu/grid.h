/* What the runtime needs to launch no gang that would have no iteration.  */

#ifndef ACC_GRID_H
#define ACC_GRID_H

#include "codegen/lowering.h"

void describe_grid(struct lowering *lowering);

#endif
