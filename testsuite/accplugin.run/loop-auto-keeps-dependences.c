/* An auto loop with a dependence runs in order, whatever levels it names.  */

#include "support/check.h"

enum { ROWS = 6, N = 21 };

int main(void)
{
    int rows[ROWS][N], columns[N][ROWS] = {{0}}, sum = 7;
#pragma acc parallel loop gang copyout(rows)
    for (int r = 0; r < ROWS; r++) {
        rows[r][0] = r;
#pragma acc loop auto vector
        for (int i = 1; i < N; i++)
            rows[r][i] = rows[r][i - 1] + 3;
    }
    CHECK_EACH(k, ROWS * N, rows[k / N][k % N], k / N + 3 * (k % N));

#pragma acc parallel loop auto copy(columns)
    for (int i = 1; i < N; i++)
#pragma acc loop vector
        for (int r = 0; r < ROWS; r++)
            columns[i][r] = columns[i - 1][ROWS - 1 - r] + 1;
    CHECK_EACH(k, ROWS * N, columns[k / ROWS][k % ROWS], k / ROWS);

#pragma acc parallel loop auto reduction(+ : sum)
    for (int i = 0; i < N; i++)
        sum += i;
    CHECK_EQUAL(sum, 7 + N * (N - 1) / 2);
}
