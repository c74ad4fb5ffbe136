/* What row-routines.c and digit-routines.c define.  */

#ifndef EXTERNAL_ROUTINES_H
#define EXTERNAL_ROUTINES_H

enum { ROW_LENGTH = 9 };

struct digits {
    int count, sum;
};

extern int row_offset;
#pragma acc declare create(row_offset)

#pragma acc routine seq
struct digits digits_of(int number);

/* Sets ROW, from its end, to ROW_OFFSET plus twice the digit sums of FIRST and what follows.  */
#pragma acc routine vector
void fill_backwards(int *row, int first);

/* Of the numbers below LIMIT, in a region of its own.  */
int sum_of_all_digits(int limit);

#endif
