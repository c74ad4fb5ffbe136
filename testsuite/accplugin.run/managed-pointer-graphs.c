/* With managed memory, heap data needs no clause, and other data follows the usual rules.  */
/* { dg-additional-options "-fplugin-arg-accplugin-memory=managed" } */
/* { dg-require managed-memory } */

#include <openacc.h>
#include <stdint.h>
#include <string.h>

#include "support/check.h"

enum { N = 40 };

struct node {
    struct node *next;
    const int *weight;
    int value;
};

static int *early;

__attribute__((constructor)) static void before_main(void)
{
    early = calloc(N, sizeof *early);
}

__attribute__((destructor)) static void after_main(void)
{
    free(early);
}

static void rows_and_indices(void)
{
    int *where = sequence(N, N - 1, -1), **rows = malloc(N * sizeof *rows);
    for (int i = 0; i < N; i++)
        rows[i] = sequence(i + 1, i, 1);
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        early[i] = rows[where[i]][where[i]];
    CHECK_EACH(i, N, early[i], 2 * (N - 1 - i));
    for (int i = 0; i < N; i++)
        free(rows[i]);
    free(rows);
    free(where);
}

static void list_with_static_weights(void)
{
    static int weights[2] = {1, 2};
    struct node *first = NULL;
    for (int i = 0; i < N; i++) {
        struct node *node = malloc(sizeof *node);
        *node = (struct node){first, &weights[i % 2], 1};
        first = node;
    }
    int sum = 0;
#pragma acc data copy(weights)
    {
#pragma acc serial
        weights[1] = 10;
#pragma acc serial copy(sum)
        for (const struct node *node = first; node; node = node->next)
            sum += *node->weight * node->value;
    }
    CHECK_EQUAL(sum, N / 2 * 11);
    CHECK_EQUAL(first->weight == &weights[1], 1);
#pragma acc serial
    first->weight = &weights[0];
    CHECK_EQUAL(first->weight == &weights[0], 1);
    for (struct node *next; first; first = next) {
        next = first->next;
        free(first);
    }
}

static void clauses_move_nothing(void)
{
    static struct {
        int *values;
    } holder;
#pragma acc enter data copyin(holder)
    int *values = holder.values = sequence(N, 0, 1), *seen = NULL;
#pragma acc data copyin(values[0 : N])
    {
        values[3] = 100;
#pragma acc parallel loop present(values[0 : N])
        for (int i = 0; i < N; i++)
            holder.values[i] += values[i];
#pragma acc host_data use_device(values)
        seen = values;
    }
#pragma acc exit data delete (holder)
    CHECK_EACH(i, N, values[i], i == 3 ? 200 : 2 * i);
    CHECK_EQUAL(seen == values && acc_deviceptr(values) == values, 1);
    CHECK_EQUAL(acc_is_present(values, N * sizeof *values), 1);
    free(values);
}

static void every_allocator(void)
{
    void *aligned = NULL;
    CHECK_EQUAL(posix_memalign(&aligned, 4096, 100), 0);
    char *blocks[] = {aligned,         aligned_alloc(1 << 17, 1 << 17), strdup("abc"),
                      malloc(3 << 20), realloc(strdup("abc"), 1 << 19), calloc(5, 1)};
    CHECK_EQUAL((uintptr_t)blocks[0] % 4096 + (uintptr_t)blocks[1] % (1 << 17), 0);
    CHECK(strcmp(blocks[4], "abc") == 0);
    acc_shutdown(acc_get_device_type());
    for (int i = 0; i < 6; i++) {
        char *block = blocks[i];
        block[0] = 2;
#pragma acc serial
        block[(int)block[0]] = 7;
        CHECK_EQUAL(block[2], 7);
        free(block);
    }
}

/* The next block must not be one that a queued kernel still writes.  */
static void freed_before_the_wait(void)
{
    int *scratch = malloc(N * sizeof *scratch);
#pragma acc parallel loop create(scratch[0 : N]) async
    for (int i = 0; i < N; i++)
        scratch[i] = -1;
    free(scratch);
    int *next = sequence(N, 0, 1);
#pragma acc wait
    CHECK_EACH(i, N, next[i], i);
    free(next);
}

int main(void)
{
    rows_and_indices();
    list_with_static_weights();
    clauses_move_nothing();
    freed_before_the_wait();
    every_allocator();
}
