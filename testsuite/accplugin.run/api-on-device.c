/* acc_on_device tells where the code that calls it runs.  */

#include <openacc.h>

#include "support/check.h"

int main(void)
{
    acc_device_t type = acc_get_device_type();
    int on_host, off_host, on_current;
#pragma acc serial copyout(on_host, off_host, on_current)
    {
        on_host = acc_on_device(acc_device_host);
        off_host = acc_on_device(acc_device_not_host);
        on_current = acc_on_device(type);
    }
    CHECK_EQUAL(!!on_host, type == acc_device_host);
    CHECK_EQUAL(!!off_host, type != acc_device_host);
    CHECK(on_current);
    CHECK(acc_on_device(acc_device_host) && !acc_on_device(acc_device_not_host));
}
