/* A construct governs exactly the next statement, and is itself one statement.  */

#include "support/check.h"

static int choose(int which)
{
    int a[1] = {0};
    if (which == 0)
#pragma acc serial
        a[0] = 1;
    else if (which == 1)
#pragma acc data copy(a)
#pragma acc parallel loop
        for (int i = 0; i < 1; i++)
            a[i] = 2;
    else
        a[0] = 3;
    return a[0];
}

/* The break and the continue belong to the user's statements around the constructs.  */
static int inside_switch_and_loop(int n)
{
    int a[1] = {0};
    for (int i = 0; i < n; i++) {
        switch (i % 3) {
        case 0:
#pragma acc serial
            a[0] += 1;
            break;
        case 1: continue;
        default:
#pragma acc serial
            switch (i) {
            case 2: a[0] += 10; break;
            default: a[0] += 100;
            }
        }
        a[0] += 1000;
    }
    return a[0];
}

/* Clause names are not reserved, and a bound may be any expression.  */
static void clause_names_as_variables(void)
{
    int copy[8] = {0}, gang = 2, vector = opaque(1), async = 3;
#pragma acc parallel loop gang, copy(copy[vector ? gang : 0:sizeof(int[3]) / sizeof(int)])
    for (int loop = gang; loop < 5; loop++)
        copy[loop] = async + vector;
    CHECK_EACH(i, 8, copy[i], i >= 2 && i < 5 ? 4 : 0);
}

int main(void)
{
    CHECK_EACH(i, 3, choose(opaque(i)), i + 1);
    CHECK_EQUAL(inside_switch_and_loop(opaque(6)), 4112);
    clause_names_as_variables();

#pragma acc parallel
    {
    }
}
