/* An inner loop's bounds may depend on the outer index and on device data, and its body may leave
   an iteration early.  */

#include "support/check.h"

enum { N = 20 };

static void triangle(void)
{
    int a[N][N] = {{0}};
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
#pragma acc loop
        for (int j = i; j < N; j++) {
            if (j % 4 == 0)
                continue;
            a[i][j] += 1;
        }
    }
    for (int i = 0; i < N; i++)
        CHECK_EACH(j, N, a[i][j], j >= i && j % 4 != 0);
}

static void compressed_rows(void)
{
    int start[N + 1] = {0}, sums[N];
    for (int r = 0; r < N; r++)
        start[r + 1] = start[r] + r * 7 % 12;
    int count = start[N], *values = sequence(count, 0, 1);
#pragma acc parallel loop gang copyin(start, values[0:count]) copyout(sums)
    for (int r = 0; r < N; r++) {
        sums[r] = -1;
        if (start[r] == start[r + 1])
            continue;
        int sum = 0;
#pragma acc loop vector reduction(+:sum)
        for (int k = start[r]; k < start[r + 1]; k++)
            sum += values[k];
        sums[r] = sum;
    }
    for (int r = 0; r < N; r++) {
        int length = start[r + 1] - start[r];
        CHECK_EQUAL(sums[r], length ? length * (start[r] + start[r + 1] - 1) / 2 : -1);
    }
    free(values);
}

/* With separate memory, the host never sees the bound.  */
static void bound_made_on_the_device(void)
{
    int bound[1] = {0}, a[N] = {0};
#pragma acc data create(bound) copy(a)
    {
#pragma acc serial
        bound[0] = 13;
#pragma acc parallel loop
        for (int i = 0; i < bound[0]; i++)
            a[i] = 1;
    }
    CHECK_EACH(i, N, a[i], i < 13);
}

int main(void)
{
    triangle();
    compressed_rows();
    bound_made_on_the_device();
}
