/* Only the code that a device can reach has to be fit for one.  */

#include <openacc.h>
#include <stdio.h>

static void unused_by_regions(void)
{
    puts("host");
}

void f(int *a)
{
    unused_by_regions();
#pragma acc serial copy(a[0:1])
    {
        if (acc_on_device(acc_device_host))
            puts("host");
        a[0] = 1;
    }
}

/* { dg-final { scan-file-times cpu.cl {\nACC_SOLO_KERNEL\(f_line14} 1 } } */
/* { dg-final { scan-file-not cpu.cl {puts} } } */
