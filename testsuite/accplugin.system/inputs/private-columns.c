/* A loop of as many iterations as the argument says, each with a private array of run-time size.
   Prints how much device memory that took.  */

#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

static size_t free_bytes(void)
{
    return acc_get_property(0, acc_device_current, acc_property_free_memory);
}

int main(int count, char **arguments)
{
    int n = (int)strtol(arguments[1], NULL, 10), levels = 68 * count + 1, wrong = 0;
    double *sums = calloc(n, sizeof *sums);
    acc_init(acc_device_default);
    size_t before = free_bytes();
#pragma acc parallel loop copyout(sums[0:n])
    for (int i = 0; i < n; i++) {
        double t[levels];
        t[0] = i;
        for (int k = 1; k < levels; k++)
            t[k] = t[k - 1] + 1;
        sums[i] = t[i % levels];
    }
    printf("%zu\n", before - free_bytes());
    for (int i = 0; i < n; i++)
        wrong += sums[i] != i + i % levels;
    free(sums);
    return wrong ? 2 : 0;
}
