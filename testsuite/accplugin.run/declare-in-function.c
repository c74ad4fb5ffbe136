/* In a function, declare is a data region that lasts until the function is left, by any way.  */
/* { dg-require separate-memory } */

#include <openacc.h>

#include "support/check.h"

enum { N = 10 };

static int combine(int n, int *in, int *out, int *both, int *kept, int *raw, int leaves_early)
{
    int scratch[n], resident[N];
#pragma acc declare copyin(in[0:n]) copyout(out[0:n]) copy(both[0:n]) present(kept[0:n])
#pragma acc declare create(scratch) device_resident(resident) deviceptr(raw)
    CHECK(acc_is_present(scratch, sizeof scratch));
#pragma acc parallel loop
    for (int i = 0; i < n; i++) {
        scratch[i] = in[i] + kept[i];
        resident[i] = raw[i];
        in[i] = -1;
    }
#pragma acc parallel loop default(none) firstprivate(n)
    for (int i = 0; i < n; i++) {
        out[i] = scratch[n - 1 - i];
        both[i] += resident[i];
    }
    if (leaves_early)
        return both[1];
#pragma acc update self(both[1:1])
    return both[1];
}

static int count_calls(void)
{
    static int calls[1];
#pragma acc declare copy(calls)
#pragma acc serial
    calls[0]++;
    return calls[0];
}

int main(void)
{
    int *in = sequence(N, 0, 1), *kept = sequence(N, 100, 0), out[N], both[N] = {0};
    int *raw = acc_malloc(sizeof both);
    acc_memcpy_to_device(raw, in, sizeof both);
#pragma acc data copyin(kept[0:N])
    {
        CHECK_EQUAL(combine(N, in, out, both, kept, raw, 1), 0);
        CHECK_EQUAL(combine(N, in, out, both, kept, raw, 0), 2);
    }
    CHECK(!acc_is_present(out, sizeof out) && !acc_is_present(kept, sizeof out));
    CHECK_EACH(i, N, in[i], i);
    CHECK_EACH(i, N, out[i], 100 + N - 1 - i);
    CHECK_EACH(i, N, both[i], 2 * i);
    CHECK_EACH(i, 3, count_calls(), i);
    acc_free(raw);
    free(in);
    free(kept);
}
