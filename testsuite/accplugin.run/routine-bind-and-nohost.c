/* bind names the function that a device calls in place of the host's.  */

#include <openacc.h>

#include "support/check.h"

#pragma acc routine seq nohost
int tripled(int x)
{
    return 3 * x;
}

#pragma acc routine seq bind(tripled)
static int by_name(int x)
{
    return getenv("PATH") ? x : -x;
}

#pragma acc routine seq bind("tripled")
int by_string(int x);

int by_string(int x)
{
    return x;
}

static int indirectly(int x)
{
    return by_name(x) + 1;
}

int main(void)
{
    int factor = acc_get_device_type() == acc_device_host ? 1 : 3, out[6];
#pragma acc parallel loop copyout(out)
    for (int i = 0; i < 6; i++)
        out[i] = by_name(i) + by_string(10 * i) + indirectly(100 * i);
    CHECK_EACH(i, 6, out[i], 111 * i * factor + 1);
    CHECK_EQUAL(by_name(1) + by_string(1), 2);
}
