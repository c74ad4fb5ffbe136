/* Levels nest from gang to vector, and a reduction keeps its operator.  */

void f(int n, double *a)
{
#pragma acc parallel loop vector
    for (int i = 0; i < n; i++) {
#pragma acc loop worker /* { dg-warning "a worker loop cannot be inside a vector loop" } */
        for (int j = 0; j < n; j++)
            a[i * n + j] = 0;
    }
#pragma acc parallel loop gang
    for (int i = 0; i < n; i++) {
#pragma acc loop gang /* { dg-warning "a gang loop cannot be inside a gang loop" } */
        for (int j = 0; j < n; j++)
            a[i * n + j] = 0;
    }
}

double g(int n, const double *a)
{
    double s = 0;
#pragma acc parallel loop reduction(+ : s)
    for (int i = 0; i < n; i++) {
#pragma acc loop reduction(* : s) /* { dg-error "reduced with '.' here and with '.' outside" } */
        for (int j = 0; j < n; j++)
            s *= a[j];
    }
    return s;
}
