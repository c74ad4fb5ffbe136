/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Host threads share a device, its present table and a mapped array.  */

#include <pthread.h>

#include "runtime-kernels.h"

enum { N = 32, THREADS = 6, ROUNDS = 15 };

static long common[N];

static void *work(void *argument)
{
    intptr_t id = (intptr_t)argument;
    long own[N], total = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct accrt_call *region = CALL(SECTION(ACCRT_MAP_TO, common, 0, N));
        accrt_data_begin(region);
        struct accrt_call *call = CALL(SECTION(ACCRT_MAP_FROM, own, 0, N), POINTER(own),
                                       POINTER(common), INTEGER(N), INTEGER(id + round));
        call->async = id % 2 ? id : ACCRT_ASYNC_SYNC;
        run_add(call);
        acc_wait((int)call->async);
        accrt_data_end(region);
        CHECK(holds(own, N, 1 + id + round));
        run_sum(CALL(SECTION(ACCRT_MAP_TO, common, 0, N), VARIABLE(ACCRT_MAP_TOFROM, total),
                     POINTER(common), INTEGER(N), POINTER(&total)));
    }
    CHECK(total == ROUNDS * N * (N + 1) / 2);
    return NULL;
}

static void all(void)
{
    pthread_t threads[THREADS];
    fill(common, N, 1);
    for (intptr_t i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, work, (void *)i) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    CHECK(acc_get_device_type() == acc_device_host || !acc_is_present(common, 1));
}

int main(void)
{
    run_on_targets(ON_HOST, all);
}
