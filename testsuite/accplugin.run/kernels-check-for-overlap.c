/* A nest on plain pointers gets many gangs if its data turns out to be apart or the very same, and one if not.  */
/* { dg-require separate-memory } */
/* { dg-set-target-env-var ACCOFFLOAD_NOTIFY 1 } */
/* { dg-output {^launch [^ ]*:100 [^[:cntrl:]]* gangs=4 [^[:cntrl:]]*.} } */
/* { dg-output {launch [^ ]*:100 [^[:cntrl:]]* gangs=4 [^[:cntrl:]]*.} } */
/* { dg-output {launch [^ ]*:100 [^[:cntrl:]]* gangs=1 [^[:cntrl:]]*.} } */
/* { dg-output {launch [^ ]*:200 [^[:cntrl:]]* gangs=4 [^[:cntrl:]]*.} } */
/* { dg-output {launch [^ ]*:200 [^[:cntrl:]]* gangs=1 [^[:cntrl:]]*.} } */
/* { dg-output {launch [^ ]*:300 [^[:cntrl:]]* gangs=4 [^[:cntrl:]]*.} } */
/* { dg-output {launch [^ ]*:300 [^[:cntrl:]]* gangs=1 [^[:cntrl:]]*.$} } */

#include "support/check.h"

enum { N = 32 };

static void add_one(int n, int *to, const int *from)
{
#line 100
#pragma acc kernels num_gangs(4)
    for (int i = 0; i < n; i++)
        to[i] = from[i] + 1;
}

static void fill_rows(int rows, int columns, int pitch, int *a)
{
#line 200
#pragma acc kernels num_gangs(4) present(a[0:N])
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            a[i * pitch + j] += i;
}

static void gather(int *to, const int *from, const int *where)
{
#line 300
#pragma acc kernels num_gangs(4) present(to[0:N], from[0:N]) copyin(where[0:N])
    for (int i = 0; i < N; i++)
        to[i] = from[where[i]];
}

int main(void)
{
    int *a = sequence(N, 0, 0), *b = sequence(N, 0, 0), *backwards = sequence(N, N - 1, -1);
#pragma acc data copy(a[0:N], b[0:N])
    {
        add_one(N / 2, a + N / 2, a);
        add_one(N / 2, b, b);
        add_one(N / 2, a + 1, a);
#pragma acc update self(a[0:N])
        CHECK_EACH(i, N, a[i], i <= N / 2 ? i : 1);

        fill_rows(4, 8, 8, b);
        fill_rows(4, 8, 4, b);
#pragma acc update self(b[0:N])
        CHECK_EACH(i, N, b[i],
                   (i < N / 2) + i / 8 + (i < 16 ? i / 4 : 0) + (i >= 4 && i < 20 ? i / 4 - 1 : 0));

        gather(b, a, backwards);
        gather(a, a, backwards);
    }
    CHECK_EACH(i, N, b[i], i < N / 2 - 1 ? 1 : N - 1 - i);
    CHECK_EACH(i, N, a[i], i == 15 || i == 16 ? 16 : 1);
    free(a), free(b), free(backwards);
}
