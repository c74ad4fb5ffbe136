/* Misaligned members are read and written whole, and extra alignment keeps its padding.  */

#include "support/check.h"

enum { N = 17 };

struct __attribute__((packed)) record {
    char tag;
    double value;
    short small;
    int numbers[2];
};

struct spaced {
    char tag;
    _Alignas(32) int value;
};

int main(void)
{
    struct record records[N], copies[N];
    struct spaced spaced[N];
    for (int i = 0; i < N; i++) {
        records[i] = (struct record){'r', i + 0.5, (short)-i, {i, 2 * i}};
        spaced[i] = (struct spaced){'s', i};
    }

#pragma acc parallel loop copy(records, spaced) copyout(copies)
    for (int i = 0; i < N; i++) {
        records[i].value *= 2;
        records[i].numbers[i % 2] += records[i].small;
        copies[N - 1 - i] = records[i];
        spaced[i].value += records[i].tag;
    }

    for (int i = 0; i < N; i++) {
        CHECK(records[i].tag == 'r' && records[i].small == -i);
        CHECK_EQUAL(records[i].value, 2 * i + 1);
        CHECK_EQUAL(records[i].numbers[i % 2], i % 2 ? i : 0);
        CHECK_EQUAL(copies[N - 1 - i].value, 2 * i + 1);
        CHECK(spaced[i].tag == 's' && spaced[i].value == i + 'r');
    }
}
