/* Members that one directive maps can be used together, without the rest of their structure.  */
/* { dg-require separate-memory } */

#include <openacc.h>

#include "support/check.h"

struct grid {
    int before[8];
    int count, unused, *cells, scale;
    int after[8];
};

static void fill(struct grid *g)
{
#pragma acc parallel loop present(g->count, g->scale, g->cells[0 : 6])
    for (int i = 0; i < g->count; i++)
        g->cells[i] += g->scale * i;
}

int main(void)
{
    struct grid g = {.count = 6, .cells = sequence(6, 1, 0), .scale = 3};
#pragma acc enter data copyin(g.count, g.scale, g.cells[0 : 6])
    CHECK(!acc_is_present(g.after, sizeof g.after));
    fill(&g);
#pragma acc serial present(g.count, g.scale)
    g.scale = g.count;
#pragma acc exit data copyout(g.scale)
    CHECK_EQUAL(g.scale, 6);
    CHECK(!acc_is_present(&g.scale, sizeof g.scale) && acc_is_present(&g.count, sizeof g.count));
#pragma acc exit data copyout(g.cells[0 : 6]) delete (g.count)
    CHECK(!acc_is_present(&g.cells, sizeof g.cells));
    CHECK(!acc_is_present(&g.count, sizeof g.count));
    CHECK_EACH(i, 6, g.cells[i], 1 + 3 * i);

#pragma acc data copyin(g.count) copy(g.cells[0 : 6])
#pragma acc parallel loop
    for (int i = 0; i < g.count; i++)
        g.cells[i] = -g.cells[i];
    CHECK_EACH(i, 6, g.cells[i], -1 - 3 * i);

    int *rows[2] = {sequence(2, 5, 1), sequence(2, 7, 1)}, sum = 0;
#pragma acc enter data copyin(rows)
    for (int i = 0; i < 2; i++) {
        acc_copyin(rows[i], 2 * sizeof(int));
#pragma acc enter data attach(rows[i])
    }
#pragma acc serial present(rows) copy(sum)
    sum = rows[0][1] + rows[1][0];
    CHECK_EQUAL(sum, 13);
}
