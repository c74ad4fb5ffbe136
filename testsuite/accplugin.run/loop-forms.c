/* Partitioned loops may count either way, by any step, with any comparison.  */

#include "support/check.h"

enum { N = 100 };

static int got[N], want[N];

/* The loop with HEADER visits the same indices on the device as it does on the host.  */
#define CHECK_LOOP(header)                                                                         \
    do {                                                                                           \
        _Pragma("acc parallel loop") for header got[i]++;                                          \
        for                                                                                        \
            header want[i]++;                                                                      \
        CHECK_EACH(k, N, got[k], want[k]);                                                         \
    } while (0)

static void run(int low, int high, int step)
{
    int i;
    CHECK_LOOP((i = low; i <= high; ++i));
    CHECK_LOOP((i = low; high > i; i += step));
    CHECK_LOOP((i = low; i <= high; i = i + 7));
    CHECK_LOOP((i = low; i < high; i = step + i));
    CHECK_LOOP((i = high; i > low; i--));
    CHECK_LOOP((i = high; i >= low; i -= step));
    CHECK_LOOP((i = high; low <= i; i = i - 3));
    CHECK_LOOP((i = high; i > low; i += -step));
}

int main(void)
{
    run(opaque(0), opaque(N - 1), opaque(1));
    run(opaque(3), opaque(87), opaque(7));
    run(opaque(10), opaque(13), opaque(50));
    run(opaque(5), opaque(5), opaque(2));
    run(opaque(60), opaque(20), opaque(3));
}
