/* update copies exactly the section named, in the direction named.  */
/* { dg-require separate-memory } */

#include "support/check.h"

enum { N = 20 };

int main(void)
{
    int *a = sequence(N, 0, 1), scalar = 1, absent[2] = {5, 6};
#pragma acc enter data copyin(a[0:N], scalar)

    for (int i = 0; i < N; i++)
        a[i] = 100;
    scalar = 1000;
#pragma acc update device(a[5:5], scalar)
#pragma acc update device(a[0:N]) if (opaque(0))
#pragma acc parallel loop present(a[0:N], scalar)
    for (int i = 0; i < N; i++)
        a[i] += scalar;

#pragma acc update self(a[8:4])
    CHECK_EACH(i, N, a[i], i == 8 || i == 9 ? 1100 : i == 10 || i == 11 ? 1000 + i : 100);
#pragma acc update host(a[0:N]) if (opaque(1))
    CHECK_EACH(i, N, a[i], i >= 5 && i < 10 ? 1100 : 1000 + i);

    a[0] = 0;
#pragma acc update self(absent, a[0:1]) if_present
    CHECK(absent[0] == 5 && a[0] == 1000);

#pragma acc exit data delete (a [0:N], scalar)
    free(a);
}
