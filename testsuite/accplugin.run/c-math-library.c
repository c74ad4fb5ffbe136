/* The common functions of math.h agree with the host's, in double and in float.  */

#include <math.h>

#include "support/check.h"

enum { N = 12, FUNCTIONS = 33 };

/* F makes a function's name for the type.  X lies between 0 and 1, and Y between -4 and 5.  */
#define EVALUATE(F, out, x, y)                                                                     \
    (out)[0] = F(sqrt)(x), (out)[1] = F(cbrt)(y), (out)[2] = F(exp)(y), (out)[3] = F(exp2)(y),     \
    (out)[4] = F(expm1)(x), (out)[5] = F(log)(x), (out)[6] = F(log2)(x), (out)[7] = F(log10)(x),   \
    (out)[8] = F(log1p)(x), (out)[9] = F(pow)(x, y), (out)[10] = F(pow)(y, 2),                     \
    (out)[11] = F(sin)(y), (out)[12] = F(cos)(y), (out)[13] = F(tan)(x), (out)[14] = F(asin)(x),   \
    (out)[15] = F(acos)(x), (out)[16] = F(atan)(y), (out)[17] = F(atan2)(y, x),                    \
    (out)[18] = F(sinh)(y), (out)[19] = F(cosh)(y), (out)[20] = F(tanh)(y), (out)[21] = F(erf)(y), \
    (out)[22] = F(hypot)(x, y), (out)[23] = F(fabs)(y), (out)[24] = F(floor)(y),                   \
    (out)[25] = F(ceil)(y), (out)[26] = F(trunc)(y), (out)[27] = F(round)(y),                      \
    (out)[28] = F(fmod)(y, x), (out)[29] = F(fmin)(x, y), (out)[30] = F(fmax)(x, y),               \
    (out)[31] = F(copysign)(x, y), (out)[32] = F(fma)(x, y, x)

#define DOUBLE(name) name
#define FLOAT(name) name##f

static void in_double(void)
{
    double got[N][FUNCTIONS], want[FUNCTIONS];
#pragma acc parallel loop copyout(got)
    for (int i = 0; i < N; i++)
        EVALUATE(DOUBLE, got[i], (i + 1) / 16.0, i * 0.75 - 3.5);
    for (int i = 0; i < N; i++) {
        EVALUATE(DOUBLE, want, (i + 1) / 16.0, i * 0.75 - 3.5);
        for (int f = 0; f < FUNCTIONS; f++)
            CHECK_NEAR(got[i][f], want[f], 1e-14);
    }
}

static void in_float(void)
{
    float got[N][FUNCTIONS], want[FUNCTIONS];
#pragma acc parallel loop copyout(got)
    for (int i = 0; i < N; i++)
        EVALUATE(FLOAT, got[i], (float)(i + 1) / 16, (float)i * 0.75f - 3.5f);
    for (int i = 0; i < N; i++) {
        EVALUATE(FLOAT, want, (float)(i + 1) / 16, (float)i * 0.75f - 3.5f);
        for (int f = 0; f < FUNCTIONS; f++)
            CHECK_NEAR(got[i][f], want[f], 5e-6);
    }
}

int main(void)
{
    in_double();
    in_float();
}
