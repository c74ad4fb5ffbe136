/* The modifiers of OpenACC 3.4.  A captured copy is apart from the host's even on the multicore device.  */
/* { dg-require kernels } */

#include "support/check.h"

enum { N = 8 };

int main(void)
{
    int *a = sequence(N, 0, 1), hits = 0;
#pragma acc data copy(capture : a[ : N])
    {
        a[0] = 50;
#pragma acc parallel loop
        for (int i = 0; i < N; i++)
            a[i] += 1;
        CHECK(a[0] == 50 && a[1] == 1);
#pragma acc serial copy(alwaysout : a[ : 2])
        a[1] += 10;
        CHECK(a[0] == 1 && a[1] == 12 && a[2] == 2);
        a[2] = 30;
#pragma acc serial copy(alwaysin : a[2 : 1])
        a[2] += 1;
        CHECK_EQUAL(a[2], 30);
        a[3] = 40;
#pragma acc serial copy(always : a[3 : 1])
        a[3] += a[2];
        CHECK_EQUAL(a[3], 71);
        a[4] = 60;
#pragma acc enter data copyin(always, readonly : a[4 : 1])
#pragma acc exit data copyout(always : a[5 : 1])
        CHECK_EQUAL(a[5], 6);
    }
    CHECK(a[2] == 31 && a[4] == 60 && a[7] == 8);
#pragma acc parallel loop copy(hits)
    for (int i = 0; i < N; i++) {
#pragma acc atomic update if (i >= 0)
        hits++;
    }
    CHECK_EQUAL(hits, N);
    free(a);
}
