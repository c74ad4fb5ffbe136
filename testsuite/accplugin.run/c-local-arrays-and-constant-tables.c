/* Local arrays get their initialisers each time, and constant data needs no clause.  */

#include "support/check.h"

static const double weights[2][3] = {{0.5, 1.5, 2.5}, {-1, -2, -4}};

static const struct unit {
    char symbol[4];
    long factor;
} units[] = {{"k", 1000}, {"Mi", 1 << 20}, {"G", 1000000000}};

#pragma acc routine seq
static int initialised(int x)
{
    int full[6] = {3, 1, 4, 1, 5, 9}, sparse[40] = {[2] = x, [30] = 7};
    char text[12] = "a\"b\\c\n";
    full[x % 6] += 10;
    sparse[x] += 100;
    return full[(x + 6) % 6] + full[x / 7] + sparse[(x * 3) % 40] + text[x % 12];
}

#pragma acc routine seq
static int sorted(int x)
{
    int a[8];
    for (int i = 0; i < 8; i++) {
        int value = (x + 3) * (i + 5) * 37 % 23, j = i;
        for (; j > 0 && a[j - 1] > value; j--)
            a[j] = a[j - 1];
        a[j] = value;
    }
    return a[0] + 100 * a[3] + 10000 * a[7];
}

#pragma acc routine seq
static double from_tables(int x)
{
    static const short primes[] = {2, 3, 5, 7, 11};
    const struct unit *unit = &units[x % 3];
    const char *word = x % 2 ? "odd */" : "even";
    return weights[x % 2][x % 3] + primes[x % 5] + (double)unit->factor + unit->symbol[1] +
           word[x % 4];
}

int main(void)
{
    CHECK_SAME_AS_HOST(initialised, 40);
    CHECK_SAME_AS_HOST(sorted, 20);
    CHECK_SAME_AS_HOST(from_tables, 30);

    double out[6];
#pragma acc parallel loop num_gangs(1) vector_length(2) copyout(out)
    for (int i = 0; i < 6; i++) {
        int fresh[3] = {10, 20, 30};
        fresh[i % 3] += i;
        out[i] = weights[i / 3][i % 3] + fresh[0] + fresh[1] + fresh[2];
    }
    CHECK_EACH(i, 6, out[i], weights[i / 3][i % 3] + 60 + i);
}
