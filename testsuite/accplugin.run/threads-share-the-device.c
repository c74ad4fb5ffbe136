/* Threads may start the runtime, map the same data and launch the same region all at once.  */
/* { dg-additional-options "-pthread" } */

#include <pthread.h>

#include "support/check.h"

enum { THREADS = 4, ROUNDS = 10, N = 32 };

static int table[N];
static pthread_barrier_t start;

static void *work(void *argument)
{
    int id = *(int *)argument, own[N];
    pthread_barrier_wait(&start);
    for (int round = 0; round < ROUNDS; round++) {
        int sum = 0;
#pragma acc enter data copyin(table)
#pragma acc parallel loop present(table) copyout(own) reduction(+:sum)
        for (int i = 0; i < N; i++) {
            own[i] = table[i] + 100 * id + round;
            sum += id;
        }
#pragma acc exit data delete (table)
        CHECK_EACH(i, N, own[i], i + 100 * id + round);
        CHECK_EQUAL(sum, N * id);

#pragma acc parallel loop copy(own) async(id)
        for (int i = 0; i < N; i++)
            own[i] -= i;
#pragma acc wait(id)
        CHECK_EACH(i, N, own[i], 100 * id + round);
    }
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    int ids[THREADS];
    for (int i = 0; i < N; i++)
        table[i] = i;
    pthread_barrier_init(&start, NULL, THREADS);
    for (int t = 0; t < THREADS; t++) {
        ids[t] = t;
        CHECK(pthread_create(&threads[t], NULL, work, &ids[t]) == 0);
    }
    for (int t = 0; t < THREADS; t++)
        CHECK(pthread_join(threads[t], NULL) == 0);
}
