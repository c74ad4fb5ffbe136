/* A struct is reduced member by member, each in its own type, and a member can be reduced alone.  */

#include "support/check.h"

enum { N = 45 };

struct totals {
    signed char small;
    double real;
    struct {
        short pair[2];
        unsigned long wide;
    } inner;
};

struct corner {
    float x;
    int y;
};

int main(void)
{
    struct totals t = {1, 0.5, {{2, 3}, 4}};
#pragma acc parallel loop vector_length(8) reduction(+ : t)
    for (int i = 0; i < N; i++) {
        t.small++;
        t.real += i;
        t.inner.pair[i % 2]--;
        t.inner.wide += 1UL << 40;
    }
    CHECK(t.small == 1 + N && t.real == 0.5 + N * (N - 1) / 2);
    CHECK(t.inner.pair[0] == 2 - 23 && t.inner.pair[1] == 3 - 22);
    CHECK_EQUAL(t.inner.wide, 4 + N * (1UL << 40));

    struct corner least[2] = {{99, 99}, {99, -99}};
#pragma acc parallel loop gang worker num_workers(3) vector_length(2) reduction(min : least)
    for (int i = 0; i < N; i++) {
        struct corner *corner = &least[i % 2];
        corner->x = i + 1.5f < corner->x ? i + 1.5f : corner->x;
        corner->y = 50 - i < corner->y ? 50 - i : corner->y;
    }
    CHECK(least[0].x == 1.5f && least[0].y == 6 && least[1].x == 2.5f && least[1].y == -99);

    struct corner c = {1, 3}, *p = &c;
#pragma acc parallel loop vector_length(8) reduction(* : c.x)
    for (int i = 0; i < 10; i++)
        c.x *= 2;
#pragma acc parallel loop vector_length(8) reduction(+ : p->y)
    for (int i = 0; i < N; i++)
        p->y += 2;
    CHECK(c.x == 1024 && c.y == 3 + 2 * N);
}
