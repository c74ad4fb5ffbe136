/* Without strict aliasing, which is how -O0 and -O1 compile, a store through one type is seen
   through another.  */
/* { dg-additional-options "-fno-strict-aliasing" } */

#include "support/check.h"

enum { N = 9, BITS_OF_TWO = 0x40000000 };

int main(void)
{
    int cells[N], seen[N];
    int *integers = cells;
    float *reals = (float *)cells;
#pragma acc parallel loop create(cells) copyout(seen) present(integers[0:N], reals[0:N])
    for (int i = 0; i < N; i++) {
        integers[i] = i;
        reals[i] = 2;
        seen[i] = integers[i];
    }
    CHECK_EACH(i, N, seen[i], BITS_OF_TWO);
}
