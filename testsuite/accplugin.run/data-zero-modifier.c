/* The zero modifier clears new device memory, and leaves present data alone.  */
/* { dg-require separate-memory } */

#include "support/check.h"

enum { N = 33 };

int main(void)
{
    int *a = sequence(N, 9, 1), *b = sequence(N, 9, 1), *kept = sequence(N, 1, 1);
    /* Leaves used memory for the runtime to hand out again.  */
#pragma acc data copyin(a[0:N], b[0:N])
    ;
#pragma acc enter data create(zero : a[0:N]) copyin(kept[0:N])
#pragma acc parallel loop copyout(zero : b[1:N - 1]) create(zero : kept[0:N]) present(a[0:N])
    for (int i = 1; i < N; i += 2)
        b[i] += a[i] + kept[i];
#pragma acc exit data copyout(a[0:N]) delete (kept [0:N])
    CHECK_EACH(i, N, a[i], 0);
    CHECK_EACH(i, N, b[i], i == 0 ? 9 : i % 2 * (i + 1));
    free(a);
    free(b);
    free(kept);
}
