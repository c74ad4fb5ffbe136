/* Workers that have different numbers of rows, of different lengths, each get their own sums.  */

#include "support/check.h"

enum { BLOCKS = 5, ROWS = 11 };

static void run(int workers, int lanes)
{
    int sums[BLOCKS][ROWS] = {{0}}, totals[BLOCKS];
#pragma acc parallel loop gang num_gangs(2) num_workers(workers) vector_length(lanes)
    for (int b = 0; b < BLOCKS; b++) {
        int total = b;
#pragma acc loop worker reduction(+:total)
        for (int r = 0; r < 1 + 2 * b; r++) {
            int sum = 1000;
#pragma acc loop vector reduction(+:sum)
            for (int c = 0; c < r * 9; c++)
                sum += c + b;
            sums[b][r] = sum;
            total += sum;
        }
        totals[b] = total;
    }

    for (int b = 0; b < BLOCKS; b++) {
        int total = b;
        for (int r = 0; r < ROWS; r++) {
            int n = r * 9, want = r < 1 + 2 * b ? 1000 + n * (n - 1) / 2 + n * b : 0;
            CHECK_EQUAL(sums[b][r], want);
            total += want;
        }
        CHECK_EQUAL(totals[b], total);
    }
}

/* Some workers skip the vector loop, and the rest repeat it a different number of times.  */
static void under_divergent_control(void)
{
    int out[ROWS];
#pragma acc parallel loop worker num_gangs(1) num_workers(4) vector_length(8) copyout(out)
    for (int r = 0; r < ROWS; r++) {
        int sum = 0;
        if (r % 3 != 0)
            for (int pass = 0; pass < r; pass++) {
#pragma acc loop vector reduction(+:sum)
                for (int c = 0; c < 20; c++)
                    sum += c;
            }
        out[r] = sum;
    }
    CHECK_EACH(r, ROWS, out[r], r % 3 != 0 ? 190 * r : 0);
}

int main(void)
{
    run(1, 32);
    run(4, 8);
    run(3, 5);
    under_divergent_control();
}
