/* Each tiling is reported with its sizes, and each one that is not made with the reason.  */
/* { dg-additional-options "-fopt-info-omp-all" } */

void product(int n, const double *a, const double *b, double *c)
{
#pragma acc parallel loop tile(32, 16) deviceptr(a, b, c)
    /* { dg-optimized "tiled on a CPU: blocks of 252 x 256 x 128, with 6 x 1 vectors" "" { target *-*-* } .-1 } */
    /* { dg-optimized "tiled on a GPU: blocks of up to 16 x 32 x 16, with 2 x 2" "" { target *-*-* } .-2 } */
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
#pragma acc cache(a[i * n:n]) /* { dg-missed "'a' is not cached, because the nest is tiled" } */
            double sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
}

void guarded(int n, const double *a, const double *b, double *c)
{
#pragma acc parallel loop collapse(2) deviceptr(a, b, c) /* { dg-missed "loaded only under a condition" } */
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++)
                if (a[i * n + k])
                    sum += b[k * n + j];
            c[i * n + j] = sum;
        }
}

void overwritten(int n, const double *a, const double *b, double *c)
{
#pragma acc parallel loop deviceptr(a, b, c) /* { dg-missed "memory that the nest may change" } */
    for (int i = 0; i < n; i++) {
        double first = c[i * n];
#pragma acc loop
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum / first;
        }
    }
}

void chained(int n, const double *a, double *b, double *c)
{
#pragma acc parallel deviceptr(a, b, c)
    {
#pragma acc loop gang
        for (int i = 0; i < n; i++)
            b[i * n] = 0;
#pragma acc loop gang /* { dg-missed "not tiled on a GPU, because other loops may rely on which gang" } */
        /* { dg-optimized "nest tiled on a CPU" "" { target *-*-* } .-1 } */
        for (int i = 0; i < n; i++)
#pragma acc loop vector
            for (int j = 0; j < n; j++) {
                double sum = 0;
                for (int k = 0; k < n; k++)
                    sum += b[i * n + k] * a[k * n + j];
                c[i * n + j] = sum;
            }
    }
}

void stencil(int n, const float *a, const float *b, const int *place, float *c, float *d)
{
#pragma acc kernels loop tile(*, 4) deviceptr(a, c) /* { dg-optimized "loop tiled on a CPU: 4 x 64" } */
    /* { dg-optimized "loop tiled on a GPU: 4 x 32" "" { target *-*-* } .-1 } */
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) {
#pragma acc cache(a[0:1]) /* { dg-optimized "'a' cached on a GPU: 6 x 33 elements" } */
            c[i * (n + 2) + j] = a[(i - 1) * (n + 2) + j] + a[(i + 1) * (n + 2) + j + 1];
        }

#pragma acc parallel loop deviceptr(a, b, place, c, d)
    for (int i = 0; i < n; i++) {
#pragma acc cache(a[i]) /* { dg-missed "'a' is not cached, because no two iterations load the same" } */
#pragma acc cache(b[0:n]) /* { dg-missed "'b' is not cached, because its subscripts are not" } */
#pragma acc cache(c[i:2]) /* { dg-missed "'c' is not cached, because the iteration may write it" } */
        d[i] = a[i] + b[place[i]];
        d[i + n] = c[i] + c[i + 1];
    }
}

#pragma acc routine vector
void smooth(int n, const float *a, float *c)
{
#pragma acc loop vector
    for (int i = 0; i < n; i++) {
#pragma acc cache(a[i:2]) /* { dg-missed "a routine has no work-group memory" } */
        c[i] = a[i] + a[i + 1];
    }
}

/* { dg-optimized "implicit |loop runs as|checked at run time" "" { target *-*-* } 0 } */
