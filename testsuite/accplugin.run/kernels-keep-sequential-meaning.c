/* A kernels region computes what its code computes in order, and its scalars are copied back.  */

#include "support/check.h"

enum { N = 37 };

static void loops_and_code_between(void)
{
    int a[N], b[N], total = 100, last = 0, steps = 0;
#pragma acc kernels
    {
        for (int i = 0; i < N; i++)
            a[i] = i + 1;
        for (int i = 1; i < N; i++)
            a[i] += a[i - 1];
        last = a[N - 1];
#pragma acc loop independent
        for (int i = 0; i < N; i++)
            b[i] = last - a[N - 1 - i];
#pragma acc loop independent reduction(+ : total)
        for (int i = 0; i < N; i++)
            total += a[i];
        while (total >> steps)
            steps++;
    }
    CHECK_EQUAL(last, N * (N + 1) / 2);
    CHECK_EACH(i, N, b[i], last - (N - i) * (N - i + 1) / 2);
    CHECK_EQUAL(total, 100 + N * (N + 1) * (N + 2) / 6);
    CHECK_EQUAL(steps, 14);
}

static void shift(int *to, const int *from, int n)
{
#pragma acc kernels loop present(to[0:n], from[0:n])
    for (int i = 0; i < n; i++)
        to[i] = from[i] + 2;
}

static void aliased_pointers(void)
{
    int *a = sequence(N, 5, 0);
#pragma acc data copy(a[0:N])
    shift(a + 1, a, N - 1);
    CHECK_EACH(i, N, a[i], 5 + 2 * i);
    free(a);
}

static void sizes_and_clauses(void)
{
    int grid[5][N], most = -1, runs = 0;
#pragma acc kernels loop independent gang(3) copyout(grid) async(1)
    for (int i = 0; i < 5; i++)
#pragma acc loop independent vector(8)
        for (int j = 0; j < N; j++)
            grid[i][j] = i * j;
#pragma acc kernels num_gangs(4) num_workers(2) vector_length(8) wait(1)
    {
        runs++;
#pragma acc loop collapse(2) reduction(max : most)
        for (int i = 0; i < 5; i++)
            for (int j = 0; j < N; j++)
                most = grid[i][j] > most ? grid[i][j] : most;
    }
    CHECK_EACH(k, 5 * N, grid[k / N][k % N], k / N * (k % N));
    CHECK_EQUAL(most, 4 * (N - 1));
    CHECK_EQUAL(runs, 1);
}

int main(void)
{
    loops_and_code_between();
    aliased_pointers();
    sizes_and_clauses();
}
