/* A flag that some lanes set stays set: the others must not store its old value back.  Every store
   writes the same value, which is how programs search without a reduction.  */

#include "support/check.h"

enum { ROWS = 6, N = 150 };

static int contains_multiple(const int *a, int divisor)
{
    int found = 0;
#pragma acc parallel loop copyin(a[0:N]) copy(found)
    for (int i = 0; i < N; i++)
        if (a[i] % divisor == 0)
            found = 1;
    return found;
}

static void one_flag_for_each_gang(const int *a)
{
    int hits[ROWS];
#pragma acc parallel loop gang vector_length(16) copyin(a[0:N]) copyout(hits)
    for (int r = 0; r < ROWS; r++) {
        int found = 0;
#pragma acc loop vector
        for (int i = 0; i < N; i++)
            if (a[i] % (47 * r + 2) == 0)
                found = 1;
        hits[r] = found;
    }
    CHECK_EACH(r, ROWS, hits[r], 47 * r + 2 <= N);
}

int main(void)
{
    int *a = sequence(N, 1, 1);
    CHECK(contains_multiple(a, 3));
    CHECK(contains_multiple(a, 77));
    CHECK(!contains_multiple(a, N + 1));
    one_flag_for_each_gang(a);
    free(a);
}
