/* The C half of a Fortran program.  */

#include <openacc.h>

void add_to_present(int n, double *a, double amount)
{
#pragma acc parallel loop present(a[0:n])
    for (int i = 0; i < n; i++)
        a[i] += amount;
}

void negate_on_device(int n, double *a)
{
#pragma acc parallel loop deviceptr(a)
    for (int i = 0; i < n; i++)
        a[i] = -a[i];
}

void copy_out(int n, double *a)
{
    acc_copyout(a, n * sizeof *a);
}

#pragma acc routine seq
double cube(double x)
{
    return x * x * x;
}
