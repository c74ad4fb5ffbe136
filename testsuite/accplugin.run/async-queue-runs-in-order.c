/* Work on one queue runs in order, with the values that scalars had when it was enqueued.  */

#include <openacc.h>

#include "support/check.h"

enum { N = 64 };

static void on_queue(int queue)
{
    unsigned a[N] = {0}, want = 0;
    long sum = 0;
#pragma acc enter data copyin(a, sum) async(queue)
    for (unsigned step = 1; step <= 10; step++) {
        unsigned table[2] = {step, step};
#pragma acc parallel loop present(a) firstprivate(table) async(queue)
        for (int i = 0; i < N; i++)
            a[i] = 3 * a[i] + step + table[i % 2];
        want = 3 * want + 2 * step;
    }
#pragma acc parallel loop present(a) reduction(+:sum) async(queue)
    for (int i = 0; i < N; i++)
        sum += a[i];
#pragma acc exit data copyout(a, sum) async(queue)
#pragma acc wait(queue)
    CHECK_EACH(i, N, a[i], want);
    CHECK_EQUAL(sum, (long)N * want);
}

static void with_its_own_data_clauses(void)
{
    int a[N], b[N];
#pragma acc parallel loop copyout(a) async
    for (int i = 0; i < N; i++)
        a[i] = i;
#pragma acc serial loop copyout(b) async(3)
    for (int i = 0; i < N; i++)
        b[i] = -i;
#pragma acc wait
    CHECK_EACH(i, N, a[i] - b[i], 2 * i);
}

int main(void)
{
    on_queue(0);
    on_queue(1000000);
    on_queue(acc_async_noval);
    on_queue(acc_async_sync);
    with_its_own_data_clauses();
}
