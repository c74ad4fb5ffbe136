/* Each form of capture hands out every old, or every new, value exactly once.  */

#include "support/check.h"

enum { N = 48, FORMS = 12 };

/* COUNT values, in any order, are FIRST, FIRST + 1 and so on.  */
static int is_permutation(const int *values, int count, int first)
{
    char seen[N + 1] = {0};
    for (int i = 0; i < count; i++)
        if (values[i] < first || values[i] >= first + count || seen[values[i] - first]++)
            return 0;
    return 1;
}

static void counters(void)
{
    int x[FORMS] = {0}, got[FORMS][N];
#pragma acc parallel loop copyout(got)
    for (int i = 0; i < N; i++) {
        int v;
#pragma acc atomic capture
        got[0][i] = x[0]++;
#pragma acc atomic capture
        got[1][i] = ++x[1];
#pragma acc atomic capture
        got[2][i] = x[2]--;
#pragma acc atomic capture
        got[3][i] = --x[3];
#pragma acc atomic capture
        got[4][i] = x[4] += 1;
#pragma acc atomic capture
        got[5][i] = x[5] = x[5] - 1;
#pragma acc atomic capture
        got[6][i] = x[6] = 1 + x[6];
#pragma acc atomic capture
        {
            v = x[7];
            x[7] += 1;
        }
        got[7][i] = v;
#pragma acc atomic capture
        {
            x[8] -= 1;
            v = x[8];
        }
        got[8][i] = v;
#pragma acc atomic capture
        {
            v = x[9];
            x[9] = 1 + x[9];
        }
        got[9][i] = v;
#pragma acc atomic capture
        {
            x[10]++;
            v = x[10];
        }
        got[10][i] = v;
#pragma acc atomic capture
        {
            v = x[11];
            --x[11];
        }
        got[11][i] = v;
    }
    const int first[FORMS] = {0, 1, 1 - N, -N, 1, -N, 1, 0, -N, 0, 1, 1 - N};
    CHECK_EACH(f, FORMS, is_permutation(got[f], N, first[f]), 1);
    CHECK_EACH(f, FORMS, x[f], first[f] < 0 ? -N : N);
}

static void swaps(void)
{
    int x = N, got[N + 1];
#pragma acc parallel loop copy(x) copyout(got[0:N])
    for (int i = 0; i < N; i++) {
#pragma acc atomic capture
        {
            got[i] = x;
            x = i;
        }
    }
    got[N] = x;
    CHECK(is_permutation(got, N + 1, 0));
}

static void doubles(void)
{
    double x = 1, got[N], sum = 0;
#pragma acc parallel loop copy(x) copyout(got)
    for (int i = 0; i < N; i++) {
#pragma acc atomic capture
        got[i] = x *= 2;
    }
    for (int i = 0; i < N; i++)
        sum += got[i];
    CHECK_EQUAL(x, 0x1p48);
    CHECK_EQUAL(sum, 0x1p49 - 2);
}

int main(void)
{
    counters();
    swaps();
    doubles();
}
