/* A region reaches a variable from one address, however many parts of it the
   clauses name.  */

#include "support/check.h"

struct table {
    int n;
    double scale, x[20], y[20];
    double *heap;
};

static void two_sections(int n)
{
    int a[30] = {0}, *p = a;
    for (int i = 0; i < n; i++)
        a[i] = i;
#pragma acc parallel loop copyin(p[0:n]) copyout(p[2 * n:n])
    for (int i = 0; i < n; i++)
        p[2 * n + i] = p[i];
    CHECK_EACH(i, 3 * n, a[i], i / n == 1 ? 0 : i % n);
}

static void members_and_their_siblings(void)
{
    struct table s = {.n = 20, .scale = 2}, *p = &s;
#pragma acc parallel loop copyout(s.x[0:s.n])
    for (int i = 0; i < s.n; i++)
        s.x[i] = s.scale * i;
#pragma acc parallel loop copyin(p->x) copyout(p->y)
    for (int i = 0; i < 20; i++)
        p->y[i] = p->x[i] + 1;
#pragma acc data copy(s.y)
#pragma acc parallel loop
    for (int i = 0; i < 20; i++)
        s.y[i] *= 2;
    CHECK_EACH(i, 20, s.y[i], 4 * i + 2);
}

static void member_pointer_mapped_outside(void)
{
    double data[20];
    struct table s = {.n = 20, .heap = data};
#pragma acc data copyout(s.heap[0:s.n])
#pragma acc parallel loop
    for (int i = 0; i < s.n; i++)
        s.heap[i] = i;
    CHECK_EACH(i, 20, data[i], i);
    CHECK(s.heap == data);
}

int main(void)
{
    two_sections(10);
    members_and_their_siblings();
    member_pointer_mapped_outside();
}
