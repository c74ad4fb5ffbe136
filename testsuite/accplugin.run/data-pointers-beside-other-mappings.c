/* A pointer is translated through its own data, also where it happens to point
   into the mapping next door.  */

#include "support/check.h"

static int pool[40];

static void fill_from_one(int *v, int n)
{
#pragma acc parallel loop
    for (int i = 1; i <= n; i++)
        v[i] = i;
}

static void one_based(void)
{
    int *v = pool + 19;
#pragma acc data copy(pool[0:20], v[1:20])
    fill_from_one(v, 20);
    CHECK_EACH(i, 20, pool[20 + i], i + 1);
}

static void end_pointer(void)
{
    int *a = pool, *end = a + 20;
#pragma acc data copy(a[0:20], pool[20:20])
#pragma acc parallel loop
    for (int *p = a; p < end; p++)
        *p = -1;
    CHECK_EACH(i, 40, pool[i], i < 20 ? -1 : i - 19);
}

static void advanced_inside_its_data_region(int is_offloaded)
{
    int *p = pool, *q = pool + 20;
#pragma acc data copy(p[10:10], q[0:20]) if (is_offloaded)
    for (p += 10; p < q; p += 5) {
#pragma acc parallel loop firstprivate(p)
        for (int i = 0; i < 5; i++)
            p[i] = 100 + i;
#pragma acc parallel loop
        for (int i = 0; i < 5; i++)
            p[i] += 100;
    }
    CHECK_EACH(i, 10, pool[10 + i], 200 + i % 5);
}

struct vector {
    int n, *x;
};

__attribute__((noinline)) static void release(struct vector *v)
{
#pragma acc exit data delete (v->x [0:v->n]) if (v)
}

int main(void)
{
    one_based();
    end_pointer();
    advanced_inside_its_data_region(1);
    release(0);
}
