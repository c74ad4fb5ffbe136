/* acc_map_data makes the program's own device memory stand for host data, and never copies.  */
/* { dg-require separate-memory } */

#include <openacc.h>

#include "support/check.h"

enum { N = 10 };

int main(void)
{
    int a[N] = {0}, read_back[N], *pool = acc_malloc(2 * sizeof a);
    acc_map_data(a, pool + N, sizeof a);
    CHECK(acc_deviceptr(a) == pool + N);

#pragma acc parallel loop copy(a)
    for (int i = 0; i < N; i++)
        a[i] = i + 1;
    CHECK(acc_is_present(a, sizeof a));

    acc_unmap_data(a);
    CHECK(!acc_is_present(a, sizeof a));
    acc_memcpy_from_device(read_back, pool + N, sizeof a);
    CHECK_EACH(i, N, a[i], 0);
    CHECK_EACH(i, N, read_back[i], i + 1);
    acc_free(pool);
}
