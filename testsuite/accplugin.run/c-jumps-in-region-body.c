/* Labels and jumps work when written in the region itself, beside partitioned loops.  */

#include "support/check.h"

enum { N = 30 };

static void into_a_sequential_loop(void)
{
    int out[N];
#pragma acc parallel loop copyout(out)
    for (int i = 0; i < N; i++) {
        int left = i, sum = 0;
        if (i % 2)
            goto middle;
        while (left > 0) {
            sum += 100;
            left--;
        middle:
            sum += 1;
            left--;
        }
        out[i] = sum;
    }
    CHECK_EACH(i, N, out[i], i / 2 * 101 + i % 2);
}

static void around_a_vector_loop(void)
{
    int a[4][N] = {{0}};
#pragma acc parallel loop gang vector_length(8)
    for (int r = 0; r < 4; r++) {
        if (r == 0)
            goto done;
    again:;
#pragma acc loop vector
        for (int i = 0; i < N; i++)
            a[r][i]++;
        if (a[r][N - 1] < r)
            goto again;
    done:
        a[r][0] += 100;
    }
    for (int r = 0; r < 4; r++)
        CHECK_EACH(i, N, a[r][i], r + (i == 0) * 100);
}

int main(void)
{
    into_a_sequential_loop();
    around_a_vector_loop();
}
