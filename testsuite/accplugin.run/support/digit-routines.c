/* A file with routines and no region.  */

#include "external-routines.h"

static int helper(int number, char *digits)
{
    int count = 0;
    for (; number; number /= 10)
        digits[count++] = "0123456789"[number % 10];
    return count;
}

#pragma acc routine seq
struct digits digits_of(int number)
{
    char text[12];
    struct digits digits = {helper(number, text), 0};
    for (int i = 0; i < digits.count; i++)
        digits.sum += text[i] - '0';
    return digits;
}
