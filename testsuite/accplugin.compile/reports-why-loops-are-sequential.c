/* { dg-options "-fopt-info-omp-missed" } */

#pragma acc routine seq
void elsewhere(double *);

void f(int n, double *a, double *b, double **rows, const int *where)
{
    double s = 0;
#pragma acc kernels present(a[0:n], b[0:n], rows[0:n], where[0:n])
    {
        /* { dg-missed "writes an element of 'a' that the one 3 later reads" "" { target *-*-* } .+1 } */
        for (int i = 3; i < n; i++)
            a[i] = a[i - 3]; /* { dg-missed "'a' is written here" } */
        /* { dg-missed "reads an element of 'b' that the next one overwrites" "" { target *-*-* } .+1 } */
        for (int i = 1; i < n; i++)
            b[i - 1] = b[i]; /* { dg-missed "'b' is written here" } */
        for (int i = 0; i < n; i++) /* { dg-missed "'s' carries a value" } */
            a[i] = s = s / 2 + b[i]; /* { dg-missed "'s' is assigned here" } */
        for (int i = 0; i < n; i++) /* { dg-missed "a subscript of 'a' is not affine" } */
            a[where[i]] += 1;       /* { dg-missed "'a' is written here" } */
        for (int i = 0; i < n; i++) /* { dg-missed "through a pointer that changes" } */
            rows[i][0] = 1;         /* { dg-missed "'rows' points to is written here" } */
        for (int i = 0; i < n; i++) /* { dg-missed "it may end early" } */
            elsewhere(&a[i]);
        for (int i = 0; i < n; i++) /* { dg-missed "calls a function that uses memory" } */
            __builtin_memmove(a, b, i); /* { dg-missed "the call is here" } */
        for (int i = 0; a[i] > 0; i++) /* { dg-missed "its trip count is not known" } */
            b[i] = 0;
#pragma acc loop seq
        for (int i = 0; i < n; i++)
            b[i] = 0;
    }
}
