/* A pointer in device code may lead to mapped, private or constant memory, chosen at run time.  */

#include <stddef.h>
#include <stdint.h>

#include "support/check.h"

enum { N = 32 };

struct node {
    int value;
    struct node *next;
};

static const int constant = 1000;

#pragma acc routine seq
__attribute__((noinline)) static void add_to(int *target, const int *source)
{
    if (source)
        *target += *source;
}

static void to_any_kind_of_memory(void)
{
    int mapped[N], out[N];
    for (int i = 0; i < N; i++)
        mapped[i] = i;
#pragma acc parallel loop copy(mapped) copyout(out)
    for (int i = 0; i < N; i++) {
        int local = 100, sum = 0;
        const int *choices[] = {&mapped[i], &local, &constant, NULL};
        add_to(&sum, choices[i % 4]);
        add_to(i % 2 ? &local : &mapped[i], &sum);
        out[i] = local;
    }
    CHECK_EACH(i, N, out[i], i % 4 == 1 ? 200 : 100);
    CHECK_EACH(i, N, mapped[i], i % 4 == 0 ? 2 * i : i % 4 == 2 ? i + 1000 : i);
}

static void to_a_variable_of_the_gang(void)
{
    int out[4][N];
#pragma acc parallel loop gang vector_length(8) copyout(out)
    for (int r = 0; r < 4; r++) {
        int shared = r;
        add_to(&shared, &constant);
#pragma acc loop vector
        for (int i = 0; i < N; i++) {
            int own = i;
            add_to(&own, &shared);
            out[r][i] = own;
        }
    }
    for (int r = 0; r < 4; r++)
        CHECK_EACH(i, N, out[r][i], 1000 + r + i);
}

#pragma acc routine seq
static int through_a_list(int x)
{
    struct node nodes[5], *head = NULL, **tail = &head;
    for (int i = 0; i < x % 6; i++) {
        nodes[i] = (struct node){x + i, NULL};
        *tail = &nodes[i];
        tail = &nodes[i].next;
    }
    int sum = 0;
    for (const struct node *n = head; n; n = n->next)
        sum = 3 * sum + n->value;
    return sum;
}

#pragma acc routine seq
static long arithmetic(int x)
{
    long a[8] = {1, 2, 3, 4, 5, 6, 7, 0x0102030405060708};
    long *p = a + x % 8, *q = &a[3];
    const unsigned char *bytes = (const void *)&a[7];
    return (p - q) * 1000 + (p < q) + 10 * *p + bytes[x % 8] + (long)((uintptr_t)p - (uintptr_t)a);
}

int main(void)
{
    to_any_kind_of_memory();
    to_a_variable_of_the_gang();
    CHECK_SAME_AS_HOST(through_a_list, N);
    CHECK_SAME_AS_HOST(arithmetic, N);
}
