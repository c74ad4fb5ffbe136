/* The other half of two-units.h.  */

#pragma acc routine seq
__attribute__((noinline)) static int step(int x)
{
    return 10 * x;
}

static void transform(int *a, int n)
{
#pragma acc parallel loop present(a[0:n])
    for (int i = 0; i < n; i++)
        a[i] = step(a[i]);
}

void transform_in_second_unit(int *a, int n)
{
    transform(a, n);
}
