/* What a device cannot do of OpenMP is an error at its line.  */
/* { dg-additional-options "-fopenmp -fplugin-arg-accplugin-openmp" } */

#pragma omp requires reverse_offload /* { dg-message "no device here meets the requirement 'reverse_offload'" } */

void f(int *a, int n)
{
    int j = 0;
#pragma omp target enter data map(from : a[ : n]) /* { dg-error "'target enter data' cannot map with 'from'" } */
#pragma omp target update to(mapper(own) : a[ : n]) /* { dg-message "'mapper' on a 'target update'" } */
#pragma omp target simd linear(j) /* { dg-message "'linear' on a 'target simd'" } */
    for (int i = 0; i < n; i++)
        a[j] = i;
#pragma omp target map(a[ : n] /* { dg-error "expected a whole clause of 'target' at 'map'" } */
    a[0] = 0;
#pragma omp target
    {
#pragma omp task /* { dg-message "a device cannot run tasks" } */
        a[0] = 1;
    }
}
