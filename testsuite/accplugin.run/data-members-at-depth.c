/* Clauses reach members through any chain of dots, arrows and subscripts.  */

#include "support/check.h"

enum { N = 9 };

struct field {
    int count, *values, fixed[N];
};

struct mesh {
    struct field near[2], *far;
};

struct model {
    long steps;
    struct mesh mesh, *other;
};

int main(void)
{
    int *a = sequence(N, 0, 1), *b = sequence(N, 100, 1);
    struct field far = {N, b, {0}};
    struct mesh other = {.far = &far};
    struct model model = {.mesh.near[1] = {N, a, {0}}, .other = &other}, *m = &model;
    int one = opaque(1);

#pragma acc parallel loop copy(model.mesh.near[one].fixed[2:5])
    for (int i = 2; i < 7; i++)
        model.mesh.near[one].fixed[i] = i;
    CHECK_EACH(i, N, model.mesh.near[1].fixed[i], i >= 2 && i < 7 ? i : 0);

#pragma acc data copyin(m[0:1], m->other[0:1], m->other->far[0:1])
#pragma acc parallel loop copy(m->other->far->values[0:m->other->far->count])
    for (int i = 0; i < N; i++)
        m->other->far->values[i] += 100;
    CHECK_EACH(i, N, b[i], 200 + i);

#pragma acc enter data copyin(m[0:1], m->other[0:1], m->other->far[0:1])
#pragma acc enter data copyin(m->other->far->values[0:N], m->mesh.near[one].values[0:N])
    far.count = N - 1;
#pragma acc update device(m->other->far->count)
#pragma acc parallel loop default(present)
    for (int i = 0; i < m->other->far->count; i++)
        m->mesh.near[1].values[i] += m->other->far->values[i];
#pragma acc exit data copyout((*m).mesh.near[one].values[0:N]) delete (m->other->far->values [0:N])
#pragma acc exit data copyout(m->other->far[0:1], m->other[0:1], m[0:1])
    CHECK(model.other == &other && other.far == &far && far.values == b);
    CHECK_EACH(i, N, a[i], i < N - 1 ? 200 + 2 * i : i);
    free(a);
    free(b);
}
