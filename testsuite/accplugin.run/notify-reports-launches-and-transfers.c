/* ACCOFFLOAD_NOTIFY reports each launch and transfer with its place, and resident data does not
   move between launches.  */
/* { dg-require separate-memory } */
/* { dg-set-target-env-var ACCOFFLOAD_NOTIFY 3 } */
/* { dg-output {^upload [^ ]*transfers\.c:100 variable=input[^ ]* bytes=64[^[:cntrl:]]*.} } */
/* { dg-output {launch [^ ]*transfers\.c:200 [^[:cntrl:]]* gangs=3 [^[:cntrl:]]* queue=sync [^[:cntrl:]]*.} } */
/* { dg-output {launch [^ ]*transfers\.c:300 [^[:cntrl:]]* queue=7 [^[:cntrl:]]*.} } */
/* { dg-output {download [^ ]*transfers\.c:100 variable=output[^ ]* bytes=128[^[:cntrl:]]*.$} } */

#include "support/check.h"

int main(void)
{
    int input[16] = {[15] = 4};
    long output[16];
#line 100
#pragma acc data copyin(input) copyout(output)
    {
#line 200
#pragma acc parallel loop num_gangs(3)
        for (int i = 0; i < 16; i++)
            output[i] = input[i];
#line 300
#pragma acc parallel loop async(7)
        for (int i = 0; i < 16; i++)
            output[i] += input[i];
#pragma acc wait
    }
    CHECK_EQUAL(output[15], 8);
}
