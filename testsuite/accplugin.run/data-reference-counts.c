/* Data stays until both its structured and its dynamic count reach zero, and is copied only then.  */
/* { dg-require separate-memory } */

#include <openacc.h>

#include "support/check.h"

enum { N = 8 };

static int a[N];

static void set_on_device(int value)
{
#pragma acc parallel loop present(a)
    for (int i = 0; i < N; i++)
        a[i] = value;
}

static int is_present(void)
{
    return acc_is_present(a, sizeof a);
}

int main(void)
{
#pragma acc enter data copyin(a)
#pragma acc enter data create(a[2:3])
    set_on_device(1);
#pragma acc exit data copyout(a)
    CHECK(is_present() && a[0] == 0);
#pragma acc exit data copyout(a)
    CHECK(!is_present() && a[0] == 1);

    /* A dynamic reference outlives the construct.  */
#pragma acc data copy(a)
    {
#pragma acc enter data copyin(a)
        set_on_device(2);
    }
    CHECK(is_present() && a[0] == 1);
#pragma acc exit data delete (a)
    CHECK(!is_present() && a[0] == 1);

    /* And the construct outlives any number of exits.  */
#pragma acc enter data create(a)
#pragma acc data copy(a)
    {
        set_on_device(3);
#pragma acc exit data copyout(a)
#pragma acc exit data delete (a)
        CHECK(is_present() && a[0] == 1);
    }
    CHECK(!is_present() && a[0] == 3);

    for (int i = 0; i < 3; i++) {
#pragma acc enter data create(a)
    }
    set_on_device(4);
#pragma acc exit data finalize copyout(a)
    CHECK(!is_present() && a[N - 1] == 4);

    /* Leaving with absent data does nothing.  */
#pragma acc exit data copyout(a)
    CHECK(!is_present() && a[0] == 4);
}
