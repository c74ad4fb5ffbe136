/* OpenMP and OpenACC work in one file, with regions called from OpenMP threads or written there.  */
/* { dg-additional-options "-fopenmp" } */

#include "support/check.h"

enum { ROWS = 6, N = 40 };

static void fill(int *row, int value)
{
#pragma acc parallel loop copyout(row[0:N])
    for (int i = 0; i < N; i++)
        row[i] = value * i;
}

int main(void)
{
    int a[ROWS][N], total = 0, threads = 0;
#pragma omp parallel num_threads(3) reduction(+:threads)
    {
        threads++;
#pragma omp for
        for (int r = 0; r < ROWS; r++)
            fill(a[r], r);
    }
    CHECK_EQUAL(threads, 3);

#pragma omp parallel for num_threads(3) reduction(+:total)
    for (int r = 0; r < ROWS; r++) {
        int sum = 0, *row = a[r];
#pragma acc parallel loop copyin(row[0:N]) reduction(+:sum)
        for (int i = 0; i < N; i++)
            sum += row[i];
        total += sum;
    }
    CHECK_EQUAL(total, 15 * 780);
}
