/* A data construct can be queued, and a wait can name its device.  */

#include <openacc.h>

#include "support/check.h"

enum { N = 24 };

int main(void)
{
    int a[N], b[N], c[N], device = acc_get_device_num(acc_get_device_type());
    for (int i = 0; i < N; i++)
        a[i] = i;
#pragma acc data copy(a) async(1)
    {
#pragma acc parallel loop async(1)
        for (int i = 0; i < N; i++)
            a[i] *= 2;
    }
#pragma acc data copyin(readonly : a) copyout(b) wait(queues : 1) async(2)
    {
#pragma acc parallel loop async(2)
        for (int i = 0; i < N; i++)
            b[i] = a[i] + 1;
    }
#pragma acc wait(devnum:device : 2) async(3)
#pragma acc parallel loop copyin(b) copyout(c) wait(devnum:device:queues : 1, 3) async(4)
    for (int i = 0; i < N; i++)
        c[i] = b[N - 1 - i];
#pragma acc wait(devnum:device:queues : 4) if (device >= 0)
    CHECK(acc_async_test(4));
    CHECK_EACH(i, N, c[i], 2 * (N - 1 - i) + 1);
}
