/* A pointer to a routine works on a device, whichever side took the address.  */

#include "support/check.h"

#pragma acc routine seq
static double twice(double x)
{
    return 2 * x;
}

#pragma acc routine seq
static double square(double x)
{
    return x * x;
}

static double apply(double (*function)(double), double x)
{
    return function(x) + 1;
}

int main(void)
{
    double (*chosen)(double) = opaque(1) ? square : twice, (*table[2])(double) = {twice, square};
    double results[6];
#pragma acc parallel loop copyout(results)
    for (int i = 0; i < 6; i++)
        results[i] = chosen(i) + table[i % 2](10) + apply(i < 3 ? twice : square, 5);
    CHECK_EACH(i, 6, results[i], i * i + (i % 2 ? 100 : 20) + (i < 3 ? 11 : 26));
}
