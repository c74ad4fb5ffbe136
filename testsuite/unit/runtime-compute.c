/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Compute regions get their arguments, frames, partials and constants.  */

#include "runtime-kernels.h"

enum { N = 300 };

static long a[N], b[N];

static void copies_in_and_out(void)
{
    fill(a, N, 0);
    run_add(CALL(SECTION(ACCRT_MAP_FROM, b, 0, N), SECTION(ACCRT_MAP_TO, a, 0, N), POINTER(b),
                 POINTER(a), INTEGER(N), INTEGER(5)));
    CHECK(holds(a, N, 0) && holds(b, N, 5));
}

static void reduces_in_every_shape(void)
{
    static const intptr_t shapes[][3] = {
        {ACCRT_SIZE_DEFAULT, ACCRT_SIZE_DEFAULT, ACCRT_SIZE_DEFAULT},
        {1, 1, 1},
        {7, 3, 5},
        {2, ACCRT_SIZE_DEFAULT, 1 << 20},
        {40, 2, ACCRT_SIZE_DEFAULT},
    };
    fill(a, N, 1);
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        long total = 10;
        struct accrt_call *call =
            CALL(SECTION(ACCRT_MAP_TO, a, 0, N), VARIABLE(ACCRT_MAP_TOFROM, total), POINTER(a),
                 INTEGER(N), POINTER(&total));
        call->gangs = shapes[i][0];
        call->workers = shapes[i][1];
        call->vector_length = shapes[i][2];
        run_sum(call);
        CHECK(total == 10 + N * (N + 1) / 2);
    }
}

static void firstprivate_is_a_copy(void)
{
    fill(a, N, 0);
    long *next = a + 1;
    run_add(CALL(SECTION(ACCRT_MAP_TOFROM, a, 0, N), POINTER(next),
                 SECTION(ACCRT_MAP_FIRSTPRIVATE, a, 0, N), INTEGER(N - 1), INTEGER(100)));
    CHECK(a[0] == 0 && holds(a + 1, N - 1, 100));
}

static void follows_attached_pointer(void)
{
    fill(a, N, 0);
    struct holder holder = {12, a, 0};
    run_follow(CALL(VARIABLE(ACCRT_MAP_TOFROM, holder), SECTION(ACCRT_MAP_TOFROM, a, 10, 5),
                    MEMBER(ACCRT_MAP_ATTACH, holder.data, 10), POINTER(&holder)));
    CHECK(holder.data == a && a[12] == 12 + TEST_CONSTANT && holds(a, 12, 0));
}

static void passes_device_addresses(void)
{
    fill(a, N, 0);
    long *device = acc_malloc(sizeof a);
    acc_memcpy_to_device(device, a, sizeof a);
    run_add(CALL(POINTER(device), POINTER(device), INTEGER(N), INTEGER(3)));
    acc_memcpy_device(device, device + N / 2, sizeof a / 2);
    acc_memcpy_from_device(b, device, sizeof b);
    acc_free(device);
    CHECK(holds(b, N / 2, 3 + N / 2) && holds(b + N / 2, N / 2, 3 + N / 2));
}

static void false_condition_uses_host_data(void)
{
    fill(a, N, 0);
    acc_copyin(a, sizeof a);
    fill(a, N, 50);
    struct accrt_call *call = CALL(SECTION(ACCRT_MAP_FORCE_PRESENT, b, 0, N), POINTER(b),
                                   POINTER(a), INTEGER(N), INTEGER(1));
    call->enabled = 0;
    run_add(call);
    acc_delete(a, sizeof a);
    CHECK(holds(b, N, 51));
}

static void all(void)
{
    copies_in_and_out();
    reduces_in_every_shape();
    firstprivate_is_a_copy();
    follows_attached_pointer();
    passes_device_addresses();
    false_condition_uses_host_data();
    acc_shutdown(acc_device_current);
    follows_attached_pointer();
}

int main(void)
{
    run_on_targets(ON_HOST, all);
}
