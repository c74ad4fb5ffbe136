/* Routines of other files bring their own callees, constants, globals and private arrays.  */
/* { dg-additional-sources "support/row-routines.c support/digit-routines.c" } */

#include "support/external-routines.h"

#include "support/check.h"

enum { ROWS = 5 };

/* Each of the three files has a function of this name.  */
static int helper(int x)
{
    static const int table[] = {1000, 2000};
    return table[x % 2];
}

int main(void)
{
    int rows[ROWS][ROW_LENGTH], sums[ROWS];
    row_offset = 3;
#pragma acc update device(row_offset)
#pragma acc parallel loop gang vector_length(4) copyout(rows, sums)
    for (int r = 0; r < ROWS; r++) {
        int own[ROW_LENGTH];
        fill_backwards(own, 10 * r);
        sums[r] = own[0] + helper(r);
        fill_backwards(rows[r], 10 * r);
    }
    for (int r = 0; r < ROWS; r++) {
        CHECK_EACH(k, ROW_LENGTH, rows[r][k], 3 + 2 * (r + ROW_LENGTH - 1 - k));
        CHECK_EQUAL(sums[r], rows[r][0] + (r % 2 ? 2000 : 1000));
    }

#pragma acc parallel loop vector_length(4) copyout(sums)
    for (int r = 0; r < ROWS; r++) {
        struct digits digits = digits_of(111 * r);
        sums[r] = 100 * digits.count + digits.sum;
    }
    CHECK_EACH(r, ROWS, sums[r], r ? 300 + 3 * r : 0);
    CHECK_EQUAL(sum_of_all_digits(20), 2 * 45 + 10);
}
