/* A false condition runs a region on host data, and makes a data directive do nothing.  */
/* { dg-require separate-memory } */
/* { dg-launches also-on-host } */

#include <openacc.h>

#include "support/check.h"

enum { N = 10 };

static int a[N];

static int add(int amount, double condition)
{
    int sum = 0, unchanged = 1;
#pragma acc parallel loop present(a) reduction(+:sum) private(unchanged) if (condition)
    for (int i = 0; i < N; i++) {
        unchanged = amount;
        a[i] += unchanged;
        sum += a[i];
    }
    CHECK_EQUAL(unchanged, 1);
    return sum;
}

int main(void)
{
    int no = opaque(0);

#pragma acc enter data copyin(a) if (no)
#pragma acc data copy(a) if (no)
    {
        CHECK(!acc_is_present(a, sizeof a));
        CHECK_EQUAL(add(1, no), N);
        no = 1; /* the condition is not read again at the end */
    }
    no = opaque(0);

#pragma acc enter data copyin(a) if (!no)
    CHECK_EQUAL(add(10, 0.5), 11 * N);
    CHECK_EQUAL(add(100, 0), 101 * N);
#pragma acc serial if (0)
    a[0]++;
#pragma acc exit data copyout(a) if (no)
    CHECK(a[0] == 102 && a[1] == 101);
#pragma acc exit data copyout(a) if (1L << 32)
    CHECK_EACH(i, N, a[i], 11);
}
