/* Each data clause copies in its own directions and no other.  */
/* { dg-require separate-memory } */

#include <openacc.h>

#include "support/check.h"

enum { N = 16 };

int main(void)
{
    int *both = sequence(N, 0, 1), *in = sequence(N, 100, 1);
    int *out = sequence(N, -1, 0), *scratch = sequence(N, -2, 0);

#pragma acc data copy(both[0:N]) copyin(in[0:N]) copyout(out[0:N]) create(scratch[0:N])
    {
        both[0] = in[0] = 5555;
#pragma acc parallel loop present(both[0:N], in[0:N], out[0:N], scratch[0:N])
        for (int i = 0; i < N; i++) {
            scratch[i] = both[i] + in[i];
            out[i] = scratch[i];
            both[i] *= 2;
            in[i] = 0;
        }
        CHECK(both[1] == 1 && out[1] == -1);
        CHECK(acc_is_present(scratch, N * sizeof *scratch));
    }
    CHECK_EACH(i, N, both[i], 2 * i);
    CHECK_EACH(i, N, in[i], i ? 100 + i : 5555);
    CHECK_EACH(i, N, out[i], 100 + 2 * i);
    CHECK_EACH(i, N, scratch[i], -2);
    CHECK(!acc_is_present(both, sizeof *both) && !acc_is_present(scratch, sizeof *scratch));

    /* Data that is already present is not copied again, in either direction.  */
#pragma acc data copyin(both[0:N])
    {
        both[3] = -1;
        int seen = 0;
#pragma acc serial copy(both[0:N], seen)
        {
            seen = both[3];
            both[4] = -1;
        }
        CHECK(seen == 6 && both[3] == -1 && both[4] == 8);
    }

    free(both), free(in), free(out), free(scratch);
}
