/* The same launch shape gives the same bits, even for a sum whose rounding depends on the order.  */

#include "support/check.h"

static float alternating_sum(int n)
{
    float sum = 0;
#pragma acc parallel loop num_gangs(13) vector_length(16) reduction(+:sum)
    for (int i = 0; i < n; i++)
        sum += (i % 2 ? -1.0f : 1.0f) / (float)(i + 1);
    return sum;
}

int main(void)
{
    float first = alternating_sum(opaque(2000));
    CHECK_NEAR(first, 0.6928972, 1e-4);
    for (int run = 0; run < 8; run++)
        CHECK_EQUAL(alternating_sum(opaque(2000)), first);
}
