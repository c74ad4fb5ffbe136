/* A gang loop of no or one iteration runs that often, not once in each gang.  An optimiser that
   removes such a loop would break this.  */

#include "support/check.h"

static void known_at_compile_time(void)
{
    int count = 0, sum = 5;
#pragma acc parallel num_gangs(6) vector_length(8) copy(count) reduction(+:sum)
    {
#pragma acc loop gang reduction(+:sum)
        for (int i = 0; i < 1; i++) {
            sum += 10;
#pragma acc atomic
            count += 1;
#pragma acc loop vector
            for (int j = 3; j <= 3; j++) {
#pragma acc atomic
                count += 10;
            }
        }
#pragma acc loop gang vector reduction(+:sum)
        for (int i = 0; i < 0; i++) {
            sum += 1000;
#pragma acc atomic
            count += 1000;
        }
    }
    CHECK_EQUAL(count, 11);
    CHECK_EQUAL(sum, 15);
}

static void known_at_run_time(int n)
{
    int count = 0, product = 3;
#pragma acc parallel loop gang num_gangs(6) copy(count) reduction(*:product)
    for (int i = 0; i < n; i++) {
        product *= 2;
#pragma acc atomic
        count++;
    }
    CHECK_EQUAL(count, n > 0 ? n : 0);
    CHECK_EQUAL(product, n > 0 ? 3 << n : 3);
}

static void empty_section(int n)
{
    int *a = sequence(1, 42, 0);
#pragma acc parallel loop copy(a[0:n])
    for (int i = 0; i < n; i++)
        a[i] = 0;
    CHECK_EQUAL(a[0], 42);
    free(a);
}

int main(void)
{
    known_at_compile_time();
    for (int n = -1; n <= 2; n++)
        known_at_run_time(opaque(n));
    empty_section(opaque(0));
}
