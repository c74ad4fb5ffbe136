/* A condition may keep a loop within a shorter array, so nothing is copied.  */
/* { dg-require separate-memory } */
/* { dg-shouldfail "absent" } */
/* { dg-launches none } */
/* { dg-output {the data that 'values' points to is not present} } */

#include "support/check.h"

int main(void)
{
    int *values = sequence(4, 0, 1), count = opaque(4);
#pragma acc parallel loop
    for (int i = 0; i < 1000; i++)
        if (i < count)
            values[i]++;
}
