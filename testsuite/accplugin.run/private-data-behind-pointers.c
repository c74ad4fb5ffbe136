/* Data stays private when it is reached through a pointer or a call.  */

#include "support/check.h"

static void split(int x, int *next, int *twice)
{
    *next = x + 1;
    *twice = 2 * x;
}

static void scratch_of_a_gang(void)
{
    int w[8], out[32];
#pragma acc parallel private(w) copyout(out) num_gangs(2)
#pragma acc loop gang
    for (int i = 0; i < 32; i++) {
        for (int *p = w; p < w + 8; p++)
            *p = i + (int)(p - w);
        out[i] = w[i % 8];
    }
    CHECK_EACH(i, 32, out[i], i + i % 8);
}

static void filled_by_every_gang(int which)
{
    int out[16];
#pragma acc parallel copyout(out) num_gangs(4)
    {
        int first[16], second[16], *p = which ? first : second;
#pragma acc loop vector
        for (int j = 0; j < 16; j++)
            p[j] = j * j;
#pragma acc loop gang
        for (int i = 0; i < 16; i++)
            out[i] = p[15 - i];
    }
    CHECK_EACH(i, 16, out[i], (15 - i) * (15 - i));
}

static void scalars_set_by_a_call(void)
{
    int out[4 * 32], u, v;
#pragma acc parallel loop gang copyout(out)
    for (int i = 0; i < 4; i++) {
        split(i, &u, &v);
        int base = u + v;
#pragma acc loop vector
        for (int j = 0; j < 32; j++) {
            split(j, &u, &v);
            out[32 * i + j] = base + u * v;
        }
    }
    CHECK_EACH(k, 4 * 32, out[k], 3 * (k / 32) + 1 + (k % 32 + 1) * 2 * (k % 32));
}

static void last_values(void)
{
    int next = 1, twice = 0, mapped = -1, out[20], seen[2];
#pragma acc parallel num_gangs(1) vector_length(8) copy(mapped) copyout(out, seen)
    {
#pragma acc loop vector
        for (int j = 0; j < 20; j++) {
            split(19 - j, &next, &twice);
            out[j] = twice;
            if (j % 3 == 0) {
                mapped = 2 * j;
                out[j] += mapped;
            }
        }
        seen[0] = next;
        seen[1] = mapped;
    }
    CHECK_EACH(j, 20, out[j], j % 3 ? 38 - 2 * j : 38);
    CHECK_EQUAL(seen[0], 1);
    CHECK_EQUAL(seen[1], 36);
}

static void reduction_through_an_alias(void)
{
    int bins[4] = {0};
#pragma acc parallel loop gang reduction(+:bins)
    for (int i = 0; i < 4; i++) {
        int *pair = &bins[i & 2];
#pragma acc loop vector
        for (int j = 0; j < 8; j++)
            pair[j & 1] += j;
    }
    CHECK_EACH(i, 4, bins[i], i & 1 ? 32 : 24);
}

int main(void)
{
    last_values();
    reduction_through_an_alias();
    scratch_of_a_gang();
    filled_by_every_gang(1);
    scalars_set_by_a_call();
}
