/* Results do not depend on num_gangs, num_workers and vector_length, odd or oversized.  */

#include "support/check.h"

enum { N = 333 };

static void run(int gangs, long workers, unsigned char lanes)
{
    int a[N] = {0}, sum = 0;
#pragma acc parallel num_gangs(gangs) num_workers(workers) vector_length(lanes) reduction(+:sum)
#pragma acc loop gang worker vector reduction(+:sum)
    for (int i = 0; i < N; i++) {
        a[i] += i;
        sum += i;
    }
    CHECK_EACH(i, N, a[i], i);
    CHECK_EQUAL(sum, N * (N - 1) / 2);
}

static void beyond_the_device(void)
{
    int sum = 0;
#pragma acc parallel loop gang worker vector num_gangs(1) num_workers(64) vector_length(4096)      \
    reduction(+:sum)
    for (int i = 0; i < N; i++)
        sum += 2;
    CHECK_EQUAL(sum, 2 * N);
}

static void evaluated_once(void)
{
    int evaluations = 0, a[N];
#pragma acc parallel loop num_gangs(++evaluations + 2) copyout(a)
    for (int i = 0; i < N; i++)
        a[i] = -i;
    CHECK_EQUAL(evaluations, 1);
    CHECK_EACH(i, N, a[i], -i);
}

int main(void)
{
    run(1, 1, 1);
    run(3, 5, 7);
    run(400, 1, 2);
    run(2, 1, 200);
    run(2, 16, 1);
    beyond_the_device();
    evaluated_once();
}
