/* { dg-shouldfail "a region follows a pointer to data that was mapped only earlier" } */
/* { dg-require separate-memory } */
/* { dg-output {error-absent-behind-pointer\.c:100: .*cursor.* is not present} } */

#include "support/check.h"

static void clear(int *cursor)
{
#line 100
#pragma acc parallel loop
    for (int i = 0; i < 8; i++)
        cursor[7 * i % 8] = 0;
}

int main(void)
{
    int *a = sequence(8, 1, 1);
#pragma acc data copy(a[0:8])
    clear(a);
    CHECK_EQUAL(a[7], 0);
    clear(a);
    free(a);
}
