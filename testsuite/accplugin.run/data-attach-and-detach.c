/* Attachments are counted, and finalize ends them all.  */
/* { dg-require separate-memory } */

#include <openacc.h>

#include "support/check.h"

enum { N = 6 };

struct view {
    int count;
    int *values;
};

static int is_attached(struct view *view)
{
    int *on_device;
    acc_memcpy_from_device(&on_device, acc_deviceptr(&view->values), sizeof on_device);
    CHECK(on_device == view->values || on_device == acc_deviceptr(view->values));
    return on_device != view->values;
}

int main(void)
{
    int values[N] = {0};
    struct view view = {N, values};
#pragma acc enter data copyin(values)
#pragma acc enter data copyin(view)
    CHECK(!is_attached(&view));

#pragma acc enter data attach(view.values)
    acc_attach((void **)&view.values);
#pragma acc exit data detach(view.values)
    CHECK(is_attached(&view));
    acc_detach((void **)&view.values);
    CHECK(!is_attached(&view));

#pragma acc data attach(view.values)
    CHECK(is_attached(&view));
#pragma acc parallel loop attach(view.values)
    for (int i = 0; i < view.count; i++)
        view.values[i] = i;
    CHECK(!is_attached(&view));

    for (int i = 0; i < 3; i++) {
#pragma acc enter data attach(view.values) copyin(values)
    }
#pragma acc exit data detach(view.values) finalize
    CHECK(!is_attached(&view));
#pragma acc exit data copyout(view, values) finalize
    CHECK(view.values == values && !acc_is_present(values, sizeof values));
    CHECK_EACH(i, N, values[i], i);
}
