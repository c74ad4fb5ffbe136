/* Loops that only look counted, or whose surroundings change, give their sequential results.  */
/* { dg-additional-options "-Wno-maybe-uninitialized" } */

#include "support/check.h"

enum { N = 40 };

static int a[N], b[N];

static void wrapping_indices(unsigned head, int direction)
{
    long weighted = 0, sum = 0;
#pragma acc kernels
    {
        long k = 0;
        for (unsigned i = head; i != 3; i++)
            weighted += k++ * a[i % 8];
        for (size_t i = N - 1; i < N; i += direction)
            sum += a[i];
    }
    CHECK(weighted == 7 + 3 + 8 && sum == 780);
}

static void bound_that_the_body_changes(int n)
{
    int last = -1;
#pragma acc kernels
    for (int i = 0, end = n; i < end; i++) {
        n += a[i];
        last = i;
    }
    CHECK(n == N + 780 && last == N - 1);
}

static void differences(int *out, const int *in, int n)
{
    int previous, two_back[N];
    for (int i = 0; i < n; i++) {
        two_back[i] = i < 2 ? 0 : two_back[i - 2] + 1;
        out[i] = i ? in[i] - previous + two_back[i] : 0; /* NOLINT(clang-analyzer-core.*) */
        previous = in[i];
    }
}

static void locals_of_a_routine(void)
{
#pragma acc kernels
    differences(b, a, N);
    CHECK_EACH(i, N, b[i], i ? 1 + i / 2 : 0);
}

static void members_mapped_one_by_one(void)
{
    struct {
        int n, gap[100], value;
    } s = {.n = N, .value = 7};
#pragma acc kernels copyin(s.n, s.value)
    for (int i = 0; i < s.n; i++)
        b[i] = a[i] % 2 ? s.value : 0;
    CHECK_EACH(i, N, b[i], i % 2 * 7);
}

static void jump_over_a_nest(int wanted)
{
#pragma acc kernels
    {
        for (int i = 0; i < N; i++)
            if (a[i] == wanted)
                goto found;
        for (int i = 0; i < N; i++)
            b[i] = -1;
    found:
        b[0] = wanted;
    }
    CHECK(b[0] == wanted && b[1] == (wanted < N ? 7 : -1));
}

/* The inner loop must not get gangs, which would not wait for each other.  */
static void loop_in_sequential_auto_loop(int n)
{
    static int rows[9][N];
    for (int j = 0; j < N; j++)
        rows[0][j] = j;
#pragma acc parallel loop auto
    for (int i = 1; i < 9; i++)
#pragma acc loop
        for (int j = 0; j < n; j++)
            rows[i][j] = rows[i - 1][n - 1 - j] + 1;
    CHECK_EACH(j, N, rows[8][j], j + 8);
}

int main(void)
{
    for (int i = 0; i < N; i++)
        a[i] = i;
    wrapping_indices((unsigned)opaque(-2), opaque(-1));
    bound_that_the_body_changes(opaque(N));
    locals_of_a_routine();
    members_mapped_one_by_one();
    jump_over_a_nest(5);
    jump_over_a_nest(N);
    loop_in_sequential_auto_loop(opaque(N));
}
