/* A file that both exports and imports routines, and has a region too.  */

#include "external-routines.h"

int row_offset;
#pragma acc declare create(row_offset)

static int helper(int x)
{
    static const int factors[] = {2, 0};
    return row_offset + factors[x < 0] * x;
}

#pragma acc routine vector
void fill_backwards(int *row, int first)
{
    int forwards[ROW_LENGTH];
#pragma acc loop vector
    for (int k = 0; k < ROW_LENGTH; k++)
        forwards[k] = helper(digits_of(first + k).sum);
#pragma acc loop vector
    for (int k = 0; k < ROW_LENGTH; k++)
        row[k] = forwards[ROW_LENGTH - 1 - k];
}

int sum_of_all_digits(int limit)
{
    int sum = 0;
#pragma acc parallel loop vector_length(4) reduction(+ : sum)
    for (int i = 0; i < limit; i++)
        sum += digits_of(i).sum;
    return sum;
}
