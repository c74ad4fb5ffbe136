/* Regions and routines can declare arrays of variable length, and get their room back each time.  */

#include "support/check.h"

enum { N = 14 };

#pragma acc routine seq
static int binomial(int n, int k)
{
    int row[n + 1];
    for (int i = 0; i <= n; i++) {
        row[i] = 1;
        for (int j = i - 1; j > 0; j--)
            row[j] += row[j - 1];
    }
    return row[k];
}

int main(void)
{
    int pairs[N], sizes[N], sums[N];
#pragma acc parallel loop vector_length(4) copyout(pairs, sizes)
    for (int i = 0; i < N; i++) {
        short grid[i + 1][i + 2];
        for (int k = 0; k <= i; k++)
            grid[k][k + 1] = (short)k;
        pairs[i] = binomial(i + 2, 2) + grid[i][i + 1];
        sizes[i] = (int)sizeof grid;
    }
    CHECK_EACH(i, N, pairs[i], (i + 2) * (i + 1) / 2 + i);
    CHECK_EACH(i, N, sizes[i], 2 * (i + 1) * (i + 2));

#pragma acc parallel loop gang vector_length(4) copyout(sums)
    for (int i = 0; i < N; i++) {
        int odd[i + 1], sum = 0;
#pragma acc loop vector
        for (int k = 0; k <= i; k++)
            odd[k] = 2 * k + 1;
        for (int k = 0; k <= i; k++)
            sum += odd[k];
        sums[i] = sum;
    }
    CHECK_EACH(i, N, sums[i], (i + 1) * (i + 1));
}
