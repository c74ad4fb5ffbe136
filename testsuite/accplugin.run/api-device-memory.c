/* Memory from acc_malloc can be copied to, computed on through deviceptr, and read back.  */

#include <openacc.h>

#include "support/check.h"

enum { N = 40 };

int main(void)
{
    int *values = sequence(N, 0, 1), *device = acc_malloc(N * sizeof *device);
    CHECK(device);
    acc_memcpy_to_device(device, values, N * sizeof *device);

#pragma acc parallel loop deviceptr(device)
    for (int i = 0; i < N; i++)
        device[i] *= 3;

    int *second_half = device + N / 2;
#pragma acc data deviceptr(second_half)
#pragma acc parallel loop
    for (int i = 0; i < N / 2; i++)
        second_half[i] += 1000;

    acc_memcpy_from_device(values + 1, device + 1, (N - 2) * sizeof *device);
    CHECK_EACH(i, N - 1, values[i], 3 * i + (i >= N / 2) * 1000);
    CHECK_EQUAL(values[N - 1], N - 1);
    acc_free(device);
    free(values);
}
