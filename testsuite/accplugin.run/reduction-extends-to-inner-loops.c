/* A reduction also covers the inner partitioned loops that update its variable without a clause of
   their own, as programs written for NVIDIA's compiler expect.  */

#include "support/check.h"

int main(void)
{
    int n = opaque(9), m = opaque(45);

    int sum = 3;
#pragma acc parallel loop reduction(+:sum)
    for (int i = 0; i < n; i++) {
#pragma acc loop
        for (int j = 0; j < m; j++)
            sum += i;
    }
    CHECK_EQUAL(sum, 3 + m * n * (n - 1) / 2);

    double greatest = -1;
#pragma acc parallel loop gang num_gangs(2) num_workers(2) vector_length(8) reduction(max:greatest)
    for (int i = 0; i < n; i++) {
#pragma acc loop worker
        for (int j = 0; j < 3; j++) {
#pragma acc loop vector
            for (int k = 0; k < m; k++) {
                double height = 1000 - abs(i - 4) - abs(j - 1) - abs(k - 30);
                if (height > greatest)
                    greatest = height;
            }
        }
    }
    CHECK_EQUAL(greatest, 1000);

    int count = 0;
#pragma acc parallel reduction(+:count)
    {
#pragma acc loop gang vector
        for (int i = 0; i < n * m; i++)
            count++;
    }
    CHECK_EQUAL(count, n * m);
}
