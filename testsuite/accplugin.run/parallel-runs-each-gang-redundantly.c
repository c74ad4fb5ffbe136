/* Code outside a gang loop runs once in each gang, however many lanes the gang has.  */

#include <openacc.h>

#include "support/check.h"

static void run(int asked)
{
    int gangs = acc_get_device_type() == acc_device_host ? 1 : asked;
    int reduced = 10, counted = 0, a[40];
#pragma acc parallel num_gangs(asked) vector_length(16) reduction(+:reduced) copy(counted)
    {
        reduced += 1;
#pragma acc atomic
        counted++;
#pragma acc loop gang vector
        for (int i = 0; i < 40; i++)
            a[i] = i;
    }
    CHECK_EQUAL(reduced, 10 + gangs);
    CHECK_EQUAL(counted, gangs);
    CHECK_EACH(i, 40, a[i], i);
}

int main(void)
{
    run(opaque(1));
    run(opaque(7));
}
