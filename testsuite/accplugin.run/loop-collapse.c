/* A collapsed nest visits each combination of indices once.  */

#include "support/check.h"

enum { X = 6, Y = 9, Z = 11 };

static void three_deep(int nx, int ny, int nz)
{
    int a[X][Y][Z] = {{{0}}}, count = 0;
#pragma acc parallel loop collapse(3) reduction(+:count)
    for (int x = 0; x < nx; x++)
        for (int y = 0; y < ny; y++) {
            for (int z = 0; z < nz; z++) {
                a[x][y][z] += 1 + 10000 * x + 100 * y + z;
                count++;
            }
        }
    CHECK_EQUAL(count, nx > 0 && ny > 0 && nz > 0 ? nx * ny * nz : 0);
    for (int x = 0; x < X; x++)
        for (int y = 0; y < Y; y++)
            CHECK_EACH(z, Z, a[x][y][z],
                       x < nx && y < ny && z < nz ? 1 + 10000 * x + 100 * y + z : 0);
}

static void mixed_directions_and_types(int step)
{
    int a[Y][Z] = {{0}}, y;
    long z;
#pragma acc parallel loop gang vector collapse(2)
    for (y = Y - 1; y >= 0; y -= 2)
        for (z = 1; z < Z; z += step)
            a[y][z]++;
    for (int row = 0; row < Y; row++)
        CHECK_EACH(k, Z, a[row][k], row % 2 == 0 && k % step == 1);
}

static void above_and_below_another_level(void)
{
    int a[X][Y], sums[X];
#pragma acc parallel loop gang collapse(2) num_gangs(4) vector_length(8) copyout(a)
    for (int x = 0; x < X; x++)
        for (int y = 0; y < Y; y++) {
            int sum = 0;
#pragma acc loop vector reduction(+:sum)
            for (int z = 0; z < Z; z++)
                sum += x * y;
            a[x][y] = sum;
        }
#pragma acc parallel loop gang collapse(1) copyin(a) copyout(sums)
    for (int x = 0; x < X; x++) {
        int sum = 0;
#pragma acc loop vector collapse(2) reduction(+:sum)
        for (int y = 0; y < Y; y++)
            for (int z = 0; z < x; z++)
                sum += a[x][y];
        sums[x] = sum;
    }
    CHECK_EACH(x, X, sums[x], Z * x * x * 36);
}

int main(void)
{
    three_deep(opaque(X), opaque(Y), opaque(Z));
    three_deep(opaque(1), opaque(4), opaque(1));
    three_deep(opaque(3), opaque(0), opaque(5));
    three_deep(opaque(2), opaque(-2), opaque(-3));
    mixed_directions_and_types(opaque(3));
    above_and_below_another_level();
}
