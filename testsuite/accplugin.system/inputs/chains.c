/* Series of regions on the multicore device.  The argument names one, which checks its own result.  */

#include <stdlib.h>
#include <string.h>

#include "../../accplugin.run/support/check.h"

enum { ROWS = 1024, COLUMNS = 1024, CELLS = ROWS * COLUMNS, STEPS = 6 };

static int first[CELLS], second[CELLS];
int middle;

/* Each step moves the numbers up by a row, and adds one.  */
__attribute__((noipa)) static void swap_pointers(int rows, int *a, int *b)
{
    for (int t = 0; t < STEPS; t++) {
#pragma acc parallel loop collapse(2) present(a, b)
        for (int i = 0; i < rows - 1; i++)
            for (int j = 0; j < COLUMNS; j++)
                b[i * COLUMNS + j] = a[(i + 1) * COLUMNS + j] + 1;
        int *other = a;
        a = b;
        b = other;
    }
}

__attribute__((noipa)) static void in_kernels(int rows, int *a, int *b)
{
#pragma acc kernels present(a, b)
    for (int t = 0; t < STEPS; t += 2) {
        for (int i = 0; i < (rows - 1) * COLUMNS; i++)
            b[i] = a[i + COLUMNS] + 1;
        for (int i = 0; i < (rows - 1) * COLUMNS; i++)
            a[i] = b[i + COLUMNS] + 1;
    }
}

__attribute__((noipa)) static int with_maximum(int cells, int *a, int *b)
{
    int most = 0;
#pragma acc parallel loop present(a, b) reduction(max:most)
    for (int i = 0; i < cells; i++) {
        b[i] = a[i] + 1;
        most = b[i] > most ? b[i] : most;
    }
#pragma acc parallel loop present(a, b)
    for (int i = 0; i < cells; i++)
        a[i] = b[i];
    return most;
}

/* The host reads, or overwrites, an element that the first region uses.  */
__attribute__((noipa)) static void with_host_access(int cells, int *a, int *b, int *place,
                                                    int is_read)
{
#pragma acc parallel loop present(a, b)
    for (int i = 0; i < cells; i++)
        b[i] = a[i] + 1;
    if (is_read)
        middle = *place;
    else
        *place = -1;
#pragma acc parallel loop present(a, b)
    for (int i = 0; i < cells; i++)
        a[i] = b[i] + 1;
}

/* Each row depends on a distant one.  */
__attribute__((noipa)) static void mirrored(int cells, int *a, int *b)
{
#pragma acc parallel loop present(a, b)
    for (int i = 0; i < cells; i++)
        b[i] = a[i] + 1;
#pragma acc parallel loop present(a, b)
    for (int i = 0; i < cells; i++)
        a[i] = b[cells - 1 - i];
}

int main(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";
    for (int i = 0; i < CELLS; i++)
        first[i] = i;
#pragma acc enter data copyin(first, second)
    if (strcmp(name, "swap") == 0 || strcmp(name, "kernels") == 0) {
        (*name == 's' ? swap_pointers : in_kernels)(ROWS, first, second);
        CHECK_EACH(i, CELLS - STEPS * COLUMNS, first[i], i + STEPS * (COLUMNS + 1));
    } else if (strcmp(name, "maximum") == 0) {
        CHECK_EQUAL(with_maximum(CELLS, first, second), CELLS);
        CHECK_EACH(i, CELLS, first[i], i + 1);
    } else if (strcmp(name, "mirrored") == 0) {
        mirrored(CELLS, first, second);
        CHECK_EACH(i, CELLS, first[i], CELLS - i);
    } else {
        int apart = 7, is_read = strcmp(name, "write") != 0;
        int *place = !is_read ? &first[500] : strcmp(name, "read") == 0 ? &second[500] : &apart;
        with_host_access(CELLS, first, second, place, is_read);
        CHECK_EQUAL(middle, !is_read ? 0 : place == &apart ? 7 : 501);
        CHECK_EACH(i, CELLS, first[i], i + 2);
    }
}
