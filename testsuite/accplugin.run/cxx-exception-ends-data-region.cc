// An exception that the host throws through a data construct leaves nothing mapped.
// { dg-require separate-memory }

#include <openacc.h>

#include "support/check.h"

static void fail_after_work(int *a, int n)
{
#pragma acc data copy(a[0:n])
    {
#pragma acc parallel loop
        for (int i = 0; i < n; i++)
            a[i] = i;
        CHECK(acc_is_present(a, sizeof *a));
        [n] { throw n; }();
    }
}

int main()
{
    int a[5] = {}, caught = 0;
    try {
        fail_after_work(a, 5);
    } catch (int n) {
        caught = n;
    }
    CHECK(caught == 5 && !acc_is_present(a, sizeof a));
    CHECK_EACH(i, 5, a[i], i);
}
