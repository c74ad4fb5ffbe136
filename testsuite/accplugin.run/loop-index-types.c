/* An index of any integer or pointer type works, up to the ends of its range.  */

#include <limits.h>
#include <stddef.h>

#include "support/check.h"

enum { N = 60 };

static void integers(int n)
{
    int a[N] = {0};

#pragma acc parallel loop
    for (size_t i = n; i > 0; i--)
        a[i - 1] += 1;
#pragma acc parallel loop
    for (unsigned i = UINT_MAX - n; i < UINT_MAX; i++)
        a[UINT_MAX - 1 - i] += 2;
    long base = -(1L << 40);
#pragma acc parallel loop
    for (long i = base; i < base + (long)n * (1L << 33); i += 1L << 33)
        a[(i - base) >> 33] += 4;
#pragma acc parallel loop
    for (short i = -30; i < 30; i++)
        a[i + 30] += 8;
#pragma acc parallel loop
    for (unsigned char i = 190; i < 250; i++)
        a[i - 190] += 16;
#pragma acc parallel loop
    for (int i = INT_MAX - n; i < INT_MAX; i++)
        a[INT_MAX - 1 - i] += 32;
    CHECK_EACH(i, N, a[i], 63);
}

/* The distance between the bounds does not fit the index type.  */
static void wide_range(int bound)
{
    int trips = 0;
    long sum = 0;
#pragma acc parallel loop reduction(+:trips, sum)
    for (int i = -bound; i < bound; i += 100000000) {
        trips++;
        sum += i;
    }
    CHECK_EQUAL(trips, 40);
    CHECK_EQUAL(sum, -2000000000L);
}

static void pointers(int n)
{
    int *a = sequence(n, 0, 1);
#pragma acc data copy(a[0:n])
    {
#pragma acc parallel loop present(a[0:n])
        for (int *p = a; p < a + n; p++)
            *p *= 10;
#pragma acc parallel loop present(a[0:n])
        for (int *p = a + n; p > a; p -= 2)
            p[-1] += 1;
    }
    CHECK_EACH(i, n, a[i], 10 * i + i % 2);
    free(a);
}

int main(void)
{
    integers(opaque(N));
    wide_range(opaque(2000000000));
    pointers(opaque(N));
}
