/* Code between partitioned loops runs once, after the loop before it and before the next.  */

#include "support/check.h"

enum { ROWS = 5, N = 35 };

static void between_vector_loops(void)
{
    int a[ROWS][N], runs[ROWS] = {0};
#pragma acc parallel loop gang num_gangs(2) vector_length(16) copyout(a)
    for (int r = 0; r < ROWS; r++) {
        runs[r] += 1;
#pragma acc loop vector
        for (int i = 0; i < N; i++)
            a[r][i] = r + i;
        int last = a[r][N - 1];
        a[r][0] = 500;
        runs[r] += 10;
#pragma acc loop vector
        for (int i = 0; i < N; i++)
            a[r][i] += last;
        runs[r] += a[r][N - 2];
    }
    for (int r = 0; r < ROWS; r++) {
        CHECK_EACH(i, N, a[r][i], (i ? r + i : 500) + r + N - 1);
        CHECK_EQUAL(runs[r], 11 + 2 * r + 2 * N - 3);
    }
}

static void between_the_loops_of_a_worker(void)
{
    int a[ROWS][N], runs[ROWS] = {0}, total = 0;
#pragma acc parallel num_gangs(1) num_workers(3) vector_length(8) copyout(a) copy(total)
    {
        total += 1;
#pragma acc loop worker
        for (int r = 0; r < ROWS; r++) {
            int *row = a[r], ticket = ++runs[r];
#pragma acc loop vector
            for (int i = 0; i < N; i++)
                row[i] = ticket * i;
            runs[r] += row[N - 1 - r];
        }
        for (int r = 0; r < ROWS; r++)
            total += runs[r];
    }
    CHECK_EACH(r, ROWS, runs[r], N - r);
    CHECK_EQUAL(total, 1 + ROWS * N - 10);
}

/* Every lane must see the value from before the single lane's store.  */
static void read_then_overwritten(void)
{
    int seed[ROWS] = {3, 1, 4, 1, 5}, a[ROWS][N];
#pragma acc parallel loop gang vector_length(16) copyout(a)
    for (int r = 0; r < ROWS; r++) {
        int old = seed[r];
        seed[r] = old + 100;
#pragma acc loop vector
        for (int i = 0; i < N; i++)
            a[r][i] = old * 1000 + seed[r];
    }
    for (int r = 0; r < ROWS; r++)
        CHECK_EACH(i, N, a[r][i], (seed[r] - 100) * 1000 + seed[r]);
    CHECK_EQUAL(seed[4], 105);
}

int main(void)
{
    between_vector_loops();
    between_the_loops_of_a_worker();
    read_then_overwritten();
}
