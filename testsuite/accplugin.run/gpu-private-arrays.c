/* Each lane keeps its own values in private arrays that are interleaved, and in those beside them that
   cannot be.  */

#include "support/check.h"

struct mixed {
    char tag;
    double values[600];
};

#pragma acc routine seq
static int in_routine(int seed)
{
    short large[2100];
    for (int k = 0; k < 2100; k += 300)
        large[k] = (short)(seed + k);
    return large[seed % 7 * 300];
}

static void check_shape(int gangs, int workers, int lanes, int levels)
{
    enum { ROWS = 3, COLUMNS = 13 };
    long got[ROWS * COLUMNS];
#pragma acc parallel loop gang worker num_gangs(gangs) num_workers(workers) vector_length(lanes)   \
    copyout(got)
    for (int row = 0; row < ROWS; row++)
#pragma acc loop vector
        for (int i = row * COLUMNS; i < (row + 1) * COLUMNS; i++) {
            double column[levels];
            char flags[levels];
            int large[1100];
            struct mixed mixed;
            for (int k = 0; k < levels; k++)
                column[k] = 100 * i + k, flags[k] = (char)(i + k);
            for (int k = 0; k < 1100; k += 100)
                large[k] = i * k;
            for (int k = 0; k < 3; k++)
                mixed.values[k] = i + k;
            mixed.tag = (char)i;
            got[i] = (long)column[i % levels] + flags[i / 2 % levels] + large[i % 11 * 100] +
                     (long)mixed.values[i % 3] + mixed.tag + in_routine(i);
        }
    CHECK_EACH(i, ROWS * COLUMNS, got[i],
               100 * i + i % levels + i + i / 2 % levels + i * (i % 11 * 100) + i + i % 3 + i + i +
                   i % 7 * 300);
}

int main(void)
{
    check_shape(1, 1, 1, opaque(4));
    check_shape(2, 2, 5, opaque(7));
    check_shape(1, 3, 8, opaque(1));
}
