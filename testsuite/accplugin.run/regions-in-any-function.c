/* A region works in a function that is inlined, recursive, or run before main.  */

#include "support/check.h"

enum { N = 16 };

static int early[N];

__attribute__((always_inline)) static inline void add(int *a, int amount)
{
#pragma acc parallel loop copy(a[0:N])
    for (int i = 0; i < N; i++)
        a[i] += amount;
}

__attribute__((constructor)) static void before_main(void)
{
    add(early, 5);
}

/* Each level has its own open data construct.  */
static int nested(int depth)
{
    if (depth == 0)
        return 0;
    int a[1] = {depth};
#pragma acc data copy(a)
    {
        int below = nested(depth - 1);
#pragma acc serial
        a[0] += 10 * below;
    }
    return a[0];
}

int main(void)
{
    add(early, 10);
    add(early, 100);
    CHECK_EACH(i, N, early[i], 115);
    CHECK_EQUAL(nested(opaque(4)), 1234);
}
