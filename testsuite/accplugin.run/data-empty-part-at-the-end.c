/* The last part of an array is empty, so its pointer is the array's end.  */

#include "support/check.h"

static void scatter(int *part, int count)
{
#pragma acc parallel loop
    for (int i = 0; i < count; i++)
        part[3 * i % count] += i;
}

int main(void)
{
    int *all = sequence(8, 0, 0);
#pragma acc data copy(all[0:8])
    {
        scatter(all, 8);
        scatter(all + 8, 0);
    }
    for (int i = 0; i < 8; i++)
        CHECK_EQUAL(all[3 * i % 8], i);
    free(all);
}
