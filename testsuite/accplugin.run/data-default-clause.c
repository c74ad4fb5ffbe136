/* default(none) accepts a region whose variables all have clauses, and default(present) uses
   arrays where they are.  */

#include "support/check.h"

enum { N = 20 };

int main(void)
{
    int a[N], b[N], n = opaque(N), scale = 3, sum = 0;

#pragma acc data copyout(a)
#pragma acc parallel loop default(none) firstprivate(n, scale) copyout(b) reduction(+:sum)
    for (int i = 0; i < n; i++) {
        int local = scale * i;
        a[i] = b[i] = local;
        sum += local;
    }
    CHECK_EACH(i, N, a[i] + b[i], 6 * i);
    CHECK_EQUAL(sum, 570);

#pragma acc enter data copyin(a)
#pragma acc parallel loop default(present) copy(b)
    for (int i = 0; i < n; i++)
        a[i] += b[i] + scale;
#pragma acc exit data copyout(a)
    CHECK_EACH(i, N, a[i], 6 * i + 3);
}
