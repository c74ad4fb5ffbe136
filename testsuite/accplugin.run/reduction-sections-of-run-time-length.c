/* A section is reduced element by element, whenever its bounds become known.  */

#include "support/check.h"

enum { N = 60, ROWS = 4 };

static void across_gangs(int first, int count)
{
    int *bins = sequence(first + count + 1, 100, 0);
#pragma acc parallel loop vector_length(8) reduction(+ : bins[first:count])
    for (int i = 0; i < N; i++)
        bins[first + i % count]++;
    CHECK_EACH(k, first + count + 1, bins[k],
               k < first || k == first + count ? 100 : 100 + N / count);
    free(bins);
}

static void whole_array(int count)
{
    double most[count][2];
    for (int k = 0; k < count; k++)
        most[k][0] = most[k][1] = -1000;
#pragma acc parallel loop vector_length(8) reduction(max : most)
    for (int i = 0; i < N; i++)
        if (-i > most[i / 2 % count][i % 2])
            most[i / 2 % count][i % 2] = -i;
    CHECK_EACH(k, 2 * count, most[k / 2][k % 2], -k);
}

static void within_gangs(int count)
{
    int *sums = sequence(count, 0, 0), out[ROWS];
#pragma acc parallel loop gang vector_length(8) private(sums [0:count]) copyout(out)
    for (int r = 0; r < ROWS; r++) {
        for (int k = 0; k < count; k++)
            sums[k] = r;
#pragma acc loop vector reduction(+ : sums[0:count])
        for (int i = 0; i < N; i++)
            sums[i % count] += i % count;
        out[r] = sums[count - 1];
    }
    CHECK_EACH(r, ROWS, out[r], r + N / count * (count - 1));
    free(sums);
}

int main(void)
{
    across_gangs(0, 1);
    across_gangs(3, 20);
    whole_array(opaque(3));
    within_gangs(opaque(5));
}
