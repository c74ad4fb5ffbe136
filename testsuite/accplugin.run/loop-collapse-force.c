/* collapse(force:) joins loops that have code between them.  That code may run more than once.  */

#include "support/check.h"

enum { X = 4, Y = 9, Z = 3 };

int main(void)
{
    int scale[X] = {2, 3, 5, 7}, plane[X][Y] = {{0}}, sum = 0;
#pragma acc parallel loop collapse(force : 2)
    for (int i = 0; i < X; i++) {
        int factor = scale[i] * 10;
        for (int j = 0; j < Y; j++)
            plane[i][j] += factor + j;
    }
    CHECK_EACH(k, X * Y, plane[k / Y][k % Y], scale[k / Y] * 10 + k % Y);

#pragma acc parallel loop gang vector collapse(force : 3) reduction(+ : sum)
    for (int i = 0; i < X; i++) {
        int factor = scale[i];
        for (int j = 0; j < Y; j++) {
            int term = factor * j;
            for (int k = 0; k < Z; k++)
                sum += term;
        }
    }
    CHECK_EQUAL(sum, 17 * (Y * (Y - 1) / 2) * Z);
}
