/* A quotient is right at both ends of the range, where the squares of its operands are not.  */

#include <complex.h>
#include <math.h>

#include "support/check.h"

int main(void)
{
    double sizes[] = {0x1p-1000, 1, 0x1p600, 0x1.8p1022};
    double complex turned[COUNT(sizes)], by_zero[COUNT(sizes)], by_infinity[COUNT(sizes)];
    double complex zero = 0, infinity = INFINITY;
#pragma acc parallel loop copyin(sizes) copyout(turned, by_zero, by_infinity)
    for (int i = 0; i < COUNT(sizes); i++) {
        double complex z = __builtin_complex(sizes[i], sizes[i]);
        turned[i] = z / conj(z);
        by_zero[i] = z / zero;
        by_infinity[i] = z / infinity;
    }
    for (int i = 0; i < COUNT(sizes); i++) {
        CHECK(turned[i] == I);
        CHECK(isinf(creal(by_zero[i])));
        CHECK(by_infinity[i] == 0);
    }
}
