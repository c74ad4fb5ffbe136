/* An atomic read sees the whole of some atomic write.  */

#include "support/check.h"

enum { N = 64 };

int main(void)
{
    const unsigned long both_halves = 0x100000001;
    unsigned long wide = both_halves, seen_wide[N];
    float real = 1, seen_real[N];
#pragma acc parallel loop copy(wide, real) copyout(seen_wide, seen_real)
    for (int i = 0; i < N; i++) {
#pragma acc atomic write
        wide = (i + 2) * both_halves;
#pragma acc atomic write
        real = (float)i + 2;
#pragma acc atomic read
        seen_wide[i] = wide;
#pragma acc atomic read
        seen_real[i] = real;
    }
    for (int i = 0; i < N; i++) {
        CHECK(seen_wide[i] % both_halves == 0 && seen_wide[i] > both_halves);
        CHECK(seen_real[i] >= 2 && seen_real[i] < N + 2);
    }
    CHECK(wide % both_halves == 0 && wide > both_halves && real >= 2);
}
