/* Names that mean something in OpenCL C or CUDA C are ordinary names in C.  */

#include "support/check.h"

struct float4 {
    int this, class;
};

#pragma acc routine seq
__attribute__((noinline)) static int get_global_id(int kernel)
{
    return 2 * kernel;
}

#pragma acc routine seq
__attribute__((noinline)) static int barrier(int half)
{
    return half + 1;
}

int main(void)
{
    int global[8], local = 1, constant = 2, threadIdx = 3, größe = 4, dollar$ = 5;
    struct float4 template = {6, 7};
#pragma acc parallel loop copyout(global)
    for (int new = 0; new < 8; new ++)
        global[new] = barrier(get_global_id(new)) + local + constant + threadIdx + größe + dollar$ +
                      template.this + template.class;
    CHECK_EACH(i, 8, global[i], 2 * i + 29);
}
