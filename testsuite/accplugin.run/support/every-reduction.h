/* A whole test: every reduction operator at every level, against the same loop without directives.
   The including file first defines the type "value", a UNIT for the terms of the sum, and INTEGER
   if the bitwise operators apply.  Every partial result is exact, so order does not matter.  */

#include "check.h"

#ifdef INTEGER
#define BITWISE_CLAUSES reduction(&:bits_and) reduction(|:bits_or) reduction(^:bits_xor)
#define UPDATE_BITS(i)                                                                             \
    bits_and &= (value) ~(1 << (i) / 30);                                                          \
    bits_or |= (value)(1 << (i) / 30);                                                             \
    bits_xor ^= (value)((i)*3)
#else
#define BITWISE_CLAUSES
#define UPDATE_BITS(i) (void)0
#endif

#define ARITHMETIC_CLAUSES reduction(+:sum) reduction(*:product)
#define EXTREMUM_CLAUSES reduction(max:greatest) reduction(min:least)
#define LOGICAL_CLAUSES reduction(&&:all) reduction(||:any)
#define EVERY_CLAUSE ARITHMETIC_CLAUSES EXTREMUM_CLAUSES LOGICAL_CLAUSES BITWISE_CLAUSES

/* No initial value of the arithmetic and bitwise operators is the identity, so losing one shows.  */
#define DECLARE_ALL                                                                                \
    value sum = 5, product = 3, greatest = (value)-120, least = 120, all = 1, any = 0;             \
    value bits_and = (value)~32, bits_or = 64, bits_xor = 9

/* The maximum is over negative values and the minimum over positive ones, so that zero cannot pass
   for the identity.  */
#define UPDATE_ALL(i)                                                                              \
    do {                                                                                           \
        value low = (value)(-5 - ((i) + 1) * 37 % 101), high = (value)(5 + ((i) + 1) * 41 % 103);  \
        sum += (value)((i) % 7 * UNIT);                                                            \
        product *= (i) % 50 == 3 ? 2 : 1;                                                          \
        greatest = low > greatest ? low : greatest;                                                \
        if (high < least)                                                                          \
            least = high;                                                                          \
        all = all && (i) != 50;                                                                    \
        any = any || (i) == 100;                                                                   \
        UPDATE_BITS(i);                                                                            \
    } while (0)

#define STORE_ALL(row)                                                                             \
    (row)[0] = sum, (row)[1] = product, (row)[2] = greatest, (row)[3] = least, (row)[4] = all,     \
    (row)[5] = any, (row)[6] = bits_and, (row)[7] = bits_or, (row)[8] = bits_xor

/* Row R has R * STEP iterations.  */
enum { ROWS = 4, STEP = 43, OPERATORS = 9 };

static value got[ROWS][OPERATORS], want[ROWS][OPERATORS];

static void without_directives(void)
{
    for (int r = 0; r < ROWS; r++) {
        DECLARE_ALL;
        for (int i = 0; i < r * STEP; i++)
            UPDATE_ALL(i);
        STORE_ALL(want[r]);
    }
}

static void over_all_levels(void)
{
    for (int r = 0; r < ROWS; r++) {
        DECLARE_ALL;
#pragma acc parallel loop EVERY_CLAUSE
        for (int i = 0; i < r * STEP; i++)
            UPDATE_ALL(i);
        STORE_ALL(got[r]);
    }
}

static void over_gangs(void)
{
    for (int r = 0; r < ROWS; r++) {
        DECLARE_ALL;
#pragma acc parallel num_gangs(5) EVERY_CLAUSE
        {
#pragma acc loop gang EVERY_CLAUSE
            for (int i = 0; i < r * STEP; i++)
                UPDATE_ALL(i);
        }
        STORE_ALL(got[r]);
    }
}

static void over_workers(void)
{
#pragma acc parallel loop gang num_gangs(2) num_workers(3) copyout(got)
    for (int r = 0; r < ROWS; r++) {
        DECLARE_ALL;
#pragma acc loop worker EVERY_CLAUSE
        for (int i = 0; i < r * STEP; i++)
            UPDATE_ALL(i);
        STORE_ALL(got[r]);
    }
}

static void over_lanes(void)
{
#pragma acc parallel loop gang num_gangs(3) vector_length(32) copyout(got)
    for (int r = 0; r < ROWS; r++) {
        DECLARE_ALL;
#pragma acc loop vector EVERY_CLAUSE
        for (int i = 0; i < r * STEP; i++)
            UPDATE_ALL(i);
        STORE_ALL(got[r]);
    }
}

static void over_workers_and_lanes(void)
{
#pragma acc parallel loop gang num_gangs(2) num_workers(2) vector_length(8) copyout(got)
    for (int r = 0; r < ROWS; r++) {
        DECLARE_ALL;
#pragma acc loop worker vector EVERY_CLAUSE
        for (int i = 0; i < r * STEP; i++)
            UPDATE_ALL(i);
        STORE_ALL(got[r]);
    }
}

static void in_a_serial_region(void)
{
    for (int r = 0; r < ROWS; r++) {
        DECLARE_ALL;
#pragma acc serial loop EVERY_CLAUSE
        for (int i = 0; i < r * STEP; i++)
            UPDATE_ALL(i);
        STORE_ALL(got[r]);
    }
}

/* A failure's index counts operators, row after row.  */
static void check_level(void (*compute)(void), const char *name)
{
    compute();
    for (int r = 0; r < ROWS; r++)
        for (int o = 0; o < OPERATORS; o++) {
            check_near(got[r][o], want[r][o], 0, name, r * OPERATORS + o, __FILE__, __LINE__);
            got[r][o] = 77;
        }
}

#define CHECK_LEVEL(function) check_level(function, #function)

int main(void)
{
    without_directives();
    CHECK_LEVEL(over_all_levels);
    CHECK_LEVEL(over_gangs);
    CHECK_LEVEL(over_workers);
    CHECK_LEVEL(over_lanes);
    CHECK_LEVEL(over_workers_and_lanes);
    CHECK_LEVEL(in_a_serial_region);
}
