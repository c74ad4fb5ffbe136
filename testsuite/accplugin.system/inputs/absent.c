/* Regions that would follow a host address or leave their data.  The argument picks one.  */

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { N = 64 };

struct field {
    int *values;
};

struct list {
    int count;
    int items[];
};

static int data[N], other[N];

static void member(void)
{
    struct field fields[] = {{data}, {other}};
#pragma acc parallel loop copy(data)
    for (int i = 0; i < N; i++)
        fields[i % 2].values[i] = i;
}

static void integer(uintptr_t address)
{
#pragma acc parallel loop copy(data)
    for (int i = 0; i < N; i++)
        ((int *)address)[i] = i;
}

static void integer_member(void)
{
    struct {
        uintptr_t offset, base;
    } arena = {sizeof(int), (uintptr_t)data};
#pragma acc parallel loop copy(data)
    for (int i = 0; i < N - 1; i++)
        ((int *)(arena.base + arena.offset))[i] = i;
}

static void element(int *p, int n)
{
#pragma acc parallel loop copy(p[n])
    for (int i = 0; i < n; i++)
        p[i * i % n] = 1;
}

static void halo(const int *in, int *out, int n)
{
#pragma acc parallel loop copyin(in[0 : n + 1]) copyout(out[1 : n])
    for (int i = 1; i <= n; i++) {
        int right = in[i + 1];
        out[i] = in[i - 1] + right;
    }
}

static void flexible(void)
{
    struct list *l = (struct list *)data;
#pragma acc parallel loop copy(l[0 : 1])
    for (int i = 0; i < N - 1; i++)
        l->items[i] = 1;
}

static void old_flexible(void)
{
    struct {
        struct {
            int count, items[1];
        } * list;
    } holder = {(void *)data};
#pragma acc parallel loop
    for (int i = 0; i < N - 1; i++)
        holder.list->items[i] = 1;
}

static void old_flexible_alone(void)
{
    struct {
        int count, items[1];
    } *l = (void *)data;
    l->count = N - 1;
#pragma acc parallel loop copy(l[0 : 1])
    for (int i = 0; i < l->count; i++)
        if (i % 2)
            l->items[i] = 1;
}

static void integer_packed(uintptr_t words)
{
#pragma acc parallel loop copy(data)
    for (int i = 0; i < N; i++)
        ((int *)(words << 2))[i] = i;
}

static void integer_sum(uintptr_t part, uintptr_t rest)
{
#pragma acc parallel loop copy(data)
    for (int i = 0; i < N; i++)
        ((int *)(part + rest))[i] = i;
}

static void end_of_absent(const int *end, int *next)
{
#pragma acc parallel loop copy(next[0 : N / 2])
    for (int i = 0; i < N / 2; i++)
        if (next[i] == 0)
            next[i] = end[-1 - i];
}

static void after_present(int *first, const int *second)
{
#pragma acc parallel loop copy(first[0 : N / 2])
    for (int i = 0; i < N / 2; i++)
        first[i] = second[first[i] % 4];
}

static void member_after_present(void)
{
    struct {
        int *first, *second;
    } halves = {data, data + N / 2};
#pragma acc data copy(data[0 : N / 2])
#pragma acc parallel loop
    for (int i = 0; i < N / 2; i++)
        halves.first[i] = halves.second[halves.first[i] % 4];
}

static void gap(void)
{
    int(*rows)[8] = (int(*)[8])data;
#pragma acc data copy(rows[0 : 8][0 : 2])
    {
#pragma acc update self(rows[1][2 : 3])
    }
}

static void release(void)
{
    int *p = calloc(N, sizeof *p);
#pragma acc serial copyin(p[0 : N])
    free(p);
}

int main(int argc, char **argv)
{
    const char *which = argv[argc - 1];
    if (strcmp(which, "member") == 0)
        member();
    if (strcmp(which, "integer") == 0)
        integer((uintptr_t)data);
    if (strcmp(which, "integer-member") == 0)
        integer_member();
    if (strcmp(which, "element") == 0)
        element(data, N - argc);
    if (strcmp(which, "halo") == 0)
        halo(data, other, N - argc);
    if (strcmp(which, "flexible") == 0)
        flexible();
    if (strcmp(which, "old-flexible") == 0)
        old_flexible();
    if (strcmp(which, "old-flexible-alone") == 0)
        old_flexible_alone();
    if (strcmp(which, "integer-packed") == 0)
        integer_packed((uintptr_t)data >> 2);
    if (strcmp(which, "integer-sum") == 0)
        integer_sum((uintptr_t)data / 2, (uintptr_t)data / 2);
    if (strcmp(which, "end-of-absent") == 0)
        end_of_absent(data + N / 2, data + N / 2);
    if (strcmp(which, "after-present") == 0)
        after_present(data, data + N / 2);
    if (strcmp(which, "member-after-present") == 0)
        member_after_present();
    if (strcmp(which, "gap") == 0)
        gap();
    if (strcmp(which, "release") == 0)
        release();
}
