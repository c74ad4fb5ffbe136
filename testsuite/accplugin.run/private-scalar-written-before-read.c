/* A scalar that each iteration writes before reading is private to the iteration with no clause,
   as in code that declares all its variables at the top.  */

#include "support/check.h"

enum { ROWS = 7, N = 45 };

int main(void)
{
    int i, j, k, t, sum, out[ROWS][N];

#pragma acc parallel loop copyout(out[0:1])
    for (i = 0; i < N; i++) {
        if (i % 2)
            t = i;
        else
            t = -i;
        sum = 0;
        for (k = 0; k < 4; k++)
            sum += t;
        out[0][i] = sum;
    }
    CHECK_EACH(c, N, out[0][c], c % 2 ? 4 * c : -4 * c);

#pragma acc parallel loop gang copyout(out)
    for (i = 0; i < ROWS; i++) {
#pragma acc loop vector
        for (j = 0; j < N; j++) {
            t = i + j;
            sum = 0;
            for (k = 0; k < j; k++)
                sum += t;
            out[i][j] = sum;
        }
    }
    for (int r = 0; r < ROWS; r++)
        CHECK_EACH(c, N, out[r][c], (r + c) * c);
}
