/* Rows that a region swaps come back in their new order with a section of a pointer to pointers.  */

#include "support/check.h"

static void swap_rows(int **a)
{
#pragma acc kernels
    {
        int *first = a[0];
        a[0] = a[1];
        a[1] = first;
        a[0][0] += 10;
    }
}

int main(void)
{
    int one[2] = {1, 1}, two[2] = {2, 2}, *rows[2] = {one, two}, **a = rows;
#pragma acc data copy(a[0:2][0:2])
    swap_rows(a);
    CHECK(a[0] == two && a[1] == one && two[0] == 12);

#pragma acc enter data copyin(a[0:2][0:2])
    swap_rows(a);
#pragma acc update self(a[0:2][0:2])
    CHECK(a[0] == one && a[1] == two && one[0] == 11);
    swap_rows(a);
#pragma acc exit data copyout(a[0:2][0:2])
    CHECK(a[0] == two && a[1] == one && two[0] == 22);
}
