/* One five-point Jacobi sweep of a 2048 x 2048 grid, with the largest change as a max reduction.  */

#include "bench.h"

__attribute__((noipa)) static double sweep(int n, const double *u, double *next)
{
    double change = 0;
#pragma acc parallel loop present(u[0:n * n], next[0:n * n]) reduction(max:change)
#pragma omp parallel for reduction(max:change)
    for (int i = 1; i < n - 1; i++) {
#pragma acc loop reduction(max:change)
#pragma omp simd reduction(max:change)
        for (int j = 1; j < n - 1; j++) {
            next[i * n + j] = 0.25 * (u[(i - 1) * n + j] + u[(i + 1) * n + j] + u[i * n + j - 1] +
                                      u[i * n + j + 1]);
            change = fmax(change, fabs(next[i * n + j] - u[i * n + j]));
        }
    }
    return change;
}

int main(void)
{
    int n = 2048, cells = n * n;
    double *u = bench_random_array(cells), *next = bench_allocate(cells, sizeof *next), got = 0;

#pragma acc data copyin(u[0:cells]) copy(next[0:cells])
    BENCH_REPEAT
        got = sweep(n, u, next);

    double want = 0;
    for (int i = 1; i < n - 1; i++)
        for (int at = i * n + 1; at < (i + 1) * n - 1; at++) {
            double mean = (u[at - n] + u[at + n] + u[at - 1] + u[at + 1]) / 4;
            bench_check("a cell", next[at], mean);
            want = fmax(want, fabs(mean - u[at]));
        }
    bench_check("the largest change", got, want);
    free(u), free(next);
}
