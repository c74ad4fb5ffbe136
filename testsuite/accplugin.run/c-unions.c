/* A union's members share their bytes, in private and in mapped memory.  */

#include <stdint.h>

#include "support/check.h"

union word {
    double real;
    uint64_t bits;
    float halves[2];
    unsigned char bytes[8];
};

#pragma acc routine seq
static uint64_t bits_of_a_double(int x)
{
    union word w = {.real = x * 0.375};
    return w.bits;
}

#pragma acc routine seq
static double changed_byte(int x)
{
    union word w = {.halves = {1.5f, (float)x + 1}};
    w.bytes[x % 6] ^= 0x10;
    return w.real;
}

int main(void)
{
    CHECK_SAME_AS_HOST(bits_of_a_double, 16);
    CHECK_SAME_AS_HOST(changed_byte, 16);

    union word words[16];
#pragma acc parallel loop copyout(words)
    for (int i = 0; i < 16; i++) {
        words[i].real = i + 1;
        words[i].bits ^= 1ULL << 63;
        words[i].real *= 2;
    }
    CHECK_EACH(i, 16, words[i].real, -2 * (i + 1));
}
