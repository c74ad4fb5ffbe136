/* Arrays whose dimensions are known at run time can be mapped and indexed.  */

#include "support/check.h"

#pragma acc routine seq
static double trace(int n, int m, double a[n][m])
{
    double sum = 0;
    for (int i = 0; i < n && i < m; i++)
        sum += a[i][i];
    return sum;
}

static void transpose(int n, int m, double in[n][m], double out[m][n])
{
#pragma acc parallel loop collapse(2) copyin(in[0:n][0:m]) copyout(out[0:m])
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            out[j][i] = in[i][j];
}

static void variables(int n, int m)
{
    double a[n][m], b[m][n], sum;
    unsigned long size;
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            a[i][j] = 100 * i + j;
    transpose(n, m, a, b);
    for (int j = 0; j < m; j++)
        CHECK_EACH(i, n, b[j][i], 100 * i + j);

#pragma acc serial copyin(b) copyout(sum, size)
    {
        sum = trace(m, n, b);
        size = sizeof b[0];
    }
    CHECK_EQUAL(sum, trace(n, m, a));
    CHECK_EQUAL(size, n * sizeof(double));
}

/* The type keeps the dimensions that it had when it was declared.  */
static void on_the_heap(int n, int m)
{
    int(*cube)[n][m] = calloc(3, sizeof *cube), columns = m;
    m = 1;
#pragma acc parallel loop collapse(3) copy(cube[1:2])
    for (int k = 1; k < 3; k++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < columns; j++)
                cube[k][i][j] = m + k * i * j;
    for (int k = 0; k < 3; k++)
        for (int i = 0; i < n; i++)
            CHECK_EACH(j, columns, cube[k][i][j], k ? 1 + k * i * j : 0);
    free(cube);
}

int main(void)
{
    variables(opaque(5), opaque(9));
    on_the_heap(opaque(4), opaque(7));
}
