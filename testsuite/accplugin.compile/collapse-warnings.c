/* A nest that cannot be one loop says so, and keeps its inner loop sequential.  */

void f(int n, double *a)
{
#pragma acc parallel loop collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++) /* { dg-warning "inner bounds depend on the outer loop" } */
            a[i * n + j] = 0;
#pragma acc parallel loop collapse(2)
    for (int i = 0; i < n; i++) {
        a[i * n] = 0;
        for (int j = 1; j < n; j++) /* { dg-warning "other code between them" } */
            a[i * n + j] = 1;
    }
}
