/* Under default(none), each variable from outside needs a visible clause.  */

void f(int n, double *a, double x)
{
    const int two = 2;
    int i;
#pragma acc data copy(a[0:n])
#pragma acc parallel loop default(none) firstprivate(n) /* { dg-message "clause is here" } */
    for (i = 0; i < n; i++)
        a[i] = two * x; /* { dg-error "'x' needs a data clause" } */
}
