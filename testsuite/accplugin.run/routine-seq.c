/* Sequential routines can be declared in each way, call each other, and still serve the host.  */

#include "support/check.h"

enum { N = 25 };

#pragma acc routine seq
int defined_later(int x);

static double named(double x, float y, char z);
#pragma acc routine(named) seq

/* Its definition in this file makes it a routine without a directive.  */
static inline int implicit(int x)
{
    return x * x;
}

#pragma acc routine seq
__attribute__((noinline)) static void fill(int *row, int count, int value)
{
#pragma acc loop seq
    for (int i = 0; i < count; i++)
        row[i] = defined_later(value + i);
}

int main(void)
{
    int rows[N][3];
    double mixed[N];
#pragma acc parallel loop copyout(rows, mixed)
    for (int i = 0; i < N; i++) {
        fill(rows[i], 3, i);
        mixed[i] = named(i, 0.5f, (char)implicit(i % 5));
    }
    for (int i = 0; i < N; i++) {
        CHECK_EACH(k, 3, rows[i][k], (i + k) * (i + k) + 1);
        CHECK_EQUAL(mixed[i], i * 0.5 + i % 5 * (i % 5));
    }

    fill(rows[0], 3, 10);
    CHECK_EQUAL(rows[0][2], 145);
}

int defined_later(int x)
{
    return implicit(x) + 1;
}

static double named(double x, float y, char z)
{
    return x * y + z;
}
