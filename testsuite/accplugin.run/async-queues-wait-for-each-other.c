/* Each way of making one queue wait for others orders the work on them.  */

#include <openacc.h>

#include "support/check.h"

enum { N = 100 };

static int a[N], b[N], c[N];

static void produce(int value)
{
#pragma acc parallel loop present(a) async(1)
    for (int i = 0; i < N; i++)
        a[i] = value + i;
#pragma acc parallel loop present(b) async(2)
    for (int i = 0; i < N; i++)
        b[i] = value * i;
}

static void consume(void)
{
#pragma acc parallel loop present(a, b, c) async(3)
    for (int i = 0; i < N; i++)
        c[i] = a[i] + b[i];
}

static void check(int value)
{
#pragma acc update self(c) wait(3)
    CHECK_EACH(i, N, c[i], value + i + value * i);
}

static void reductions_keep_apart(void)
{
    int first = 0, second = 0;
#pragma acc parallel loop reduction(+:first) async(1)
    for (int i = 0; i < N; i++)
        first += 1;
#pragma acc parallel loop reduction(+:second) async(2)
    for (int i = 0; i < N; i++)
        second += 1000;
#pragma acc wait(1, 2)
    CHECK(first == N && second == 1000 * N);
}

int main(void)
{
#pragma acc enter data create(a, b, c)
    produce(1);
#pragma acc parallel loop present(a, b, c) wait(1, 2) async(3)
    for (int i = 0; i < N; i++)
        c[i] = a[i] + b[i];
    check(1);

    produce(2);
#pragma acc wait(1, 2) async(3)
    consume();
    check(2);

    produce(3);
#pragma acc wait async(3)
    consume();
    check(3);

    produce(4);
    acc_wait_async(1, 3);
    acc_wait_async(2, 3);
    consume();
    check(4);

    produce(5);
    acc_wait_all_async(3);
    consume();
#pragma acc update self(c) async(3)
    acc_wait(3);
    CHECK(acc_async_test(3));
    CHECK_EQUAL(c[1], 11);

    produce(6);
#pragma acc exit data copyout(a, b) delete (c)wait
    CHECK_EACH(i, N, a[i] + b[i], 6 + 7 * i);

    reductions_keep_apart();
    acc_wait_all();
    CHECK(acc_async_test_all());
}
