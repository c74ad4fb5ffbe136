/* { dg-options "-fopt-info-omp-missed -fplugin-arg-accplugin-budget=50" } */
/* { dg-final { scan-file-not kir {loop gang} } } */

void f(int n, double *a)
{
#pragma acc kernels present(a[0:2 * n])
    for (int i = 0; i < n; i++) /* { dg-missed "ran out of its budget" } */
        a[2 * i] = a[2 * i + 1];
}
