/* A reduction variable that is present starts from its device value and stays on the device.  */
/* { dg-require separate-memory } */

#include "support/check.h"

int main(void)
{
    int n = opaque(50), sum = 1, twice = 0;
#pragma acc data copy(sum)
    {
        sum = -1000;
        for (int pass = 0; pass < 3; pass++) {
#pragma acc parallel loop reduction(+:sum)
            for (int i = 0; i < n; i++)
                sum += 2;
        }
        CHECK_EQUAL(sum, -1000);
#pragma acc serial present(sum) copyout(twice)
        twice = 2 * sum;
    }
    CHECK_EQUAL(sum, 301);
    CHECK_EQUAL(twice, 602);
}
