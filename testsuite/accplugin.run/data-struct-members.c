/* A struct's pointer member leads to device data on the device, and is unchanged on the host.  */

#include "support/check.h"

enum { N = 18 };

struct list {
    int count;
    int *values;
};

static void doubled(struct list *list)
{
#pragma acc parallel loop present(list[0:1])
    for (int i = 0; i < list->count; i++)
        list->values[i] *= 2;
}

int main(void)
{
    int *values = sequence(N, 0, 1);
    struct list list = {N, values}, *pointer = &list;

#pragma acc data copy(list) copy(list.values[0:N])
    doubled(&list);
    CHECK(list.values == values);
    CHECK_EACH(i, N, values[i], 2 * i);

#pragma acc enter data copyin(pointer[0:1])
#pragma acc enter data copyin(pointer->values[0:pointer->count])
    doubled(pointer);
#pragma acc update self(pointer->values[0:2])
    CHECK_EQUAL(values[1], 4);
#pragma acc exit data copyout(pointer->values[0:pointer->count])
#pragma acc exit data copyout(pointer[0:1])
    CHECK(list.values == values);
    CHECK_EACH(i, N, values[i], 4 * i);
    free(values);
}
