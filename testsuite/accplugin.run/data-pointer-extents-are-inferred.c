/* A pointer that no clause names is copied where the loops give its exact extent.  */
/* { dg-require separate-memory } */

#include <openacc.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/check.h"

static void stencil(int rows, int columns, const int *in, int *out)
{
#pragma acc parallel loop
    for (int i = rows - 2; i >= 1; i--) {
#pragma acc loop
        for (int j = 1; j < columns - 1; j += 2)
            out[i * columns + j] = in[(i - 1) * columns + j] + in[(i + 1) * columns + j + 1];
    }
}

static void clamp(unsigned count, int *values)
{
#pragma acc kernels
    for (unsigned i = 1; i <= count; i++)
        if (values[i - 1] > 5)
            values[i - 1] = 5;
}

int main(void)
{
    int *in = sequence(30, 0, 1), *out = sequence(30, -1, 0);
    stencil(5, 6, in, out);
    CHECK_EACH(k, 30, out[k], k > 6 && k < 24 && (k % 6 == 1 || k % 6 == 3) ? 2 * k + 1 : -1);
    stencil(2, 6, NULL, NULL);

    /* One byte more would be a fault.  */
    long page = sysconf(_SC_PAGESIZE);
    char *pages = (char *)mmap(NULL, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(mprotect(pages + page, page, PROT_READ | PROT_WRITE) == 0);
    int *fenced = (int *)(pages + page), count = (int)(page / sizeof(int));
    fenced[0] = fenced[count - 1] = 9;
    clamp(count, fenced);
    CHECK_EACH(k, count, fenced[k], k == 0 || k == count - 1 ? 5 : 0);

    /* Present data stays where it is.  */
#pragma acc data copy(in[0 : 30])
    {
        clamp(30, in);
        CHECK_EQUAL(in[29], 29);
    }
    CHECK_EQUAL(in[29], 5);

    int *on_device = (int *)acc_copyin(out, 30 * sizeof *out);
    clamp(30, on_device);
    acc_copyout(out, 30 * sizeof *out);
    CHECK_EQUAL(out[21], 5);
}
