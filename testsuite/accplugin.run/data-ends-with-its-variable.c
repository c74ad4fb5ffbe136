/* A local that is left mapped does not lend its stale copy to the next one in its place.  */
/* { dg-require separate-memory } */

#include "support/check.h"

__attribute__((noinline)) static int first_element(int value)
{
    int local[4] = {value}, seen;
#pragma acc enter data copyin(local)
#pragma acc serial present(local) copyout(seen)
    seen = local[0];
    return seen;
}

int main(void)
{
    CHECK_EACH(i, 3, first_element(i + 5), i + 5);
}
