/* memmove and memset are right at every alignment and overlap, and comparisons see earlier stores.  */

#include <string.h>

#include "support/check.h"

enum { BYTES = 64, CASES = 17 * 4 * 3 };

#pragma acc routine seq
static void shuffle(unsigned char *bytes, int k)
{
    int to = k % 17, from = k / 17 % 4 * 3, size = k / 68 * 13 + k % 3;
    for (int i = 0; i < BYTES; i++)
        bytes[i] = (unsigned char)i;
    memmove(bytes + to, bytes + from, size);
    memset(bytes + BYTES - to - size, 0x180 + k, size / 4 * 3);
}

#pragma acc routine seq
static int sign(int x)
{
    return (x > 0) - (x < 0);
}

#pragma acc routine seq
static int compared(int k)
{
    char text[8] = "abcdef", other[8] = "abc\0zz";
    int result = (int)strlen(text);
    text[k % 7] = (char)(k < 7 ? 0 : k < 14 ? 0xe9 : 'c');
    result = result * 8 + (int)strlen(text);
    result = result * 3 + sign(strcmp(text, other));
    result = result * 3 + sign(strcmp("abcdef", text));
    result = result * 3 + sign(strncmp(text, other, k % 5));
    return result * 3 + sign(memcmp(text, other, k % 8));
}

int main(void)
{
    static _Alignas(8) unsigned char got[CASES][BYTES], want[BYTES];
#pragma acc parallel loop copyout(got)
    for (int k = 0; k < CASES; k++)
        shuffle(got[k], k);
    for (int k = 0; k < CASES; k++) {
        shuffle(want, k);
        CHECK_EACH(i, BYTES, got[k][i], want[i]);
    }
    CHECK_SAME_AS_HOST(compared, 21);
}
