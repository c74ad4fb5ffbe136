/* Arrays, sections and elements are reduced element by element, at every level.  */

#include <complex.h>

#include "support/check.h"

enum { N = 90 };

static void across_gangs(void)
{
    int bins[4] = {1, 1, 1, 1}, wide[8] = {0}, *p = wide;
    double complex z = 1;
#pragma acc parallel loop reduction(+:bins, z) reduction(max:p[2:3])
    for (int i = 0; i < N; i++) {
        bins[i % 4]++;
        p[2 + i % 3] = i > p[2 + i % 3] ? i : p[2 + i % 3];
        z += i * I;
    }
    CHECK_EACH(i, 4, bins[i], 1 + (N + 3 - i) / 4);
    CHECK_EACH(i, 8, wide[i], i >= 2 && i < 5 ? N - 5 + i : 0);
    CHECK(z == 1 + N * (N - 1) * 0.5 * I);
}

static void within_a_gang(void)
{
    int out[6][2], rows[6] = {0}, pair[2];
#pragma acc parallel loop gang private(pair) copyout(out) copy(rows)
    for (int i = 0; i < 6; i++) {
        pair[0] = pair[1] = i;
#pragma acc loop worker reduction(+:pair)
        for (int j = 0; j < 5; j++)
#pragma acc loop vector
            for (int k = 0; k < 8; k++)
                pair[k % 2] += k;
        out[i][0] = pair[0];
        out[i][1] = pair[1];
#pragma acc loop vector reduction(+:rows[i / 2])
        for (int k = 0; k < 8; k++)
            rows[i / 2] += k;
    }
    CHECK_EACH(i, 12, out[i / 2][i % 2], i / 2 + 5 * (i % 2 ? 16 : 12));
    CHECK_EACH(i, 6, rows[i], i < 3 ? 56 : 0);
}

int main(void)
{
    across_gangs();
    within_a_gang();
}
