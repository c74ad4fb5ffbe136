/* Each device has its own present table, queues and copy of a declared global.  */
/* { dg-require separate-memory } */
/* { dg-set-target-env-var POCL_DEVICES "pthread pthread" } */

#include <openacc.h>
#include <string.h>

#include "support/check.h"

enum { N = 10, MOST_DEVICES = 2 };

static int bias = 1000;
#pragma acc declare copyin(bias)

static int biased(int x)
{
    return bias + x;
}

int main(void)
{
    acc_device_t type = acc_get_device_type();
    int count = acc_get_num_devices(type) < MOST_DEVICES ? 1 : MOST_DEVICES, last = count - 1;
    if (strstr(acc_get_property_string(0, type, acc_property_name), "pthread"))
        CHECK_EQUAL(count, 2);

    int a[N], copies[MOST_DEVICES][N];
    for (int d = 0; d < count; d++) {
#pragma acc set device_num(d)
        CHECK(acc_get_device_num(type) == d && !acc_is_present(a, sizeof a));
#pragma acc enter data create(a, copies)
#pragma acc serial async(1)
        bias += 100 * (d + 1);
#pragma acc parallel loop async(1)
        for (int i = 0; i < N; i++)
            a[i] = biased(i);
    }
    for (int d = 0; d < count; d++) {
#pragma acc wait(devnum:d : 1)
        CHECK(acc_async_test_device(1, d));
        acc_memcpy_d2d(copies[d], a, sizeof a, 0, d);
    }
    acc_set_device_num(0, type);
#pragma acc exit data copyout(copies)
    for (int d = 0; d < count; d++)
        CHECK_EACH(i, N, copies[d][i], 1100 + 100 * d + i);

    if (last > 0) {
#pragma acc shutdown device_num(0)
    }
    acc_set_device_num(last, type);
#pragma acc exit data copyout(a)
    CHECK_EACH(i, N, a[i], 1100 + 100 * last + i);
}
