/* div and its wider forms round towards zero, and return both results.  */

#include <inttypes.h>

#include "support/check.h"

#pragma acc routine seq
static long divided(int k)
{
    int divisor = k % 2 ? -7 : 5;
    long wide = (k - 8) * 10000000019L;
    div_t a = div(k * 3 - 20, divisor);
    ldiv_t b = ldiv(wide, divisor);
    return a.quot * 100L + a.rem + b.quot * 1000 + b.rem * 17 + lldiv(wide, 11).rem * 31 +
           imaxdiv(wide, 13).quot;
}

int main(void)
{
    CHECK_SAME_AS_HOST(divided, 16);
}
