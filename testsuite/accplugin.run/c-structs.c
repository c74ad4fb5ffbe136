/* Structs keep the host's layout, and are copied, passed and returned by value.  */

#include "support/check.h"

enum { N = 20 };

struct vector {
    float x, y, z;
};

struct particle {
    char kind;
    double mass;
    struct vector at;
    short history[3];
    long long id;
};

#pragma acc routine seq
static struct vector add(struct vector a, struct vector b)
{
    a.x += b.x, a.y += b.y, a.z += b.z;
    return a;
}

#pragma acc routine seq
__attribute__((noinline)) static struct particle moved(struct particle p, int step)
{
    p.at = add(p.at, (struct vector){.x = 1, .z = (float)step});
    p.history[step % 3] = (short)-step;
    return p;
}

int main(void)
{
    struct particle before[N], after[N], blank[N];
    for (int i = 0; i < N; i++)
        blank[i] = before[i] =
            (struct particle){(char)i, i * 0.5, {1, 2, 3}, {4, 5, 6}, (1LL << 40) + i};

#pragma acc parallel loop copy(before, blank) copyout(after)
    for (int i = 0; i < N; i++) {
        struct particle p = before[i];
        after[i] = moved(p, i);
        before[i] = p;
        blank[i] = (struct particle){0};
    }

    for (int i = 0; i < N; i++) {
        CHECK(after[i].kind == i && after[i].mass == i * 0.5 && after[i].id == (1LL << 40) + i);
        CHECK(after[i].at.x == 2 && after[i].at.y == 2 && after[i].at.z == (float)(3 + i));
        CHECK_EACH(k, 3, after[i].history[k], k == i % 3 ? -i : 4 + k);
        CHECK(before[i].at.x == 1 && before[i].history[i % 3] == 4 + i % 3);
        CHECK(blank[i].mass == 0 && blank[i].history[2] == 0 && blank[i].id == 0);
    }
}
