/* Any control flow of C works in device code.  */

#include "support/check.h"

#pragma acc routine seq
static int dense_switch(int x)
{
    int r = 0;
    switch (x % 9) {
    case 0: r += 1; /* fall through */
    case 1: r += 10; break;
    case 2:
    case 3: return -x;
    default: r = 7; /* fall through */
    case 6 ... 7: r *= x;
    }
    return r;
}

/* GCC turns this one into a table look-up.  */
#pragma acc routine seq
static int table_switch(int x)
{
    switch (x) {
    case 0: return 31;
    case 1: return 28;
    case 2: return 17;
    case 3: return 30;
    case 4: return 5;
    case 5: return 92;
    case 7: return -4;
    case 8: return 66;
    default: return 0;
    }
}

#pragma acc routine seq
static int wide_switch(int x)
{
    switch ((x - 3) * (1L << 32)) {
    case -(1L << 33): return 1;
    case 0: return 2;
    case 5L << 32: return 3;
    default: return 4;
    }
}

#pragma acc routine seq
static int jumps_out_of_loops(int x)
{
    int steps = 0;
    for (int i = 0; i < 8; i++) {
        int j = 0;
        do {
            if ((i + j) % 3 == 0)
                continue;
            if (i * j == x)
                goto found;
            if (j > i)
                break;
            steps++;
        } while (++j < 8);
    }
    return -steps;
found:
    return steps;
}

/* The loop has two entries.  */
#pragma acc routine seq
static int irreducible(int x)
{
    int r = 0;
    if (x % 2)
        goto odd;
even:
    r += x;
    if (--x <= 0)
        return r;
odd:
    r ^= 5 * x;
    if ((x -= 2) > 0)
        goto even;
    return -r;
}

/* The variables swap on each trip, so their updates cannot be done one after the other.  */
#pragma acc routine seq
static int rotating_variables(int x)
{
    int a = 1, b = 2, c = 3;
    while (x-- > 0) {
        int t = a;
        a = b;
        b = c;
        c = t;
    }
    return 100 * a + 10 * b + c;
}

#pragma acc routine seq
static int short_circuits(int x)
{
    int effects = 0;
    int r = (x % 2 && ++effects) || (x % 3 && (effects += 10)) ? x : -x;
    return 100 * r + effects;
}

int main(void)
{
    CHECK_SAME_AS_HOST(dense_switch, 40);
    CHECK_SAME_AS_HOST(table_switch, 12);
    CHECK_SAME_AS_HOST(wide_switch, 12);
    CHECK_SAME_AS_HOST(jumps_out_of_loops, 60);
    CHECK_SAME_AS_HOST(irreducible, 40);
    CHECK_SAME_AS_HOST(rotating_variables, 10);
    CHECK_SAME_AS_HOST(short_circuits, 12);
}
