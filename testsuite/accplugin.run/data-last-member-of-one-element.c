/* An array of one element at the end of a structure need not stand for a longer one.  */

#include "support/check.h"

enum { N = 4, PARTS = 1 };

struct mixture {
    int count;
    int parts[PARTS];
};

int main(void)
{
    struct mixture variable = {1, {3}}, *pointer = &variable;
    struct {
        struct mixture first;
        int factor;
    } outer = {{1, {5}}, 2}, *nested = &outer;
    int sums[N] = {0};
#pragma acc parallel loop copyin(pointer[0 : 1], nested[0 : 1])
    for (int i = 0; i < N; i++) {
#pragma acc loop seq
        for (int k = 0; k < PARTS; k++)
            sums[i] += pointer->parts[k];
        for (unsigned k = 0; k < PARTS; k++)
            sums[i] += pointer->parts[k];
        for (int k = 0; k < nested->first.count; k++)
            sums[i] += nested->first.parts[k] * nested->factor;
    }
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        for (int k = 0; k < variable.count; k++)
            sums[i] += variable.parts[k];
    CHECK_EACH(i, N, sums[i], 19);
}
