/* A routine without a level takes it from its loops, or from the routines that it calls.  */
/* { dg-keep-report optimized } */

#include "support/check.h"

enum { ROWS = 6, N = 40 };

#pragma acc routine
static void scale(int *row, int factor)
{
#pragma acc loop vector
    for (int i = 0; i < N; i++)
        row[i] *= factor;
}

static int total(const int *row)
{
    int sum = 0;
#pragma acc loop vector reduction(+ : sum)
    for (int i = 0; i < N; i++)
        sum += row[i];
    return sum;
}

static int scaled_total(int *row, int factor)
{
    scale(row, factor);
    return total(row);
}

int main(void)
{
    int *a = sequence(ROWS * N, 1, 0), sums[ROWS];
#pragma acc parallel loop gang copy(a[ : ROWS * N])
    for (int i = 0; i < ROWS; i++)
        sums[i] = scaled_total(a + i * N, i);
    CHECK_EACH(i, ROWS, sums[i], i * N);
    free(a);
}

/* { dg-final { scan-file-times report "runs as vector" 2 } } */
