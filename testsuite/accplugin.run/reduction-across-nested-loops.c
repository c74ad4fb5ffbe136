/* One variable reduced by each loop of a nest gets every iteration once.  */

#include "support/check.h"

static void clause_on_every_loop(int n)
{
    long sum = 7;
#pragma acc parallel loop gang num_gangs(3) num_workers(2) vector_length(8) reduction(+:sum)
    for (int i = 0; i < n; i++) {
        sum += 10000;
#pragma acc loop worker reduction(+:sum)
        for (int j = 0; j < 5; j++) {
            sum += 100;
#pragma acc loop vector reduction(+:sum)
            for (int k = 0; k < 19; k++)
                sum += 1;
        }
    }
    CHECK_EQUAL(sum, 7 + n * (10000 + 5 * (100 + 19)));
}

static void through_a_sequential_loop(int n)
{
    int sum = 0;
#pragma acc parallel loop gang reduction(+:sum)
    for (int i = 0; i < n; i++) {
#pragma acc loop seq reduction(+:sum)
        for (int j = 0; j < 3; j++) {
#pragma acc loop vector reduction(+:sum)
            for (int k = 0; k < 10; k++)
                sum += j;
        }
    }
    CHECK_EQUAL(sum, n * 30);
}

static void result_feeds_the_next_loop(int n)
{
    int out[8][12];
#pragma acc parallel loop gang copyout(out[0:n])
    for (int i = 0; i < n; i++) {
        int greatest = -1, sum = 0;
#pragma acc loop vector reduction(max:greatest)
        for (int j = 0; j < 12; j++)
            greatest = i + j > greatest ? i + j : greatest;
#pragma acc loop vector reduction(+:sum)
        for (int j = 0; j < 12; j++)
            sum += greatest - j;
#pragma acc loop vector
        for (int j = 0; j < 12; j++)
            out[i][j] = sum + j;
    }
    for (int i = 0; i < n; i++)
        CHECK_EACH(j, 12, out[i][j], 12 * (i + 11) - 66 + j);
}

static void by_two_loops_of_a_region(int n)
{
    int sum = 1;
#pragma acc parallel reduction(+:sum)
    {
#pragma acc loop reduction(+:sum)
        for (int i = 0; i < n; i++)
            sum += 2;
#pragma acc loop reduction(+:sum)
        for (int i = 0; i < 3 * n; i++)
            sum -= 100;
    }
    CHECK_EQUAL(sum, 1 + 2 * n - 300 * n);
}

int main(void)
{
    int n = opaque(7);
    clause_on_every_loop(n);
    through_a_sequential_loop(n);
    result_feeds_the_next_loop(n);
    by_two_loops_of_a_region(n);
}
