/* A sum that is written with fma is a reduction too.  */

#include <math.h>

#include "support/check.h"

int main(void)
{
    double a[40], sum = 1;
    float single = 2;
    for (int i = 0; i < 40; i++)
        a[i] = 2;
#pragma acc parallel loop
    for (int i = 0; i < 40; i++)
        sum = fma(a[i], a[i], sum);
#pragma acc kernels
    for (int i = 0; i < 40; i++)
        single = fmaf((float)a[i], 3, single);
    CHECK_EQUAL(sum, 161);
    CHECK_EQUAL(single, 242);
}
