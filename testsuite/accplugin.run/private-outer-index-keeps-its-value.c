/* An inner loop that makes the outer index private still sees its value.  */

#include "support/check.h"

int main(void)
{
    int a[4][5], i, j;
#pragma acc parallel loop copyout(a)
    for (i = 0; i < 4; i++) {
#pragma acc loop private(i, j) /* { dg-warning "'i' is private but is only read" } */
        for (j = 0; j < 5; j++)
            a[i][j] = 10 * i + j;
    }
    CHECK_EACH(k, 20, a[k / 5][k % 5], k / 5 * 10 + k % 5);
}
