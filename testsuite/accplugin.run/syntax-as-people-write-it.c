/* What NVIDIA's compiler accepts beyond the specification keeps its meaning here.  */

#include "support/check.h"

enum { ROWS = 4, N = 13 };

#pragma acc routine
static int twice(int x)
{
    return 2 * x;
}

int main(void)
{
    int a[N], grid[ROWS][N] = {{0}}, n = opaque(N);
    for (int i = 0; i < N; i++)
        a[i] = i;
#pragma acc parallel loop copyin(a), /* and back */ copyout(a[0:n])
    for (int i = 0; i != n; i++)
        a[i] = twice(a[i]);
    CHECK_EACH(i, N, a[i], 2 * i);

#pragma acc parallel loop gang(3) present_or_copy(grid) pcopyin(a) /* { dg-warning "num_gangs" } */
    for (int r = ROWS - 1; r != -1; r--)
#pragma acc loop vector(8) /* { dg-warning "vector_length" } */
        for (int *p = a; p != a + n; p++)
            grid[r][p - a] += *p + r;

#pragma acc parallel loop gang vector
    for (int r = 0; r < ROWS; r++)
#pragma acc loop gang vector /* { dg-warning "cannot be inside" } */
        for (int i = 0; i < n; i++)
            grid[r][i]++;
    CHECK_EACH(k, ROWS * N, grid[k / N][k % N], 2 * (k % N) + k / N + 1);

    int scratch[N], sum = 0;
#pragma acc parallel loop local(scratch) reduction(+ : sum)
    for (int i = 0; i < n; i++) {
        scratch[i] = i;
        sum += scratch[i];
    }
    CHECK_EQUAL(sum, N * (N - 1) / 2);
}
