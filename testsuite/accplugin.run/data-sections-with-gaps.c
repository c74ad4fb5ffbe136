/* A section of a matrix moves only the elements that it names.  */
/* { dg-require separate-memory } */

#include "support/check.h"

static void copies_out_the_interior(int n)
{
    int a[n][n];
    for (int i = 0; i < n * n; i++)
        a[i / n][i % n] = 7;
#pragma acc parallel loop collapse(2) copyout(a[1:n - 2][1:n - 2])
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            a[i][j] = 1;
    CHECK_EACH(i, n * n, a[i / n][i % n], i < n || i >= n * n - n || (i + 1) % n < 2 ? 7 : 1);
}

static void updates_a_column_and_a_slab(void)
{
    int a[3][4][5] = {0}, *flat = (int *)a;
#pragma acc data create(a)
    {
#pragma acc parallel loop
        for (int i = 0; i < 60; i++)
            flat[i] = 1;
#pragma acc update self(a[0:3][0:4][2])
        CHECK_EACH(i, 60, flat[i], i % 5 == 2);
#pragma acc update self(a[1:2][1:2][0:5])
        CHECK_EACH(i, 60, flat[i], i % 5 == 2 || (i >= 20 && i % 20 >= 5 && i % 20 < 15));
    }
}

int main(void)
{
    copies_out_the_interior(6);
    updates_a_column_and_a_slab();
}
