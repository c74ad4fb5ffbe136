/* Comparing results of the mathematical library, where zeros have signs and NaN is an answer.  */

#ifndef SAME_REAL_H
#define SAME_REAL_H

#include <float.h>
#include <math.h>

#include "check.h"

/* The distance from GOT to WANT in units of the last place of a float, or else of a double.  It is
   infinite if they differ in sign, or in being infinite or NaN.  */
static inline double ulps(double got, double want, int is_float)
{
    if (isnan(got) || isnan(want))
        return isnan(got) && isnan(want) ? 0 : INFINITY;
    if (!signbit(got) != !signbit(want) || isinf(got) || isinf(want))
        return got == want && got != 0 ? 0 : INFINITY;
    int exponent = ilogb(fmax(fabs(want), is_float ? FLT_MIN : DBL_MIN));
    return ldexp(fabs(got - want), (is_float ? FLT_MANT_DIG : DBL_MANT_DIG) - 1 - exponent);
}

/* CALL, whose arguments were made from X and Y, is within LIMIT units of WANT.  */
static inline void check_ulps(const char *call, double x, double y, double got, double want,
                              int is_float, double limit)
{
    if (ulps(got, want, is_float) <= limit)
        return;
    printf("%s of %a, %a in %s is %a, expected %a\n", call, x, y, is_float ? "float" : "double",
           got, want);
    exit(2);
}

#endif
