/* A seq loop, or a loop with no directive, runs its iterations in order.  */

#include "support/check.h"

enum { ROWS = 6, N = 50 };

int main(void)
{
    int prefix[N] = {0};
#pragma acc parallel loop seq num_gangs(1)
    for (int i = 1; i < N; i++)
        prefix[i] = prefix[i - 1] + i;
    CHECK_EACH(i, N, prefix[i], i * (i + 1) / 2);

    int rows[ROWS][N], found[ROWS];
#pragma acc parallel loop copyout(rows, found)
    for (int r = 0; r < ROWS; r++) {
        rows[r][0] = r;
#pragma acc loop seq
        for (int i = 1; i < N; i++)
            rows[r][i] = rows[r][i - 1] + 2;
        int i = 0;
        for (; i < N; i++)
            if (rows[r][i] >= 20)
                break;
        found[r] = i;
    }
    for (int r = 0; r < ROWS; r++)
        CHECK_EACH(i, N, rows[r][i], r + 2 * i);
    CHECK_EACH(r, ROWS, found[r], (21 - r) / 2);
}
