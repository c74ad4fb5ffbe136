/* Each thread has its own copy of a private scalar, and the original keeps its value.  */

#include "support/check.h"

enum { ROWS = 6, N = 37 };

int main(void)
{
    int out[ROWS][N], per_gang = -1, per_worker = -2, per_lane = -3;
#pragma acc parallel loop gang num_workers(2) vector_length(8) private(per_gang) copyout(out)
    for (int r = 0; r < ROWS; r += 2) {
        per_gang = 1000 * r;
#pragma acc loop worker private(per_worker)
        for (int w = r; w < r + 2; w++) {
            per_worker = per_gang + 100 * w;
#pragma acc loop vector private(per_lane)
            for (int i = 0; i < N; i++) {
                per_lane = per_worker + i;
                out[w][i] = per_lane;
            }
        }
    }
    for (int w = 0; w < ROWS; w++)
        CHECK_EACH(i, N, out[w][i], 1000 * (w / 2 * 2) + 100 * w + i);
    CHECK(per_gang == -1 && per_worker == -2 && per_lane == -3);

#pragma acc parallel private(per_gang) copyout(out[0:1])
    {
        per_gang = 8;
#pragma acc loop
        for (int i = 0; i < N; i++)
            out[0][i] = per_gang;
    }
    CHECK_EACH(i, N, out[0][i], 8);
    CHECK_EQUAL(per_gang, -1);

    /* The loop's copy hides the gang's, which is intact afterwards.  */
#pragma acc parallel loop gang copyout(out)
    for (int r = 0; r < ROWS; r++) {
        int t = r;
#pragma acc loop vector private(t)
        for (int i = 1; i < N; i++) {
            t = -i;
            out[r][i] = t;
        }
        out[r][0] = t;
    }
    for (int r = 0; r < ROWS; r++)
        CHECK_EACH(i, N, out[r][i], i ? -i : r);
}
