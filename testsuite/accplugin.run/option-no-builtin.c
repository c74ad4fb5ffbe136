/* Library functions are known by name, and an inline definition serves at -O0 too.  */
/* { dg-additional-options "-fno-builtin" } */
/* { dg-additional-sources "support/external-square.c" } */

#include <math.h>
#include <string.h>

#include "support/check.h"

inline int square(int x)
{
    return x * x;
}

int main(void)
{
    int a[10];
#pragma acc parallel loop copyout(a)
    for (int i = 0; i < 10; i++) {
        int value = square(i) + (int)fabs(-1.0 * i);
        memcpy(&a[i], &value, sizeof value);
    }
    CHECK_EACH(i, 10, a[i], i * i + i);
}
