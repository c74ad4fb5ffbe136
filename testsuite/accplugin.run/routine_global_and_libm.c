/* A routine reads declared globals and calls the math library; update device changes what later launches see. */
#include <math.h>
#include <stdio.h>

#define N 300
double gain, exponent[3];
#pragma acc declare create(gain, exponent)

#pragma acc routine seq
static double response(int i)
{
    double x = 1 + i / 64.0;
    return gain * pow(x, exponent[i % 3]) + exp(-x) + atan2(x, 2.0) + sqrt(x);
}

int main(void)
{
    double y[N];
    int bad = 0;
    for (int pass = 1; pass <= 3; pass++) {
        gain = 1.5 * pass;
        for (int k = 0; k < 3; k++)
            exponent[k] = 0.3 * k + pass;
#pragma acc update device(gain, exponent)
#pragma acc parallel loop copyout(y)
        for (int i = 0; i < N; i++)
            y[i] = response(i);
        for (int i = 0; i < N; i++)
            bad += !(fabs(y[i] - response(i)) <= 1e-12 * response(i));
    }
    if (bad)
        printf("%d wrong values\n", bad);
    return bad != 0;
}
