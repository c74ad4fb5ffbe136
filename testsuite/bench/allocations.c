/* A million allocations of 16 to 136 bytes, and their release.  accplugin's build has managed memory.  */

#include "bench.h"

enum { COUNT = 1000000, LINKED = 1000 };

__attribute__((noipa)) static void allocate_all(long **blocks)
{
    for (int i = 0; i < COUNT; i++) {
        blocks[i] = malloc(16 + 8 * (i % 16));
        *blocks[i] = i;
    }
}

__attribute__((noipa)) static void free_all(long **blocks)
{
    for (int i = 0; i < COUNT; i++)
        free(blocks[i]);
}

int main(void)
{
    long **blocks = bench_allocate(COUNT, sizeof *blocks), sum = 0;
    BENCH_REPEAT {
        allocate_all(blocks);
        free_all(blocks);
    }

    allocate_all(blocks);
#pragma acc parallel loop reduction(+:sum)
    for (int i = 0; i < LINKED; i++)
        sum += *blocks[i];
    bench_check("the sum", (double)sum, LINKED * (LINKED - 1.0) / 2);
    free_all(blocks);
    free(blocks);
}
