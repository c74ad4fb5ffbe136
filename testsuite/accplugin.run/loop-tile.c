/* Tiled nests run each iteration once, also where the tiles do not divide them.  */

#include "support/check.h"

enum { X = 5, Y = 11, Z = 7 };

int main(void)
{
    int plane[Y][Z] = {{0}}, cube[X][Y][Z] = {{{0}}}, line[Y] = {0}, sum = 1, y = opaque(Y);
#pragma acc parallel loop tile(4, 3)
    for (int j = 0; j < y; j++)
        for (int k = Z - 1; k >= 0; k--)
            plane[j][k] += j * Z + k + 1;
    CHECK_EACH(i, Y * Z, plane[i / Z][i % Z], i + 1);

#pragma acc parallel loop gang vector tile(*, 2, *) reduction(+ : sum)
    for (int i = 0; i < X; i++)
        for (int j = 0; j < y; j += 2)
            for (int k = 0; k < Z; k++) {
                cube[i][j][k]++;
                sum += i;
            }
    CHECK_EACH(i, X * Y * Z, cube[i / Z / Y][i / Z % Y][i % Z], i / Z % Y % 2 == 0);
    CHECK_EQUAL(sum, 1 + X * (X - 1) / 2 * ((Y + 1) / 2) * Z);

#pragma acc kernels loop independent gang worker tile(64)
    for (int j = 1; j < y; j++)
        line[j] += j;
    CHECK_EACH(j, Y, line[j], j);
}
