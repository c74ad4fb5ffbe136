/* The data routines do what the directives do, on the same reference counts.  */
/* { dg-require separate-memory } */

#include <openacc.h>

#include "support/check.h"

enum { N = 16 };

static int a[N];

static void add_on_device(int amount)
{
#pragma acc parallel loop present(a)
    for (int i = 0; i < N; i++)
        a[i] += amount;
}

static void addresses(void)
{
    CHECK(!acc_deviceptr(a));
    int *device = acc_copyin(a, sizeof a);
    CHECK(device && device != a);
    CHECK(acc_deviceptr(a + 3) == device + 3 && acc_hostptr(device + 3) == a + 3);
    CHECK(acc_create(a + 1, sizeof *a) == device + 1);
    CHECK(acc_is_present(a + 1, sizeof a - sizeof *a) && !acc_is_present(a + 1, sizeof a));
    acc_delete_finalize(a, sizeof a);
    CHECK(!acc_is_present(a, sizeof a) && !acc_deviceptr(a));
}

static void transfers(void)
{
    acc_copyin(a, sizeof a);
#pragma acc enter data copyin(a)
    a[2] = a[3] = 50;
    acc_update_device(a + 2, sizeof *a);
    add_on_device(1);
    acc_update_self(a + 1, 3 * sizeof *a);
    CHECK(a[0] == 0 && a[1] == 1 && a[2] == 51 && a[3] == 1 && a[4] == 0);
    acc_copyout(a, sizeof a);
    CHECK_EQUAL(a[0], 0);
    acc_copyout(a, sizeof a);
    CHECK_EQUAL(a[0], 1);
}

static void on_a_queue(void)
{
    a[0] = 10;
    acc_create_async(a, sizeof a, 4);
    acc_update_device_async(a, sizeof a, 4);
#pragma acc serial present(a) async(4)
    a[1] = a[0] + 1;
    acc_copyout_async(a, sizeof a, 4);
    acc_wait(4);
    CHECK(a[1] == 11 && !acc_is_present(a, sizeof a));
}

int main(void)
{
    addresses();
    transfers();
    on_a_queue();
}
