/* A section maps only its own elements, which keep their indices on the device.  */

#include "support/check.h"

enum { N = 30 };

static void offset(int first, int count)
{
    int *a = sequence(N, 0, 1);
#pragma acc parallel loop copy(a[first:count])
    for (int i = first; i < first + count; i++)
        a[i] = -a[i];
    CHECK_EACH(i, N, a[i], i >= first && i < first + count ? -i : i);

    /* The pointer itself lies outside the data that the region finds through it.  */
#pragma acc data copy(a[first:count])
#pragma acc parallel loop
    for (int i = first; i < first + count; i++)
        a[i] = -a[i];
    CHECK_EACH(i, N, a[i], i);
    free(a);
}

static void omitted_bounds(void)
{
    int head[N] = {0}, tail[N] = {0}, rows[5][4] = {{0}};
#pragma acc parallel loop copy(head[:10], tail[20:], rows[1:3][:])
    for (int i = 0; i < 10; i++) {
        head[i] = 1;
        tail[20 + i] = 2;
        rows[1 + i / 4][i % 4] = 3;
    }
    CHECK_EACH(i, N, head[i] + tail[i], i < 10 ? 1 : i >= 20 ? 2 : 0);
    CHECK_EACH(i, 20, rows[i / 4][i % 4], i >= 4 && i < 14 ? 3 : 0);
}

static void pointers_into_one_mapping(void)
{
    int *a = sequence(N, 0, 1), *middle = a + N / 2, *end = a + N;
#pragma acc data copy(a[0:N])
    {
#pragma acc parallel loop present(middle[-5:10])
        for (int i = -5; i < 5; i++)
            middle[i] += 100;
#pragma acc serial
        a[0] = (int)(end - middle) + end[-1];
    }
    CHECK_EACH(i, N, a[i], i == 0 ? 44 : i >= 10 && i < 20 ? 100 + i : i);
    free(a);
}

/* Two names for the same data must not be taken for separate arrays.  */
static void store_twice(int *p, int *q, int n)
{
#pragma acc parallel loop present(p[0:n], q[0:n])
    for (int i = 0; i < n; i++) {
        p[i] = 1;
        q[i] = 20;
        p[i] += 300;
    }
}

static void aliases(void)
{
    int a[N], b[N];
#pragma acc data copyout(a, b)
    {
        store_twice(a, b, opaque(N));
        store_twice(b, b, opaque(N));
    }
    CHECK_EACH(i, N, a[i], 301);
    CHECK_EACH(i, N, b[i], 320);
}

static void bounds_are_evaluated_on_entry(void)
{
    int *a = sequence(N, 0, 0), *original = a, n = N;
#pragma acc data copy(a[0:n])
    {
#pragma acc parallel loop
        for (int i = 0; i < n; i++)
            a[i] = 9;
        n = 1;
        a = NULL;
    }
    CHECK(n == 1 && !a);
    CHECK_EACH(i, N, original[i], 9);
    free(original);
}

int main(void)
{
    offset(opaque(7), opaque(11));
    offset(opaque(N - 1), opaque(1));
    omitted_bounds();
    pointers_into_one_mapping();
    aliases();
    bounds_are_evaluated_on_entry();
}
