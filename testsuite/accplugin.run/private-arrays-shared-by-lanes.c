/* The lanes of a gang or worker share its private arrays: one reads what another wrote.  */

#include "support/check.h"

enum { ROWS = 9, N = 40 };

static void per_gang_by_clause(void)
{
    int t[N], out[ROWS][N];
#pragma acc parallel loop gang num_gangs(4) vector_length(16) private(t) copyout(out)
    for (int r = 0; r < ROWS; r++) {
#pragma acc loop vector
        for (int i = 0; i < N; i++)
            t[i] = 100 * r + i;
#pragma acc loop vector
        for (int i = 0; i < N; i++)
            out[r][i] = t[N - 1 - i];
    }
    for (int r = 0; r < ROWS; r++)
        CHECK_EACH(i, N, out[r][i], 100 * r + N - 1 - i);
}

static void per_gang_by_declaration(void)
{
    int out[ROWS][N];
#pragma acc parallel loop gang num_gangs(2) num_workers(2) vector_length(8) copyout(out)
    for (int r = 0; r < ROWS; r++) {
        int t[N];
#pragma acc loop worker vector
        for (int i = 0; i < N; i++)
            t[i] = r;
        for (int i = 1; i < N; i++)
            t[i] += t[i - 1];
#pragma acc loop worker vector
        for (int i = 0; i < N; i++)
            out[r][i] = t[i];
    }
    for (int r = 0; r < ROWS; r++)
        CHECK_EACH(i, N, out[r][i], r * (i + 1));
}

static void per_worker(void)
{
    int t[N], out[ROWS][N];
#pragma acc parallel loop gang worker num_gangs(2) num_workers(3) vector_length(8) private(t)
    for (int r = 0; r < ROWS; r++) {
#pragma acc loop vector
        for (int i = 0; i < N; i++)
            t[i] = r * i;
#pragma acc loop vector
        for (int i = 0; i < N; i++)
            out[r][i] = t[(i + 1) % N];
    }
    for (int r = 0; r < ROWS; r++)
        CHECK_EACH(i, N, out[r][i], r * ((i + 1) % N));
}

int main(void)
{
    per_gang_by_clause();
    per_gang_by_declaration();
    per_worker();
}
