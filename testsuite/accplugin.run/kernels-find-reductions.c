/* Reductions need no clause in a kernels region, in a scalar or in memory.  */
/* { dg-final { scan-file kir {loop gang vector[^\n]*reduction.. difference} } } */
/* { dg-final { scan-file kir {loop gang [^\n]*reduction.. g\[\]} } } */

#include <math.h>

#include "support/check.h"

enum { N = 50, M = 9 };

struct grid {
    int rows, columns;
    int *cells;
    long total;
};

static void every_operator(const int *a)
{
    int sum = 5, least = 100, all = -1, any = 0, odd = 0, positive = 0;
    unsigned char wrapped = 0;
    double product = 1, largest = -1, difference = 0;
#pragma acc kernels copyin(a[0:N])
    for (int i = 0; i < N; i++) {
        sum = a[i] + sum + 1;
        least = a[i] < least ? a[i] : least;
        all &= a[i] | 64;
        any |= a[i];
        odd ^= a[i];
        wrapped += (unsigned char)a[i];
        if (a[i] > 0)
            positive++;
        product *= i % 10 ? 1 : 2;
        largest = fmax(largest, a[i]);
        difference -= a[i];
    }
    CHECK(sum == 1280 && least == 0 && all == 64 && any == 63 && odd == 1 && positive == 49);
    CHECK(wrapped == 1225 % 256 && product == 32 && largest == 49 && difference == -1225);
}

static void through_a_structure(struct grid *g)
{
#pragma acc kernels copy(g[0:1]) copyin(g->cells[0:N])
    for (int i = 0; i < g->rows; i++)
        for (int j = 0; j < g->columns; j++)
            g->total += g->cells[i * g->columns + j];
    CHECK_EQUAL(g->total, 7 + 1225);
}

static void under_independent(const int *a)
{
    int sum = 0;
#pragma acc kernels loop independent copyin(a[0:N])
    for (int i = 0; i < N; i++)
        sum += a[i];
    CHECK_EQUAL(sum, 1225);
}

/* The loop over the rows cannot be divided, but the one in it can go outside.  */
static void sums_of_columns(int rows, const int *a, int *sums)
{
#pragma acc kernels copyin(a[0:N]) copy(sums[0:M])
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < M; j++)
            sums[j] += a[i * M + j];
    CHECK_EACH(j, M, sums[j], 1 + rows * j + M * rows * (rows - 1) / 2);
}

/* These only look like reductions.  */
static void running_values(const int *a, int *out)
{
    int sum = 0, mixed = 1, negated = 0;
#pragma acc kernels copyin(a[0:N]) copyout(out[0:N])
    {
        for (int i = 0; i < N; i++)
            out[i] = sum += a[i];
        for (int i = 0; i < 5; i++)
            mixed = mixed * 2 + a[i];
        for (int i = 0; i < N; i++)
            negated = a[i] - negated;
    }
    CHECK_EACH(i, N, out[i], i * (i + 1) / 2);
    CHECK(mixed == 58 && negated == 25);
}

int main(void)
{
    int *a = sequence(N, 0, 1), *out = sequence(N, 1, 0);
    every_operator(a);
    through_a_structure(&(struct grid){5, 10, a, 7});
    under_independent(a);
    sums_of_columns(opaque(0), a, out);
    sums_of_columns(opaque(5), a, out);
    running_values(a, out);
    free(a), free(out);
}
