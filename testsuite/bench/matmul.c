/* The product of two 1024 x 1024 matrices, as the plain triple loop: reuse of data in caches and
   registers.  Its peer is this program with BENCH_OPENBLAS defined.  */

#include "bench.h"

#ifdef BENCH_OPENBLAS
#include <cblas.h>
#endif

__attribute__((noipa)) static void multiply(int n, const double *a, const double *b, double *c)
{
#ifdef BENCH_OPENBLAS
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, b, n, 0, c, n);
#else
#pragma acc kernels
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
#endif
}

static double *times_vector(int n, const double *matrix, const double *vector)
{
    double *product = bench_allocate(n, sizeof *product);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            product[i] += matrix[i * n + j] * vector[j];
    return product;
}

int main(void)
{
    int n = 1024, cells = n * n;
    double *a = bench_random_array(cells), *b = bench_random_array(cells);
    double *c = bench_allocate(cells, sizeof *c);

#pragma acc data copyin(a[0:cells], b[0:cells]) copyout(c[0:cells])
    BENCH_REPEAT
        multiply(n, a, b, c);

    /* c x = a (b x) for a random x involves every element, and takes no second product.  */
    double *x = bench_random_array(n), *bx = times_vector(n, b, x);
    double *got = times_vector(n, c, x), *want = times_vector(n, a, bx);
    for (int i = 0; i < n; i++)
        bench_check("a row's weighted sum", got[i], want[i]);
    free(a), free(b), free(c), free(x), free(bx), free(got), free(want);
}
