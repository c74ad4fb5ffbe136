/* Integer operations follow C and GCC, where OpenCL C has rules of its own.  */
/* Oclgrind lacks the 8-bit rotation that its optimiser would make of two shifts.  */
/* { dg-set-target-env-var OCLGRIND_BUILD_OPTIONS -cl-opt-disable } */

#include <stdbool.h>
#include <stdint.h>

#include "support/check.h"

#pragma acc routine seq
static uint64_t mix(int x)
{
    uint64_t z = (uint64_t)(x + 1) * 0x9e3779b97f4a7c15u;
    return z ^ z >> 29;
}

#pragma acc routine seq
static long small_types_wrap(int x)
{
    signed char c = (signed char)(x * 37);
    unsigned char u = (unsigned char)(x * 91);
    short s = (short)(x * 2500);
    unsigned short w = (unsigned short)-x;
    c += 100, u -= 200, s *= 3, w >>= 3;
    u = (unsigned char)(u << 3 | u >> 5);
    bool b = x & 6;
    return c + 3L * u + 5L * s + 7L * w + b + (c < u) + (char)~u / 3;
}

#pragma acc routine seq
static long divides_toward_zero(int x)
{
    int n = x * 7 - 100, d = x % 2 ? -(x % 5 + 1) : x % 5 + 1;
    long long wide = (long long)mix(x);
    return n / d * 1000 + n % d + n / 8 + n % 4 + (long)((unsigned)n / 3u) + wide / 1000003 +
           (long)(mix(x) % 1000003);
}

#pragma acc routine seq
static uint64_t shifts_and_rotates(int x)
{
    uint64_t z = mix(x);
    uint32_t low = (uint32_t)z;
    int by = x % 31 + 1;
    return (z << by | z >> (64 - by)) ^ (low >> by | low << (32 - by)) ^
           (uint64_t)((int64_t)z >> (x % 64)) ^ (uint64_t)((int32_t)low >> by) ^ 1ULL << (x % 64);
}

#pragma acc routine seq
static long compares_and_selects(int x)
{
    int s = x - 20;
    unsigned u = (unsigned)s;
    long wide = (long)mix(x) / 4;
    return (u > 10u) + 2 * (s > 10) + (s < 3 ? s : 3) + (u > 7 ? u : 7) + abs(s) + labs(wide) - !s;
}

#pragma acc routine seq
static uint64_t counts_bits(int x)
{
    uint64_t z = mix(x) >> x % 50 | 1u << 20;
    return __builtin_popcountl(z) + 100 * __builtin_clzl(z) + 10000 * __builtin_ctz((unsigned)z) +
           __builtin_bswap32((uint32_t)z);
}

int main(void)
{
    CHECK_SAME_AS_HOST(small_types_wrap, 64);
    CHECK_SAME_AS_HOST(divides_toward_zero, 64);
    CHECK_SAME_AS_HOST(shifts_and_rotates, 64);
    CHECK_SAME_AS_HOST(compares_and_selects, 64);
    CHECK_SAME_AS_HOST(counts_bits, 64);
}
