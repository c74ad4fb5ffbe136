/* No update is lost, for any operator and any way of writing it.  */

#include "support/check.h"

enum { N = 96 };

static void commutative(void)
{
    int v[8] = {0, 0, 0, 0, 1, -1, 0, 0};
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
#pragma acc atomic
        v[0]++;
#pragma acc atomic update
        --v[1];
#pragma acc atomic
        v[2] += i;
#pragma acc atomic
        v[3] = v[3] - 2 * i;
#pragma acc atomic
        v[4] *= i % 10 == 0 ? 2 : 1;
#pragma acc atomic
        v[5] &= ~(1 << i % 12);
#pragma acc atomic
        v[6] = 1 << i % 20 | v[6];
#pragma acc atomic
        v[7] ^= i + 1;
    }
    const int want[] = {N, -N, 4560, -9120, 1024, ~0xfff, 0xfffff, N};
    CHECK_EACH(k, 8, v[k], want[k]);
}

/* Every iteration applies the same function, so their order does not matter.  */
static void not_commutative(void)
{
    long v[6] = {3, -(1L << 50), 1L << 50, 5, 4, 1};
#pragma acc parallel loop num_gangs(3) vector_length(4)
    for (int i = 0; i < 21; i++) {
#pragma acc atomic
        v[0] <<= 2;
#pragma acc atomic
        v[1] = v[1] >> 1;
#pragma acc atomic
        v[2] /= -2;
#pragma acc atomic
        v[3] = 100 - v[3];
#pragma acc atomic
        v[4] = 36 / v[4];
#pragma acc atomic
        v[5] = 2 >> v[5];
    }
    const long want[] = {3L << 42, -(1L << 29), -(1L << 29), 95, 9, 1};
    CHECK_EACH(k, 6, v[k], want[k]);
}

static void histogram(int n)
{
    int *bins = sequence(7, 0, 0);
#pragma acc parallel loop gang copy(bins[0:7])
    for (int r = 0; r < 4; r++) {
#pragma acc loop vector
        for (int i = 0; i < n; i++) {
#pragma acc atomic update
            bins[(i + r) % 7] += 1;
        }
    }
    CHECK_EACH(k, 7, bins[k], 4 * n / 7);
    free(bins);
}

int main(void)
{
    commutative();
    not_commutative();
    histogram(opaque(70));
}
