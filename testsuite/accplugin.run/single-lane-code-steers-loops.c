/* Partitioned loops may sit under conditionals and inside sequential loops that single-lane code
   controls.  The same functions, compiled without their directives, say what to expect.  */

#include "support/check.h"

enum { ROWS = 6, N = 21 };

typedef int grid[ROWS][N];

#define PRAGMA(text) _Pragma(#text)
#define ACC(directive) PRAGMA(acc directive)
#define NAME(name) name
#include "support/steered-loops.h"

#undef ACC
#undef NAME
#define ACC(directive)
#define NAME(name) plain_##name
#include "support/steered-loops.h"

static void compare(void (*offloaded)(grid), void (*plain)(grid))
{
    grid got, want;
    for (int r = 0; r < ROWS; r++)
        for (int i = 0; i < N; i++)
            got[r][i] = want[r][i] = r * r * r + i * i % 11;
    offloaded(got);
    plain(want);
    for (int r = 0; r < ROWS; r++)
        CHECK_EACH(i, N, got[r][i], want[r][i]);
}

int main(void)
{
    compare(under_conditionals, plain_under_conditionals);
    compare(until_converged, plain_until_converged);
    compare(time_steps, plain_time_steps);
}
