/* GNU C's vectors and 128-bit integers compute as they do on the host.  */
/* Oclgrind lacks the funnel shift that its optimiser would make of two shifts. */
/* { dg-set-target-env-var OCLGRIND_BUILD_OPTIONS -cl-opt-disable } */

#include <stdint.h>

#include "support/check.h"

__extension__ typedef unsigned __int128 u128;
__extension__ typedef __int128 i128;
typedef int ints __attribute__((vector_size(16)));
typedef double reals __attribute__((vector_size(32)));

static uint64_t digest(u128 x)
{
    return (uint64_t)x * 31 + (uint64_t)(x >> 64);
}

static uint64_t integers(int k)
{
    u128 a = (u128)0x9e3779b97f4a7c15U * (uint64_t)-k + k, b = (u128)(k - 20) << 61;
    i128 s = -(i128)(a >> 2);
    int count = k * 13 % 128;
    return digest(a * b - (a ^ ~b)) + digest(a << count) * 3 + digest(a >> count) * 5 +
           digest((u128)(s >> count)) * 7 + digest((a & b) | 5) + (a < b) + 2U * (s <= (i128)b) +
           4U * (a == (u128)k);
}

static double vectors(int k)
{
    ints a = {k, -k, 3, 4}, b = (a * a + 7) >> 1;
    reals x = {k, 0.5}, y = -x / 4 + x;
    b[k % 4] = -1;
    return b[0] + 10 * b[1] + 100 * b[2] + 1000 * b[3] + y[0] + y[1] + y[3];
}

int main(void)
{
    CHECK_SAME_AS_HOST(integers, 40);
    CHECK_SAME_AS_HOST(vectors, 6);

    ints outer = {1, 2, 3, 4}, doubled;
    i128 wide = -8, less;
#pragma acc serial copyout(doubled, less)
    {
        doubled = outer + outer;
        less = --wide;
    }
    CHECK_EACH(i, 4, doubled[i], 2 * (i + 1));
    CHECK(less == -9);
}
