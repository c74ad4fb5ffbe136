/* Cached arrays go through work-group memory, and only elements that the source loads do.  */
/* { dg-final { scan-file-times gpu.cl {\n    ACC_GROUP_OBJECT} 5 } } */

#include "support/products.h"

/* clang-format off */

/* The section is wrong, and the array ends before the corners of the stencil.  */
#define CROSS(ACC)                                                                                 \
    ACC(parallel loop vector_length(lanes))                                                        \
    for (int i = 1; i < m - 1; i++)                                                                \
        ACC(loop)                                                                                  \
        for (int j = 1; j < n - 1; j++) {                                                          \
            ACC(cache(a[0:1]))                                                                     \
            int at = i * n + j - 1;                                                                \
            c[at] = a[at - n] + 2 * a[at - 1] + 3 * a[at + 1] + 4 * a[(i + 1) * n + j - 1] + b[0]; \
        }

#define FILTER(ACC)                                                                                \
    ACC(parallel loop tile(8, 4) reduction(+:total))                                               \
    for (int i = 0; i < m; i++)                                                                    \
        for (int j = 0; j < 20; j++) {                                                             \
            ACC(cache(readonly: a[i * 24 + j:53], b[0:15]))                                        \
            float sum = 0;                                                                         \
            for (int y = 0; y < 3; y++)                                                            \
                for (int x = 2; x >= -2; x--)                                                      \
                    sum += a[(i + y) * 24 + j + 2 - x] * b[y * 5 + x + 2];                         \
            c[i * 20 + j] = sum;                                                                   \
            total += sum;                                                                          \
        }                                                                                          \
    totals[runs++] = total, total = 0;

/* Each gang stages a row.  The loads after the store, and that under a condition, stay.  */
#define ROWS(ACC)                                                                                  \
    ACC(parallel loop gang)                                                                        \
    for (int i = 0; i < 3; i++)                                                                    \
        ACC(loop vector)                                                                           \
        for (int j = 0; j < n; j++) {                                                              \
            ACC(cache(a[i * (n + 1) + j:2], b[i], c[i * n + j]))                                   \
            c[i * n + j] = a[i * (n + 1) + j] - a[i * (n + 1) + j + 1] * b[i];                     \
            c[i * n + j] += j < n - 9 ? a[i * (n + 1) + j + 10] : c[i * n + j];                    \
        }

/* clang-format on */

static void cross(int m, int n, int lanes)
{
    MATRIX(double, a, (m * n - 2));
    MATRIX(double, b, 1);
    MATRIX(double, c, (m * n));
    COMPARE(CROSS);
}

static void filter(int m)
{
    float total = 0, totals[2];
    int runs = 0;
    MATRIX(float, a, ((m + 2) * 24));
    MATRIX(float, b, 15);
    MATRIX(float, c, (m * 20));
    COMPARE(FILTER);
    CHECK_EQUAL(totals[1], totals[0]);
}

static void rows(int n)
{
    MATRIX(int, a, (3 * (n + 1)));
    MATRIX(int, b, 3);
    MATRIX(int, c, (3 * n));
    COMPARE(ROWS);
}

int main(void)
{
    cross(21, 37, 64);
    cross(5, 4, 3);
    cross(2, 9, 32);
    filter(9);
    rows(520);
}
