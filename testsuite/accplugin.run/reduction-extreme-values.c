/* The identities of max and min are beyond every value of the type.  */

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>

#include "support/check.h"

int main(void)
{
    int n = opaque(70);

    long greatest = LONG_MIN, least = LONG_MAX;
    unsigned top = 0, bottom = UINT_MAX;
#pragma acc parallel loop reduction(max:greatest, top) reduction(min:least, bottom)
    for (int i = 0; i < n; i++) {
        greatest = LONG_MIN + i > greatest ? LONG_MIN + i : greatest;
        least = LONG_MAX - i < least ? LONG_MAX - i : least;
        unsigned around_sign_bit = 0x7fffffe0u + i;
        top = around_sign_bit > top ? around_sign_bit : top;
        bottom = around_sign_bit < bottom ? around_sign_bit : bottom;
    }
    CHECK_EQUAL(greatest, LONG_MIN + 69);
    CHECK_EQUAL(least, LONG_MAX - 69);
    CHECK_EQUAL(top, 0x7fffffe0u + 69);
    CHECK_EQUAL(bottom, 0x7fffffe0u);

    double high = -INFINITY;
    float low = INFINITY;
#pragma acc parallel loop reduction(max:high) reduction(min:low)
    for (int i = 0; i < n; i++) {
        high = fmax(high, i == 33 ? -DBL_MAX : -INFINITY);
        low = fminf(low, i == 66 ? FLT_MAX : INFINITY);
    }
    CHECK_EQUAL(high, -DBL_MAX);
    CHECK_EQUAL(low, FLT_MAX);

    bool all = false, any = true;
#pragma acc parallel loop reduction(&&:all) reduction(||:any)
    for (int i = 0; i < n; i++) {
        all = all && i >= 0;
        any = any || i < 0;
    }
    CHECK(!all && any);
}
