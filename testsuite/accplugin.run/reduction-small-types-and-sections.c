/* Sections of narrow and complex elements are reduced in their own types.  */

#include <complex.h>
#include <stdbool.h>

#include "support/check.h"

enum { N = 300 };

int main(void)
{
    int n = opaque(3);
    unsigned char counts[5] = {9, 200, 200, 200, 9};
    short masks[3] = {-1, -1, 0x70};
    bool seen[4] = {false};
    float complex turns[3] = {1, 1, 2};
#pragma acc parallel loop vector_length(4) reduction(+ : counts[1:n]) reduction(& : masks[:n]) reduction(|| : seen) reduction(* : turns[0:n])
    for (int i = 0; i < N; i++) {
        counts[1 + i % 3]++;
        masks[i % 3] &= (short)~(1 << i % 5);
        seen[i % 4] = seen[i % 4] || i == 6;
        turns[i % 3] *= i < 5 ? I : 1;
    }
    CHECK_EACH(k, 5, counts[k], k % 4 ? 44 : 9);
    CHECK(masks[0] == ~31 && masks[1] == ~31 && masks[2] == 0x60);
    CHECK_EACH(k, 4, seen[k], k == 2);
    CHECK(turns[0] == -1 && turns[1] == -1 && turns[2] == 2 * I);
}
