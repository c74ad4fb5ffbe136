/* The reductions that a kernels region finds give the bits of a sequential run, in parallel.  */
/* { dg-set-target-env-var ACCOFFLOAD_GRAIN 0 } */
/* { dg-final { scan-file kir {loop gang [^\n]*reduction.max} } } */

#include <math.h>
#include <string.h>

#include "support/check.h"

enum { N = 24, CASES = 11 };

static void fill(double *x, double *first, int which)
{
    for (int i = 0; i < N; i++)
        x[i] = which == 1 || which == 9 ? NAN
               : which == 10            ? -INFINITY
               : which < 5              ? (i * 7) % N - 5
                                        : -1 - i;
    x[which == 2 ? N - 1 : N / 2] = which == 2 || which == 3 ? NAN : x[0];
    if (which >= 5 && which < 8) {
        x[3] = x[N - 2] = which == 5 ? 0.0 : -0.0;
        x[9] = which == 7 ? -0.0 : -x[3];
    }
    *first = which == 4 || which >= 9 ? NAN : which == 8 ? -0.0 : -100;
}

static int same(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

#define COMPARE(code)                                                                              \
    for (int which = 0; which < CASES; which++) {                                                  \
        double x[N], y[N] = {0}, m, want, want_y[N];                                               \
        fill(x, &m, which);                                                                        \
        code;                                                                                      \
        want = m;                                                                                  \
        memcpy(want_y, y, sizeof y);                                                               \
        fill(x, &m, which);                                                                        \
        memset(y, 0, sizeof y);                                                                    \
        _Pragma("acc kernels") code;                                                               \
        CHECK_EQUAL(same(m, want) ? -1 : which, -1);                                               \
        CHECK_EACH(k, N, same(y[k], want_y[k]), 1);                                                \
    }

#define EACH for (int i = 0; i < n; i++)

int main(void)
{
    int n = opaque(N), none = opaque(0);
    COMPARE(EACH m = m > x[i] ? m : x[i]);
    COMPARE(EACH if (x[i] > m) m = x[i]);
    COMPARE(EACH m = -x[i] <= m ? -x[i] : m);
    COMPARE(EACH m = fmax(m, x[i] + 0.5));
    COMPARE(EACH m = fmin(0.5 - x[i], m));
    COMPARE(EACH {
        y[i] = 2 * x[i];
        m = m >= y[i] ? m : y[i];
    });
    COMPARE(EACH {
        double old = x[i];
        x[i] = 3 * old;
        y[i] = old;
        m = m > x[i] - old ? m : x[i] - old;
    });
    COMPARE(for (int j = 0; j < 8; j++) for (int i = 0; i < n / 8; i++) m =
                m > x[8 * i + j] ? m : x[8 * i + j]);
    COMPARE(for (int j = 0; j < n / 3; j++) {
        double row = -7;
        for (int i = 0; i < n - j; i++)
            row = row > x[i] ? row : x[i];
        y[j] = row;
    });
    COMPARE(for (int i = 0; i < none; i++) m += x[i]);
    COMPARE(EACH m += x[i] * 0);
}
