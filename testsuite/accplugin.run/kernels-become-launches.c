/* Each nest of a kernels region is a launch, the host drives the loops around them, and scalars
   pass from one to the next on the device.  */
/* { dg-set-target-env-var ACCOFFLOAD_GRAIN 0 } */
/* { dg-final { scan-file kir {loop gang vector[^\n]*reduction.max largest} } } */
/* { dg-final { scan-file kir {loop gang[^\n]*reduction.max last} } } */

#include <complex.h>

#include "support/check.h"

enum { N = 40 };

static void time_loop(int steps, int *u, int *v)
{
    int t;
#pragma acc kernels copy(u[0:N], v[0:N])
    for (t = 0; t < steps; t++) {
        for (int i = 1; i < N - 1; i++)
            v[i] = u[i - 1] + u[i + 1] - u[i] + t;
        int *old = u;
        u = v;
        v = old;
    }
    CHECK_EQUAL(t, steps);
}

static void loop_until_the_device_says_so(int *a)
{
    int rounds = 0, largest = 1;
#pragma acc kernels copy(a[0:N])
    while (largest > 0) {
        largest = 0;
        for (int i = 0; i < N; i++) {
            a[i] /= 2;
            if (a[i] > largest)
                largest = a[i];
        }
        if (++rounds == 100)
            break;
    }
    CHECK_EQUAL(rounds, 6);
    CHECK_EACH(i, N, a[i], 0);
}

static void branch_on_a_sum(int *a, int limit)
{
    int taken = -1;
#pragma acc kernels copy(a[0:N])
    {
        int sum = 0, squares[N];
        for (int i = 0; i < N; i++) {
            squares[i] = a[i] * a[i];
            sum += a[i];
        }
        int mean = sum / N;
        if (sum > limit) {
            taken = 1;
            for (int i = 0; i < N; i++)
                a[i] = squares[N - 1 - i] - mean;
        } else {
            for (int i = 0; i < mean; i++)
                a[i] = 0;
        }
    }
    CHECK_EQUAL(taken, limit < 780 ? 1 : -1);
    CHECK_EACH(i, N, a[i], limit < 780 ? (N - 1 - i) * (N - 1 - i) - 19 : i < 19 ? 0 : i);
}

static void last_values(int n, const int *a)
{
    int i = -1, j = -1, k = -1, where = -1, never = 7;
    double half = 0;
    float complex point = 0;
#pragma acc kernels copyin(a[0:N])
    for (i = 0; i < n; i++) {
        half = a[i] / 2.0;
        for (j = i; j < n - 2; j++)
            for (k = 0; k < j; k += 2)
                if (a[j] % 7 == 3)
                    where = i;
        if (a[i] % 5 == 0)
            point = (float)i - 2 * I;
        if (a[i] < 0)
            never = i;
    }
    CHECK(i == n && never == 7);
    if (n == 0)
        CHECK(j == -1 && k == -1 && where == -1 && half == 0 && point == 0);
    else
        CHECK(j == N - 1 && k == 38 && where == 31 && half == 19.5 && point == 35 - 2 * I);
}

/* The host reads none of these, but one region may need what another has left.  */
static void scalars_between_regions(int *a)
{
    int i, scratch, kept = 0;
    for (int round = 0; round < 2; round++) {
#pragma acc kernels copy(a[0:N])
        for (i = 0; i < N; i++) {
            scratch = a[i] + 1;
            a[i] = scratch;
            if (i == 3 - round)
                kept = scratch;
        }
#pragma acc kernels copy(a[0:N])
        for (i = 0; i < N; i++) {
            scratch = kept;
            a[i] += scratch;
        }
    }
    CHECK_EACH(k, N, a[k], k + 1 + 4 + 1 + 8);
}

int main(void)
{
    int *u = sequence(N, 0, 1), *v = sequence(N, 0, 1);
    time_loop(opaque(3), u, v);
    CHECK(v[20] == 20 + 3 && u[20] == 20 + 1 && v[0] == 0 && u[1] == 2);
    free(u), free(v);

    loop_until_the_device_says_so(u = sequence(N, 0, 1));
    free(u);
    for (int limit = 779; limit <= 780; limit++) {
        branch_on_a_sum(u = sequence(N, 0, 1), limit);
        free(u);
    }
    u = sequence(N, 0, 1);
    last_values(opaque(N), u);
    last_values(opaque(0), u);
    scalars_between_regions(u);
    free(u);
}
