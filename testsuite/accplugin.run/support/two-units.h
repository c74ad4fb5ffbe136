/* A whole test, with second-unit.c: two files that use the same static names each get their own.  */

#include "check.h"

enum { N = 20 };

void transform_in_second_unit(int *a, int n);

#pragma acc routine seq
__attribute__((noinline)) static int step(int x)
{
    return x + 1;
}

static void transform(int *a, int n)
{
#pragma acc parallel loop present(a[0:n])
    for (int i = 0; i < n; i++)
        a[i] = step(a[i]);
}

int main(void)
{
    int *a = sequence(N, 0, 1);
#pragma acc data copy(a[0:N])
    {
        transform(a, N);
        transform_in_second_unit(a, N);
        transform(a, N);
    }
    CHECK_EACH(i, N, a[i], 10 * (i + 1) + 1);
    free(a);
}
