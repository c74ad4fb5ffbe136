/* The dot product of 8M doubles: a sum reduction at memory bandwidth.  */

#include "bench.h"

__attribute__((noipa)) static double dot(int n, const double *a, const double *b)
{
    double sum = 0;
#pragma acc parallel loop present(a[0:n], b[0:n]) reduction(+:sum)
#pragma omp parallel for simd reduction(+:sum)
    for (int i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

int main(void)
{
    int n = 8 << 20;
    double *a = bench_random_array(n), *b = bench_random_array(n), got = 0;

#pragma acc data copyin(a[0:n], b[0:n])
    BENCH_REPEAT
        got = dot(n, a, b);

    double want = 0;
    for (int i = 0; i < n; i++)
        want += a[i] * b[i];
    bench_check("the product", got, want);
    free(a), free(b);
}
