/* Atomics work on each arithmetic type, and on variables wherever they live.  */

#include "support/check.h"

enum { N = 100 };

struct counters {
    unsigned char bytes[3];
    short small;
    unsigned word;
    long long wide;
    float single;
    double real;
    int scaled;
};

#pragma acc routine seq
static void add(double *target, double amount)
{
#pragma acc atomic
    *target += amount;
}

static void each_type(void)
{
    struct counters c = {{1, 2, 3}, 0, 0, 0, 0, 0, 1};
#pragma acc parallel loop copy(c)
    for (int i = 0; i < N; i++) {
#pragma acc atomic
        c.bytes[i % 2] += 7;
#pragma acc atomic
        c.small -= 300;
#pragma acc atomic
        c.word--;
#pragma acc atomic
        c.wide += 0xffffffffLL;
#pragma acc atomic
        c.single += 0.25f;
        add(&c.real, i);
        if (i % 25 == 0) {
            /* The product is computed in double, then truncated.  */
#pragma acc atomic
            c.scaled *= 2.5;
        }
    }
    CHECK(c.bytes[0] == 351 % 256 && c.bytes[1] == 352 % 256 && c.bytes[2] == 3);
    CHECK_EQUAL(c.small, -30000);
    CHECK_EQUAL(c.word, 0u - N);
    CHECK_EQUAL(c.wide, N * 0xffffffffLL);
    CHECK_EQUAL(c.single, 25);
    CHECK_EQUAL(c.real, 4950);
    CHECK_EQUAL(c.scaled, 30);
}

static void private_to_a_gang(void)
{
    int out[5];
#pragma acc parallel loop gang num_gangs(2) vector_length(16) copyout(out)
    for (int r = 0; r < 5; r++) {
        int count = r, bins[2] = {0, 0};
#pragma acc loop vector
        for (int i = 0; i < N; i++) {
#pragma acc atomic
            count++;
#pragma acc atomic
            bins[i % 2] += 1000;
        }
        out[r] = count + bins[r % 2];
    }
    CHECK_EACH(r, 5, out[r], r + N + 500 * N);
}

int main(void)
{
    each_type();
    private_to_a_gang();

    double on_the_host = 1;
    add(&on_the_host, 2);
    CHECK_EQUAL(on_the_host, 3);
}
