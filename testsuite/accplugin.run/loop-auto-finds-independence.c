/* An auto loop of a parallel construct is divided if it is independent, with a check of its own
   where pointers may overlap.  */
/* { dg-final { scan-file kir {loop gang vector} } } */
/* { dg-final { scan-file kir {loop vector[^\n]*reduction.. sum} } } */

#include "support/check.h"

enum { N = 24 };

static void add_one(int n, int *to, const int *from)
{
#pragma acc parallel loop auto present(to[0:n], from[0:n])
    for (int i = 0; i < n; i++)
        to[i] += from[i] + 1;
}

int main(void)
{
    int *a = sequence(2 * N, 0, 0), sums[4];
#pragma acc data copy(a[0:2 * N])
    {
        add_one(N, a + N, a);
        add_one(N - 1, a + 1, a);
#pragma acc parallel loop copyout(sums)
        for (int row = 0; row < 4; row++) {
            int sum = 0;
#pragma acc loop auto
            for (int j = 0; j < N / 2; j++)
                sum += a[row * N / 2 + j];
            sums[row] = sum;
        }
    }
    CHECK_EACH(i, 2 * N, a[i], i < N ? i : 1);
    CHECK(sums[0] == 66 && sums[1] == 210 && sums[2] == 12 && sums[3] == 12);
    free(a);
}
