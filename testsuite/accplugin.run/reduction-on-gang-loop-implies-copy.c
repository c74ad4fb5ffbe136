/* The result of a gang loop's reduction reaches the host though the construct names no clause.  */

#include "support/check.h"

static double global_sum = 0.5;

int main(void)
{
    int n = opaque(100), sum = 11;
#pragma acc parallel
    {
#pragma acc loop gang reduction(+:sum)
        for (int i = 0; i < n; i++)
            sum += i;
    }
    CHECK_EQUAL(sum, 11 + 4950);

#pragma acc parallel
#pragma acc loop reduction(+:global_sum)
    for (int i = 0; i < n; i++)
        global_sum += 2;
    CHECK_EQUAL(global_sum, 200.5);

#pragma acc parallel copy(sum)
#pragma acc loop reduction(+:sum)
    for (int i = 0; i < n; i++)
        sum--;
    CHECK_EQUAL(sum, 11 + 4950 - 100);
}
