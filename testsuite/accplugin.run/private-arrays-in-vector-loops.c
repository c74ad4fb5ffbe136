/* Each lane has its own private array or struct, even where the loop is vectorised.  */

#include "support/check.h"

enum { N = 256 };

struct pair {
    int first, rest[2];
};

static void named_in_a_clause(int shift)
{
    int t[4] = {9, 9, 9, 9}, out[N];
#pragma acc parallel loop gang vector private(t) copyout(out)
    for (int i = 0; i < N; i++) {
        for (int k = 0; k < 4; k++)
            t[(k + shift) % 4] = i * (k + 1);
        out[i] = t[i % 4];
    }
    CHECK_EACH(i, N, out[i], i * ((i + 4 - shift) % 4 + 1));
    CHECK_EACH(k, 4, t[k], 9);
}

static void declared_in_the_body(int shift)
{
    int out[4][N / 4];
#pragma acc parallel loop gang copyout(out)
    for (int r = 0; r < 4; r++) {
#pragma acc loop vector
        for (int i = 0; i < N / 4; i++) {
            int t[4];
            t[shift] = r;
            t[shift + 1] = i;
            out[r][i] = t[1 + i % 2];
        }
    }
    for (int r = 0; r < 4; r++)
        CHECK_EACH(i, N / 4, out[r][i], i % 2 ? i : r);
}

static void a_struct(int shift)
{
    struct pair p;
    int out[N];
#pragma acc parallel loop vector private(p) copyout(out)
    for (int i = 0; i < N; i++) {
        p.first = i;
        p.rest[shift] = 2 * i;
        p.rest[1 - shift] = 3 * i;
        out[i] = p.first + p.rest[i % 2];
    }
    CHECK_EACH(i, N, out[i], i % 2 ? 3 * i : 4 * i);
}

/* Too large for the private memory of a whole work-group.  */
static void large(int stride)
{
    double t[4096], out[64];
#pragma acc parallel loop gang vector num_gangs(2) vector_length(32) private(t) copyout(out)
    for (int i = 0; i < 64; i++) {
        for (int k = 0; k < 4096; k += stride)
            t[k] = i + k;
        out[i] = t[i % 8 * stride];
    }
    CHECK_EACH(i, 64, out[i], i + i % 8 * stride);
}

int main(void)
{
    named_in_a_clause(opaque(1));
    declared_in_the_body(opaque(1));
    a_struct(opaque(1));
    large(opaque(512));
}
