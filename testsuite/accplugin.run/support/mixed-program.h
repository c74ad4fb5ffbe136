/* A whole test that touches each kind of directive and the API, for tests of compiler options.  */

#include <openacc.h>

#include "check.h"

#define LENGTH 50
#define WHOLE(array) array [0:LENGTH]

#pragma acc routine seq
static int triple(int x)
{
    return 3 * x;
}

int main(void)
{
    int *a = sequence(LENGTH, 0, 1), sum = 0, odd = 0;

    /* The region finds this data only if the call and the directive reach the same runtime.  */
    acc_copyin(a, LENGTH * sizeof *a);
#pragma acc data copy(odd)
    {
#pragma acc parallel loop present(WHOLE(a)) reduction(+:sum)
        for (int i = 0; i < LENGTH; i++) {
            a[i] = triple(a[i]);
            sum += a[i];
#pragma acc atomic
            odd += a[i] % 2;
        }
    }
#pragma acc update self(WHOLE(a))
    acc_delete(a, LENGTH * sizeof *a);

    CHECK_EACH(i, LENGTH, a[i], 3 * i);
    CHECK_EQUAL(sum, 3 * 1225);
    CHECK_EQUAL(odd, 25);
    free(a);
}
