/* Gang, worker and vector routines share their loops among the levels that the caller has left.  */

#include "support/check.h"

enum { X = 3, Y = 5, Z = 11 };

/* Its array is shared by the lanes, and its other code runs once.  */
#pragma acc routine vector
static int reverse_and_sum(int *row, int *calls)
{
    int copy[Z], sum = 0;
    ++*calls;
#pragma acc loop vector
    for (int k = 0; k < Z; k++)
        copy[k] = row[k];
#pragma acc loop vector reduction(+ : sum)
    for (int k = 0; k < Z; k++) {
        row[k] = copy[Z - 1 - k];
        sum += row[k];
    }
    return sum;
}

#pragma acc routine worker
static int sum_plane(int (*plane)[Z], int *calls, int rows)
{
    if (rows == 0)
        return -1;
    int sum = 0;
#pragma acc loop worker reduction(+ : sum)
    for (int j = 0; j < rows; j++)
        sum += reverse_and_sum(plane[j], &calls[j]);
    return sum;
}

#pragma acc routine gang
static void sum_planes(int (*cube)[Y][Z], int (*calls)[Y], int *sums)
{
#pragma acc loop
    for (int i = 0; i < X; i++)
        sums[i] = sum_plane(cube[i], calls[i], Y);
}

static int cube[X][Y][Z], calls[X][Y], sums[X];

static void check_after(int rounds)
{
    for (int i = 0; i < X; i++) {
        CHECK_EQUAL(sums[i], Y * (Z * i + Z * (Z - 1) / 2));
        CHECK_EACH(j, Y, calls[i][j], rounds);
        CHECK_EACH(k, Y * Z, cube[i][k / Z][k % Z], i + (rounds % 2 ? Z - 1 - k % Z : k % Z));
        sums[i] = 0;
    }
}

int main(void)
{
    for (int k = 0; k < X * Y * Z; k++)
        cube[k / Z / Y][k / Z % Y][k % Z] = k / Z / Y + k % Z;

#pragma acc parallel num_gangs(2) num_workers(2) vector_length(4)
    sum_planes(cube, calls, sums);
    check_after(1);

#pragma acc parallel loop num_workers(3) vector_length(4)
    for (int i = 0; i < X; i++)
        sums[i] = sum_plane(cube[i], calls[i], 0) + 1 + sum_plane(cube[i], calls[i], Y);
    check_after(2);

#pragma acc parallel loop gang vector_length(8)
    for (int i = 0; i < X; i++)
        for (int j = 0; j < Y; j++)
            sums[i] += reverse_and_sum(cube[i][j], &calls[i][j]);
    check_after(3);

#pragma acc serial
    sum_planes(cube, calls, sums);
    check_after(4);

    sum_planes(cube, calls, sums);
    check_after(5);
}
