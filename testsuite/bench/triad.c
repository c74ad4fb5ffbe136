/* a = b + s c over 8M doubles: memory bandwidth.  */

#include "bench.h"

__attribute__((noipa)) static void triad(int n, double *a, const double *b, const double *c,
                                         double scale)
{
#pragma acc parallel loop present(a[0:n], b[0:n], c[0:n])
#pragma omp parallel for simd
    for (int i = 0; i < n; i++)
        a[i] = b[i] + scale * c[i];
}

int main(void)
{
    int n = 8 << 20;
    double *a = bench_allocate(n, sizeof *a);
    double *b = bench_random_array(n), *c = bench_random_array(n);

#pragma acc data copyout(a[0:n]) copyin(b[0:n], c[0:n])
    BENCH_REPEAT
        triad(n, a, b, c, 0.4);

    for (int i = 0; i < n; i++)
        bench_check("an element", a[i], b[i] + 0.4 * c[i]);
    free(a), free(b), free(c);
}
