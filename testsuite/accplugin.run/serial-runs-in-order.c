/* A serial region is one thread, so each statement sees what the earlier ones wrote.  */

#include "support/check.h"

enum { N = 40 };

int main(void)
{
    long fibonacci[N];
    int runs = 0;
#pragma acc serial copyout(fibonacci) copy(runs)
    {
        runs++;
        fibonacci[0] = 0;
        fibonacci[1] = 1;
        for (int i = 2; i < N; i++)
            fibonacci[i] = fibonacci[i - 1] + fibonacci[i - 2];
    }
    CHECK_EQUAL(runs, 1);
    CHECK_EQUAL(fibonacci[N - 1], 63245986);

    int a[N], reversed[N];
#pragma acc serial create(a) copyout(reversed)
    {
#pragma acc loop gang worker vector
        for (int i = 0; i < N; i++)
            a[i] = i * i;
#pragma acc loop gang
        for (int i = 0; i < N; i++)
            reversed[i] = a[N - 1 - i];
    }
    CHECK_EACH(i, N, reversed[i], (N - 1 - i) * (N - 1 - i));

#pragma acc serial loop seq
    for (int i = 1; i < N; i++)
        reversed[i] = reversed[i - 1] + 1;
    CHECK_EACH(i, N, reversed[i], (N - 1) * (N - 1) + i);
}
