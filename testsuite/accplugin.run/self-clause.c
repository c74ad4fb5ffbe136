/* A true self clause runs the region in the calling thread, and a false if clause overrules it.  */
/* { dg-launches also-on-host } */

#include <openacc.h>

#include "support/check.h"

static int is_on_host(int wants_self, int is_enabled)
{
    int on_host[1] = {-1};
#pragma acc parallel num_gangs(1) self(wants_self) if (is_enabled)
    on_host[0] = !!acc_on_device(acc_device_host);
    return on_host[0];
}

int main(void)
{
    CHECK_EQUAL(is_on_host(0, 1), acc_get_device_type() == acc_device_host);
    CHECK(is_on_host(1, 1) && is_on_host(0, 0) && is_on_host(1, 0));

    int a[5] = {0}, sum = 0;
#pragma acc data copyin(a)
    {
#pragma acc kernels self
        for (int i = 0; i < 5; i++)
            a[i] = i;
#pragma acc serial loop self reduction(+ : sum)
        for (int i = 0; i < 5; i++)
            sum += a[i];
    }
    CHECK_EACH(i, 5, a[i], i);
    CHECK_EQUAL(sum, 10);
}
