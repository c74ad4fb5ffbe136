/* no_create uses data that is present, and maps nothing otherwise.  */
/* { dg-require separate-memory } */

#include <openacc.h>

#include "support/check.h"

int main(void)
{
    int there[2] = {1, 2}, absent[2] = {3, 4}, seen = 0, use_absent = opaque(0);
#pragma acc data copyin(there)
#pragma acc data no_create(there, absent)
    {
        CHECK(!acc_is_present(absent, sizeof absent));
        there[1] = -1;
#pragma acc serial no_create(there, absent) copyout(seen)
        seen = use_absent ? absent[1] : there[1];
    }
    CHECK_EQUAL(seen, 2);
    CHECK(!acc_is_present(there, sizeof there));
}
