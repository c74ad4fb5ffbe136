/* Constants, conversions and comparisons keep every bit, and the special values.  */

#include <float.h>
#include <math.h>

#include "support/check.h"

#pragma acc routine seq
static double constants(int x)
{
    if (x < 3)
        return x == 0 ? 0.1 : x == 1 ? 0.1f : DBL_MAX;
    return x == 3 ? DBL_MIN : x == 4 ? -INFINITY : 1 + DBL_EPSILON;
}

#pragma acc routine seq
static double conversions(int x)
{
    double d = (x - 16) * 0.75;
    unsigned long huge = ~0UL - (unsigned long)x * 4096;
    return (int)d + (double)(long)(d * 0x1p33) + (float)(16777217 + x) + (unsigned)(x * 1.25e8) +
           (signed char)(float)d + (double)((unsigned long)((double)huge / 2) >> 40);
}

#pragma acc routine seq
static int comparisons(int x)
{
    double values[] = {-INFINITY, -1, -0.0, 0, 2, INFINITY, NAN};
    double a = values[x / 7], b = values[x % 7];
    return (a < b) | (a <= b) << 1 | (a == b) << 2 | (a != b) << 3 | !(a >= b) << 4 |
           !(a > b) << 5 | isunordered(a, b) << 6 | !!isnan(a) << 7 | !!isinf(a) << 8 |
           !!isfinite(b) << 9 | !!signbit(-b * (b == b)) * (b == b) << 10;
}

#pragma acc routine seq
static double division(int x)
{
    return 1.0 / (x - 3);
}

int main(void)
{
    CHECK_SAME_AS_HOST(constants, 6);
    CHECK_SAME_AS_HOST(conversions, 32);
    CHECK_SAME_AS_HOST(comparisons, 49);
    CHECK_SAME_AS_HOST(division, 20);
}
