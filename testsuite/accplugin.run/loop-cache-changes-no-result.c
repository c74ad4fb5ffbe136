/* A cache directive is a hint, on elements and on sections.  */

#include "support/check.h"

enum { N = 40 };

int main(void)
{
    int *in = sequence(N, 0, 2), out[N] = {0}, weights[2][3] = {{1, 2, 1}, {0, 0, 0}};
#pragma acc parallel loop copyin(in[0:N])
    for (int i = 1; i < N - 1; i++) {
#pragma acc cache(readonly : in[i - 1 : 3], weights[0 : 1][0 : 3])
#pragma acc cache(out[i])
        for (int k = 0; k < 3; k++) {
#pragma acc cache(weights[0][k])
            out[i] += weights[0][k] * in[i - 1 + k];
        }
    }
    CHECK_EACH(i, N - 1, out[i], 8 * i);
    free(in);
}
