/* When the heap is used up, a lane gets the blocks that other lanes have freed.  */
/* { dg-set-target-env-var ACCOFFLOAD_HEAP_SIZE 131072 } */

#include "support/check.h"

enum { BLOCKS = 24, BYTES = 4096 };

int main(void)
{
    char *blocks[BLOCKS];
    int got = 0;
#pragma acc data create(blocks)
    for (int round = 0; round < 3; round++) {
#pragma acc serial copy(got)
        for (int i = 0; i < BLOCKS; i++)
            got += (blocks[i] = malloc(BYTES)) != NULL;
#pragma acc parallel loop num_gangs(3) vector_length(4)
        for (int i = 0; i < BLOCKS; i++)
            free(blocks[i]);
    }
    CHECK_EQUAL(got, 3 * BLOCKS);
}
