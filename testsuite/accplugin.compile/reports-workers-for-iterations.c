/* A gang loop whose iterations a GPU gives to single workers says so.  */
/* { dg-options "-fopt-info-omp" } */

void short_rows(int n, double *a)
{
#pragma acc parallel loop present(a) firstprivate(n) /* { dg-optimized "runs as gang" } */
    /* { dg-optimized {each iteration gets a worker(?!,)} "" { target *-*-* } .-1 } */
    for (int i = 0; i < n; i++) {
        a[32 * i] = 0;
#pragma acc loop /* { dg-optimized "runs as vector" } */
        for (int j = 1; j < 32; j++)
            a[32 * i + j] = j;
    }
}

void sums(int n, const double *a, double *b)
{
#pragma acc parallel loop present(a, b) firstprivate(n) /* { dg-optimized "runs as gang" } */
    /* { dg-optimized "gets a worker, if there are enough" "" { target *-*-* } .-1 } */
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma acc loop reduction(+ : sum) /* { dg-optimized "runs as vector" } */
        for (int j = 0; j < n; j++)
            sum += a[i * n + j];
        b[i] = sum;
    }
}

void as_asked(int n, double *a)
{
#pragma acc parallel loop gang present(a) firstprivate(n) /* { dg-optimized "runs as gang" } */
    for (int i = 0; i < n; i++) {
        a[32 * i] = 0;
#pragma acc loop vector /* { dg-optimized "runs as vector" } */
        for (int j = 1; j < 32; j++)
            a[32 * i + j] = j;
    }
}
