/* A banded sparse matrix in compressed rows times a vector: short inner loops of uneven length,
   and indirect loads.  It has 256K rows of 8 to 56 entries.

   The inner loop has no "omp simd": forcing gathers can be slower than scalar code, and -Ofast
   vectorises it anyway.  */

#include "bench.h"

enum { SHORTEST = 8, LONGEST = 56, BAND = 4096 };

__attribute__((noipa)) static void multiply(int rows, const int *start, const int *column,
                                            const double *value, const double *x, double *y)
{
#pragma acc parallel loop present(start[0:rows + 1], x[0:rows], y[0:rows]) present(column[0:start[rows]], value[0:start[rows]])
#pragma omp parallel for
    for (int r = 0; r < rows; r++) {
        double sum = 0;
#pragma acc loop reduction(+:sum)
        for (int k = start[r]; k < start[r + 1]; k++)
            sum += value[k] * x[column[k]];
        y[r] = sum;
    }
}

int main(void)
{
    int rows = 256 << 10;
    int *start = bench_allocate(rows + 1, sizeof *start);
    for (int r = 0; r < rows; r++)
        start[r + 1] = start[r] + SHORTEST + (int)(bench_random() * (LONGEST - SHORTEST + 1));

    int entries = start[rows], *column = bench_allocate(entries, sizeof *column);
    for (int r = 0; r < rows; r++) {
        int length = start[r + 1] - start[r];
        for (int k = 0; k < length; k++)
            column[start[r] + k] = (r + (int)((k + bench_random()) * BAND / length)) % rows;
    }
    double *value = bench_random_array(entries), *x = bench_random_array(rows);
    double *y = bench_allocate(rows, sizeof *y);

#pragma acc data copyin(start[0:rows + 1], column[0:entries], value[0:entries], x[0:rows])         \
                                                                  copyout(y[0:rows])
    BENCH_REPEAT
        multiply(rows, start, column, value, x, y);

    for (int r = 0; r < rows; r++) {
        double want = 0;
        for (int k = start[r]; k < start[r + 1]; k++)
            want += value[k] * x[column[k]];
        bench_check("an element", y[r], want);
    }
    free(start), free(column), free(value), free(x), free(y);
}
