/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Reference counters, aliased clauses and attached pointers decide what moves.  */

#include <sys/mman.h>

#include "runtime-kernels.h"

enum { N = 200 };

static long a[N], b[N];

static void set_on_device(long *host, long count, long first)
{
    long values[N];
    fill(values, count, first);
    acc_memcpy_to_device(acc_deviceptr(host), values, (size_t)count * sizeof *host);
}

static bool device_holds(long *host, long count, long first)
{
    long values[N];
    acc_memcpy_from_device(values, acc_deviceptr(host), (size_t)count * sizeof *host);
    return holds(values, count, first);
}

static long *device_pointer(long **pointer)
{
    long *value;
    acc_memcpy_from_device(&value, acc_deviceptr(pointer), sizeof value);
    return value;
}

static void only_the_last_reference_copies(void)
{
    fill(a, N, 0);
    struct accrt_call *region = CALL(SECTION(ACCRT_MAP_TOFROM, a, 0, N));
    accrt_data_begin(region);
    set_on_device(a, N, 7);
    acc_copyout(a, sizeof a);
    acc_copyin(a, sizeof a);
    acc_copyin(a + 5, 8);
    acc_create(a, sizeof a);
    accrt_data_end(region);
    acc_copyout(a, sizeof a);
    CHECK(holds(a, N, 0) && device_holds(a, N, 7));
    acc_copyout_finalize(a + 1, sizeof a - 8);
    CHECK(a[0] == 0 && holds(a + 1, N - 1, 8) && !acc_is_present(a, 0));
}

static void no_create_releases_only_what_it_took(void)
{
    struct accrt_call *region = CALL(SECTION(ACCRT_MAP_IF_PRESENT, a, 0, N));
    accrt_data_begin(region);
    CHECK(!acc_is_present(a, 1));
    acc_create(a, sizeof a);
    accrt_data_end(region);
    CHECK(acc_is_present(a, sizeof a));
    acc_delete(a, sizeof a);
    CHECK(!acc_is_present(a, 1));
}

static void aliased_clauses_unite(void)
{
    const struct entry entries[] = {
        SECTION(ACCRT_MAP_TO, a, 0, 100), SECTION(ACCRT_MAP_FROM, a, 20, 10),
        SECTION(ACCRT_MAP_TOFROM, a, 90, 50), SECTION(ACCRT_MAP_FORCE_PRESENT, a, 0, 140)};
    for (int order = 0; order < 8; order++) {
        int i = order / 2, step = order % 2 ? 3 : 1;
        struct accrt_call *region = CALL(entries[i], entries[(i + step) % 4],
                                         entries[(i + 2 * step) % 4], entries[(i + 3 * step) % 4]);
        fill(a, N, 0);
        accrt_data_begin(region);
        CHECK(device_holds(a, 140, 0));
        set_on_device(a, 140, 1000);
        accrt_data_end(region);
        CHECK(holds(a, 20, 0) && holds(a + 20, 10, 1020) && holds(a + 30, 60, 30));
        CHECK(holds(a + 90, 50, 1090) && holds(a + 140, 60, 140) && !acc_is_present(a, 1));
    }
}

static void sections_keep_alignment_and_base(void)
{
    fill(a, N, 0);
    accrt_enter_data(CALL(SECTION(ACCRT_MAP_TO, a, 3, 10)));
    CHECK((uintptr_t)acc_deviceptr(a + 3) % 64 == (uintptr_t)(a + 3) % 64);
    CHECK(acc_hostptr(acc_deviceptr(a + 12)) == a + 12 && !acc_deviceptr(a));
    long *first = a + 3;
    run_add(CALL(POINTER(first), POINTER(first), INTEGER(10), INTEGER(1)));
    struct holder holder = {5, a, 0};
    run_follow(CALL(VARIABLE(ACCRT_MAP_TO, holder), MEMBER(ACCRT_MAP_ATTACH, holder.data, 0),
                    POINTER(&holder)));
    accrt_update(CALL(SECTION(ACCRT_MAP_FROM, a, 4, 2)));
    CHECK(a[3] == 3 && a[4] == 5 && a[5] == 6 + TEST_CONSTANT && a[6] == 6);
    accrt_exit_data(CALL(SECTION(ACCRT_MAP_RELEASE, a, 3, 10)));
}

static void empty_sections_map_nothing(void)
{
    accrt_enter_data(CALL(SECTION(ACCRT_MAP_TO, a, 0, 0)));
    accrt_update(CALL(SECTION(ACCRT_MAP_FROM, b, 0, 0)));
    CHECK(!acc_is_present(a, 0));
    run_add(CALL(SECTION(ACCRT_MAP_FORCE_PRESENT, b, 0, 0), POINTER(a), POINTER(b), INTEGER(0),
                 INTEGER(0)));
    accrt_exit_data(CALL(SECTION(ACCRT_MAP_FROM, a, 0, 0)));
}

static void zero_clears_reused_memory(void)
{
    fill(a, N, 1);
    acc_copyin(a, sizeof a);
    acc_delete(a, sizeof a);
    run_add(CALL(SECTION(ACCRT_MAP_FROM | ACCRT_MAP_ZERO, a, 0, N), POINTER(a), POINTER(a),
                 INTEGER(N), INTEGER(9)));
    CHECK(a[0] == 9 && a[N - 1] == 9);
}

static void attachments_count_and_survive_copies(void)
{
    struct holder holder = {1, a, 2};
    acc_copyin(&holder, sizeof holder);
    acc_attach((void **)&holder.data);
    CHECK(device_pointer(&holder.data) == a);

    acc_copyin(a, sizeof a);
    acc_attach((void **)&holder.data);
    acc_attach((void **)&holder.data);
    holder.tail = 3;
    acc_update_device(&holder, sizeof holder);
    holder.index = holder.tail = 0;
    acc_update_self(&holder, sizeof holder);
    CHECK(holder.index == 1 && holder.data == a && holder.tail == 3);
    acc_detach((void **)&holder.data);
    CHECK(device_pointer(&holder.data) == acc_deviceptr(a));
    acc_detach((void **)&holder.data);
    CHECK(device_pointer(&holder.data) == a);

    acc_attach((void **)&holder.data);
    acc_attach((void **)&holder.data);
    acc_detach_finalize((void **)&holder.data);
    CHECK(device_pointer(&holder.data) == a);

    acc_attach((void **)&holder.data);
    holder.data = a + 4;
    acc_attach((void **)&holder.data);
    CHECK(device_pointer(&holder.data) == acc_deviceptr(a + 4));
    acc_copyout(&holder, sizeof holder);
    CHECK(holder.data == a + 4);
    acc_delete(a, sizeof a);
}

static void user_memory_stays_mapped(void)
{
    size_t before = acc_get_property(0, acc_device_current, acc_property_free_memory);
    long *device = acc_malloc(sizeof a);
    CHECK(acc_get_property(0, acc_device_current, acc_property_free_memory) <= before - sizeof a);
    acc_map_data(a, device, sizeof a);
    acc_copyin(a, sizeof a);
    acc_delete_finalize(a, sizeof a);
    CHECK(acc_deviceptr(a + 2) == device + 2 && acc_hostptr(device) == a);
    acc_unmap_data(a);
    CHECK(!acc_is_present(a, 1));
    acc_free(device);
    CHECK(!acc_malloc(0) && !acc_malloc(SIZE_MAX));
}

/* Reading it would race with a queued copy to the host.  */
static void a_pointer_that_is_not_attached_is_not_read(void)
{
    void **pointer = mmap(NULL, sizeof *pointer, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pointer != MAP_FAILED);
    acc_create(pointer, sizeof *pointer);
    acc_detach(pointer);
    acc_detach_finalize_async(pointer, 1);
    acc_delete(pointer, sizeof *pointer);
    CHECK(!acc_is_present(pointer, sizeof *pointer) && munmap(pointer, sizeof *pointer) == 0);
}

static void all(void)
{
    only_the_last_reference_copies();
    no_create_releases_only_what_it_took();
    aliased_clauses_unite();
    sections_keep_alignment_and_base();
    empty_sections_map_nothing();
    zero_clears_reused_memory();
    attachments_count_and_survive_copies();
    a_pointer_that_is_not_attached_is_not_read();
    user_memory_stays_mapped();
}

static void copies_between_devices(void)
{
    setenv("OCL_ICD_VENDORS", "/etc/OpenCL/vendors/pocl.icd", 1);
    setenv("POCL_DEVICES", "pthread pthread", 1);
    CHECK(acc_get_num_devices(acc_device_opencl) == 2);
    fill(a, N, 5);
    acc_copyin(a, sizeof a);
    struct accrt_call *region = CALL(SECTION(ACCRT_MAP_FROM, b, 0, N));
    acc_set_device_num(1, acc_device_opencl);
    CHECK(acc_get_device_num(acc_device_opencl) == 1 && !acc_is_present(a, 1));
    accrt_data_begin(region);
    acc_memcpy_d2d(b, a, sizeof a, 1, 0);
    acc_set_device_num(-1, acc_device_opencl);
    accrt_data_end(region);
    CHECK(acc_get_device_num(acc_device_opencl) == 0 && holds(b, N, 5));
}

int main(void)
{
    run_on_targets(ON_OPENCL, all);
    use_target(ON_OPENCL);
    EXPECT_QUIET(copies_between_devices);
}
