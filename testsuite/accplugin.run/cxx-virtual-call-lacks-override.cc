/* { dg-additional-sources "support/bodies.cc" } */
/* { dg-require kernels } */
/* { dg-shouldfail "the override has no device code" } */
/* { dg-output {cannot run the override '\(anonymous namespace\)::host_only::mass\(int\) const'} } */

#include "support/bodies.h"

int main()
{
    body *object = make_body(HOST_ONLY, 0);
    long mass = 1;
#pragma acc serial copy(mass)
    mass = object->mass(1);
    return (int)mass;
}
