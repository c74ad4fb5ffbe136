/* A two-dimensional section of a pointer-to-pointer moves separately allocated rows and keeps the host row pointers. */
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 19, COLS = 45 };

int main(void)
{
    int nr = ROWS, nc = COLS, bad = 0;
    double **in = malloc(nr * sizeof *in), **out = malloc(nr * sizeof *out);
    double *saved[ROWS];
    for (int r = 0; r < nr; r++) {
        in[r] = malloc((nc + r) * sizeof **in);
        saved[r] = out[r] = malloc((nc + 3 * r) * sizeof **out);
        for (int c = 0; c < nc; c++) {
            in[r][c] = 100 * r + c;
            out[r][c] = 1;
        }
    }
#pragma acc parallel loop collapse(2) copyin(in[0:nr][0:nc]) copy(out[0:nr][0:nc])
    for (int r = 0; r < nr; r++)
        for (int c = 0; c < nc; c++)
            out[r][c] += in[nr - 1 - r][c];
    for (int r = 0; r < nr; r++) {
        bad += out[r] != saved[r];
        for (int c = 0; c < nc; c++)
            bad += saved[r][c] != 1 + 100 * (nr - 1 - r) + c;
        free(in[r]);
        free(saved[r]);
    }
    free(in);
    free(out);
    if (bad)
        printf("%d wrong values\n", bad);
    return bad != 0;
}
