/* Compares the functions of complex.h with the host's on a grid that has both sides of each branch
   cut, the branch points, the unit circle, the edges of the range and the special values.

   The includer defines REAL, the function F that adds its suffix to a name, IS_FLOAT, and EXTREMES,
   a list of positive numbers.  */

#include <complex.h>

#include "same-real.h"

/* clang-format off */
#define FUNCTIONS(X) \
    X(csqrt) X(cexp) X(clog) X(cproj) X(csin) X(ccos) X(ctan) X(csinh) X(ccosh) X(ctanh) X(casin) \
    X(cacos) X(catan) X(casinh) X(cacosh) X(catanh)
/* clang-format on */

#define NAME(name) #name,
static const char *const names[] = {FUNCTIONS(NAME)};
static const double sizes[] = {0, 0.6, 0.8, 1, 1.0001, 2.5, 30, EXTREMES, INFINITY, NAN};
enum { SIDE = 2 * COUNT(sizes), POINTS = SIDE * SIDE, RESULTS = COUNT(names) };

static REAL complex points[POINTS], got[POINTS][RESULTS];

static REAL coordinate(int i)
{
    return (REAL)(i % 2 ? -sizes[i / 2] : sizes[i / 2]);
}

#pragma acc routine seq
static void evaluate(REAL complex *out, REAL complex z)
{
#define CALL(name) *out++ = F(name)(z);
    FUNCTIONS(CALL)
}

static void check_point(const char *name, REAL complex z, REAL complex result, REAL complex want)
{
    double x = creal(z), y = cimag(z), parts[2] = {creal(result), cimag(result)},
           wanted[2] = {creal(want), cimag(want)};
    /* C leaves many signs open where a NaN comes in or goes out, or an angle is infinite.  */
    int has_open_sign =
        isnan(x) || isnan(y) || isnan(wanted[0]) || isnan(wanted[1]) || (isinf(x) && isinf(y));
    for (int i = 0; i < 2; i++) {
        if (has_open_sign && (wanted[i] == 0 || !isfinite(wanted[i]) || isnan(x) || isnan(y)))
            parts[i] = copysign(parts[i], wanted[i]);
        check_ulps(name, x, y, parts[i], wanted[i], IS_FLOAT, 10);
    }
}

int main(void)
{
    for (int i = 0; i < POINTS; i++)
        points[i] = __builtin_complex(coordinate(i / SIDE), coordinate(i % SIDE));
#pragma acc parallel loop copyin(points) copyout(got)
    for (int i = 0; i < POINTS; i++)
        evaluate(got[i], points[i]);
    for (int i = 0; i < POINTS; i++) {
        REAL complex want[RESULTS];
        evaluate(want, points[i]);
        for (int f = 0; f < RESULTS; f++)
            check_point(names[f], points[i], got[i][f], want[f]);
    }
}
