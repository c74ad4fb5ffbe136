/* Macros expand inside directives, and _Pragma makes directives inside macros.  */

#include "support/check.h"

#define N 24
#define LEVELS gang vector
#define OPERATOR +
#define HALF(array) array [0:N / 2]
#define PRAGMA(text) _Pragma(#text)
#define FOR_ALL(i, clauses) PRAGMA(acc parallel loop clauses) for (int i = 0; i < N; i++)
#define UPLOAD_TWO(x, y) PRAGMA(acc enter data copyin(x)) PRAGMA(acc enter data copyin(y))

int main(void)
{
    int a[N] = {0}, b[N] = {0}, sum = 0;

#pragma acc parallel loop LEVELS copy(HALF(a)) reduction(OPERATOR:sum)
    for (int i = 0; i < N / 2; i++)
        sum += a[i] = i;
    CHECK_EQUAL(sum, 66);

    UPLOAD_TWO(a, b)
    FOR_ALL (k, present(a, b)) {
        b[k] = a[k] + 1;
    }
    _Pragma("acc exit data copyout(b) delete(a)");
    CHECK_EACH(i, N, b[i], i < N / 2 ? i + 1 : 1);
}
