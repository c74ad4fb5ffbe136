/* gfortran reallocates "a" in a = b + 1 if its shape differs.  A compute construct cannot do that for
   the host, so the code becomes a check.  The descriptor then never changes, and the statement is as
   plain as a(:) = b + 1:

                                               if (a is unallocated, or its shape differs) stop;
     BEGIN (kernels);                          BEGIN (kernels);
     if (a is unallocated) goto resize;        loop;
     if (its shape differs) goto resize;
     goto done;
     resize: set the descriptor; allocate;
     done: loop;

   The check stays in the construct if the statement may not run, or the host cannot know a shape.  */

#ifndef ACC_GCC_FORTRAN_SHAPE_CHECKS_H
#define ACC_GCC_FORTRAN_SHAPE_CHECKS_H

#include "gcc/common/gcc.h"

/* Does that to the BODY of a kernels construct, and appends to *PRELUDE what the host checks.  */
void check_shapes_of_assignments(tree body, tree *prelude);

#endif
