/* Gangs form a grid of up to three dimensions, each of which a loop can divide.  */

#include <openacc.h>

#include "support/check.h"

enum { X = 5, Y = 4, Z = 7 };

#pragma acc routine gang(dim : 1)
static void add_to_row(int *row, int value)
{
#pragma acc loop gang(dim : 1)
    for (int k = 0; k < Z; k++)
        row[k] += value;
}

int main(void)
{
    int cube[X][Y][Z] = {{{0}}}, plane[Y][Z] = {{0}}, visits[Y] = {0}, sum = 0, two = opaque(2);
#pragma acc parallel num_gangs(3, two, 2) vector_length(4) reduction(+ : sum)
#pragma acc loop gang(dim : 3) reduction(+ : sum)
    for (int i = 0; i < X; i++)
#pragma acc loop gang(dim : 2) reduction(+ : sum)
        for (int j = 0; j < Y; j++)
#pragma acc loop gang(dim : 1) vector reduction(+ : sum)
            for (int k = 0; k < Z; k++) {
                cube[i][j][k] += (i * Y + j) * Z + k + 1;
                sum++;
            }
    CHECK_EACH(i, X * Y * Z, cube[i / Z / Y][i / Z % Y][i % Z], i + 1);
    CHECK_EQUAL(sum, X * Y * Z);

    /* The gangs along the first dimension all run the code around its loop.  */
#pragma acc parallel loop gang(dim : 2) num_gangs(3, 2) vector_length(4)
    for (int j = 0; j < Y; j++) {
#pragma acc atomic
        visits[j]++;
        add_to_row(plane[j], j + 1);
    }
    CHECK_EACH(i, Y * Z, plane[i / Z][i % Z], i / Z + 1);
    CHECK_EACH(j, Y, visits[j], acc_get_device_type() == acc_device_host ? 1 : 3);
}
