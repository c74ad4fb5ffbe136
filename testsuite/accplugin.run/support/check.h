/* Assertions for run tests.  A failed one prints its place and exits with status 2, which tells it
   from the runtime's own errors.  */

#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0                                                                         \
                 : (printf("%s:%d: %s is false\n", __FILE__, __LINE__, #condition), exit(2)))

/* Values are compared as long double, which holds every 64-bit integer and every double.  */
static inline void check_near(long double got, long double want, long double tolerance,
                              const char *text, long index, const char *file, int line)
{
    long double error = got < want ? want - got : got - want;
    long double scale = want < -1 ? -want : want > 1 ? want : 1;
    if (got == want || error <= tolerance * scale)
        return;
    printf("%s:%d: %s is %.21Lg, expected %.21Lg", file, line, text, got, want);
    if (index >= 0)
        printf(", at index %ld", index);
    printf("\n");
    exit(2);
}

#define CHECK_NEAR(got, want, tolerance)                                                           \
    check_near((got), (want), (tolerance), #got, -1, __FILE__, __LINE__)
#define CHECK_EQUAL(got, want) CHECK_NEAR(got, want, 0)

/* GOT equals WANT for each int I below COUNT.  */
#define CHECK_EACH(i, count, got, want)                                                            \
    for (int i = 0; i < (count); i++)                                                              \
    check_near((got), (want), 0, #got, i, __FILE__, __LINE__)

/* FUNCTION, a routine that takes an int, gives on the device what GCC's own code gives on the host,
   for each argument below COUNT.  */
#define CHECK_SAME_AS_HOST(function, count)                                                        \
    do {                                                                                           \
        __typeof__(function(0)) on_device[count];                                                  \
        _Pragma("acc parallel loop copyout(on_device)") for (int k = 0; k < (count); k++)          \
            on_device[k] = function(k);                                                            \
        CHECK_EACH(k, count, on_device[k], function(k));                                           \
    } while (0)

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* VALUE, in a way that the optimiser cannot see through.  */
static inline int opaque(int value)
{
    volatile int hidden = value;
    return hidden;
}

/* COUNT ints on the heap: FIRST, FIRST + STEP and so on.  */
static inline int *sequence(int count, int first, int step)
{
    int *values = (int *)calloc(count + 1, sizeof *values);
    if (!values)
        abort();
    for (int i = 0; i < count; i++)
        values[i] = first + i * step;
    return values;
}

#endif
