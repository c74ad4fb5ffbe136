/* Queued work makes progress while the program only polls it.  */

#include <openacc.h>

#include "support/check.h"

enum { N = 50 };

int main(void)
{
    int a[N];
    CHECK(acc_async_test(9));
#pragma acc parallel loop copyout(a) async(9)
    for (int i = 0; i < N; i++)
        a[i] = i;
    while (!acc_async_test(9))
        continue;
    CHECK_EACH(i, N, a[i], i);
}
