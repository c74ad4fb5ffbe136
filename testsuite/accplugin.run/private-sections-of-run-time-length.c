/* Each gang, worker or lane gets its own copy of a section whose length is not a constant.  */

#include "support/check.h"

enum { ROWS = 7, COLUMNS = 5 };

static void per_gang(int first, int n)
{
    int *work = sequence(first + n, -1, 0), out[ROWS];
#pragma acc parallel loop gang vector_length(8) private(work [first:n]) copyout(out)
    for (int r = 0; r < ROWS; r++) {
#pragma acc loop vector
        for (int k = 0; k < n; k++)
            work[first + k] = r * k;
        int sum = 0;
#pragma acc loop vector reduction(+ : sum)
        for (int k = 0; k < n; k++)
            sum += work[first + n - 1 - k];
        out[r] = sum;
    }
    CHECK_EACH(r, ROWS, out[r], r * n * (n - 1) / 2);
    CHECK_EACH(k, first + n, work[k], -1);
    free(work);
}

static void per_worker_and_lane(int n)
{
    int shared[n], *own = NULL, out[ROWS][COLUMNS];
#pragma acc parallel loop gang worker num_workers(2) vector_length(4) private(shared) copyout(out)
    for (int r = 0; r < ROWS; r++) {
#pragma acc loop vector
        for (int k = 0; k < n; k++)
            shared[k] = r + k;
#pragma acc loop vector private(own [0:2 * n])
        for (int c = 0; c < COLUMNS; c++) {
            for (int k = 0; k < 2 * n; k++)
                own[k] = shared[k / 2] * c;
            out[r][c] = own[2 * n - 1] + own[0];
        }
    }
    CHECK_EACH(k, ROWS * COLUMNS, out[k / COLUMNS][k % COLUMNS],
               (2 * (k / COLUMNS) + n - 1) * (k % COLUMNS));
}

static void initialised(int first, int n)
{
    int *start = sequence(first + n, 0, 1), out[ROWS];
#pragma acc parallel num_gangs(3) vector_length(8) firstprivate(start[first:n]) copyout(out)
    {
#pragma acc loop vector
        for (int k = first; k < first + n; k++)
            start[k] += 100;
#pragma acc loop gang
        for (int r = 0; r < ROWS; r++)
            out[r] = start[first + r % n];
    }
    CHECK_EACH(r, ROWS, out[r], 100 + first + r % n);
    CHECK_EACH(k, first + n, start[k], k);
    free(start);
}

int main(void)
{
    per_gang(0, 1);
    per_gang(4, 35);
    per_worker_and_lane(opaque(6));
    initialised(2, 5);
    initialised(0, 40);
}
