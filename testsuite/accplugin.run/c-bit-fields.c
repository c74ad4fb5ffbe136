/* Bit-fields wrap and extend as on the host, and a store leaves their neighbours alone.  */

#include "support/check.h"

enum { N = 40 };

struct fields {
    unsigned low : 3;
    signed int negative : 5;
    _Bool flag : 1;
    unsigned straddling : 17;
    char between;
    unsigned long wide : 40;
    long tail : 23;
};

#pragma acc routine seq
static void change(struct fields *f, int x)
{
    f->low += x;
    f->negative -= x;
    f->flag = !f->flag;
    f->straddling ^= x << 11;
    f->wide += (unsigned long)x << 35;
    if (f->low == 2 && f->negative < 0)
        f->tail = -f->tail;
}

#pragma acc routine seq
static long digest(const struct fields *f)
{
    return f->low + 8 * f->negative + 1000 * f->flag + 3L * f->straddling + f->between +
           (long)f->wide * 5 + f->tail;
}

#pragma acc routine seq
static long in_a_local(int x)
{
    struct fields f = {5, -3, x & 1, 99999, 'a', 0xfedcba9876, -70000};
    change(&f, x);
    return digest(&f);
}

int main(void)
{
    CHECK_SAME_AS_HOST(in_a_local, N);

    struct fields mapped[N];
    for (int i = 0; i < N; i++)
        mapped[i] = (struct fields){5, -3, i & 1, 99999, 'a', 0xfedcba9876, -70000};
#pragma acc parallel loop copy(mapped)
    for (int i = 0; i < N; i++)
        change(&mapped[i], i);
    CHECK_EACH(i, N, digest(&mapped[i]), in_a_local(i));
}
