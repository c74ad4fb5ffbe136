/* Directives that only the host can carry out.  */

void f(int n, double *a)
{
#pragma acc parallel
    {
#pragma acc update device(a[0:n]) /* { dg-error "'update' inside a compute construct" } */
#pragma acc data copy(a[0:n]) /* { dg-error "'data' inside a compute construct" } */
        a[0] = 1;
#pragma acc serial /* { dg-message "unimplemented: 'serial' inside a compute construct" } */
        a[1] = 1;
    }
}
