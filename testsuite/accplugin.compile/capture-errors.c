/* Variables that a region cannot reach.  */
/* { dg-options "-fopenmp" } */

void nested(int *a)
{
    int first(void)
    {
        return a[0];
    }
#pragma acc serial
    a[0] = 1; /* { dg-message "unimplemented: .* shared with a nested function" } */
    first();
}

void in_threads(int n)
{
    double w[n];
#pragma omp parallel
#pragma acc serial /* { dg-message "unimplemented: an implicit copy of 'w'" } */
    w[0] = 1;
}

void others(long double *x)
{
#pragma acc serial copy(x[0:1])
    {
        static int calls; /* { dg-error "static variable 'calls' cannot be declared" } */
        x[0] = calls++;
    }
}
