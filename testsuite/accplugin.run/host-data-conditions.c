/* In host_data a name means device memory, unless if or if_present says otherwise.  */

#include <openacc.h>

#include "support/check.h"

enum { N = 12 };

static void negate(int *device, int n)
{
#pragma acc parallel loop deviceptr(device)
    for (int i = 0; i < n; i++)
        device[i] = -device[i];
}

int main(void)
{
    int array[N] = {1, 2, 3}, scalar = 5;
    int *heap = sequence(N, 0, 1);
    /* It starts where a mapping ends.  */
    int *absent = heap + N, *seen[2], *host[] = {array, absent};
#pragma acc data copy(array, scalar, heap[2:N - 2])
    {
#pragma acc host_data use_device(array, heap, scalar) if_present
        {
            seen[0] = &array[1];
            negate(array, N);
            negate(&scalar, 1);
        }
        CHECK(seen[0] == acc_deviceptr(&array[1]));

        int *inside = heap + 4;
#pragma acc host_data use_device(inside)
        negate(inside, 2);
        CHECK(inside == heap + 4);

        for (int is_wanted = 0; is_wanted < 2; is_wanted++) {
#pragma acc host_data use_device(array, absent) if (is_wanted) if_present
            {
                seen[0] = array;
                seen[1] = absent;
            }
            CHECK(seen[0] == (is_wanted ? acc_deviceptr(array) : host[0]) && seen[1] == host[1]);
        }
#pragma acc host_data use_device(absent) if (opaque(0))
        seen[1] = absent;
        CHECK(seen[1] == host[1]);
    }
    CHECK(array[2] == -3 && scalar == -5);
    CHECK_EACH(i, N, heap[i], i == 4 || i == 5 ? -i : i);
    free(heap);
}
