/* Describes the memory that a launch uses, row by row of its gang loop.  With that, the multicore
   device interleaves consecutive launches while their data is in the cache
   (libaccoffload/launch/chain.h).

       loop gang (j = 1 .. m)               m rows
           loop (i = 1 .. n)                writes b + m1 + 1 up to b + m1 + n + 1, m1 more in each
               b[j * m1 + i] = a[j];        reads  a + 1      up to a + 2,          1 more in each  */

#ifndef ACC_SWEEP_H
#define ACC_SWEEP_H

#include "codegen/lowering.h"

/* Gives the launch its sweep, if every address is affine in the indices of rectangular loops.  */
void describe_sweep(struct lowering *lowering);

#endif
