/* Histograms are right with bins inside and beyond those that a gang counts by itself.  */

#include "support/check.h"

enum { COUNT = 4100 };

static void check_histogram(int gangs, int lanes, int first, int bins)
{
    int *keys = sequence(COUNT, 0, 7), *counts = sequence(first + bins, 5, 0),
        *wanted = sequence(first + bins, 5, 0), total = 0;
#pragma acc parallel num_gangs(gangs) vector_length(lanes) copyin(keys[0:COUNT])                   \
    copy(counts[first:bins]) reduction(+:total)
    for (int round = 1; round <= 2; round++)
#pragma acc loop gang vector reduction(+:total)
        for (int i = 0; i < COUNT; i++) {
#pragma acc atomic
            counts[first + keys[i] % bins] += round;
            if (i % 3) {
#pragma acc atomic
                counts[first + i % bins]--;
            }
            total++;
        }
    for (int i = 0; i < COUNT; i++) {
        wanted[first + keys[i] % bins] += 3;
        wanted[first + i % bins] -= i % 3 ? 2 : 0;
    }
    CHECK_EACH(i, first + bins, counts[i], wanted[i]);
    CHECK_EQUAL(total, 2 * COUNT);
    free(keys), free(counts), free(wanted);
}

int main(void)
{
    check_histogram(2, 32, 0, 10);
    check_histogram(1, 7, 4070, 60);
    check_histogram(9, 4, 3, 10);
}
