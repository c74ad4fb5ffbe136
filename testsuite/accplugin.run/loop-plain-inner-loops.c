/* A plain loop that is all of a parallel loop's body gets the lanes, if it suits them and analysis or a
   check shows it to be independent.  */
/* { dg-keep-report optimized } */
/* { dg-final { scan-file-times report {loop runs as vector} 1 } } */

#include "support/check.h"

enum { N = 20 };

static void add_one(int n, int *to, const int *from)
{
#pragma acc parallel loop present(to, from)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n - 1; j++)
            to[i * n + j] = from[i * n + j] + 1;
}

int main(void)
{
    int a[N * N] = {0}, b[N * N] = {0};
    float sums[N] = {0};
#pragma acc data copy(a, b)
    {
        add_one(N, b, a);
        /* Each element now depends on the one before.  */
        add_one(N, a + 1, a);
    }
    CHECK_EACH(i, N * N, b[i], i % N < N - 1);
    CHECK_EACH(i, N * N, a[i], i % N);

    /* In any other order, some of the small terms would count.  */
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            sums[i] += a[i * N + j] ? 1.0F : 0x1p25F;
    CHECK_EACH(i, N, sums[i], 0x1p25F);
}
