/* For tests of tiling: matrices of small integers, so that every order of a sum gives the same
   bits, and a way to run one nest with its directives and without.  */

#ifndef PRODUCTS_H
#define PRODUCTS_H

#include <openacc.h>
#include <string.h>

#include "check.h"

#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define ON_DEVICE(...) PRAGMA(acc __VA_ARGS__)
#define ON_HOST(...)

/* LARGE, or SMALL where every instruction is interpreted.  */
static inline int size_for_device(int small, int large)
{
    const char *name = acc_get_property_string(0, acc_get_device_type(), acc_property_name);
    return name && strstr(name, "Oclgrind") ? small : large;
}

static inline int small_random(void)
{
    static unsigned state = 1;
    state = state * 1664525 + 1013904223;
    return (int)(state >> 29) - 3;
}

/* Declares NAME as exactly COUNT elements, so that Oclgrind sees any access beyond them.  */
#define MATRIX(type, name, count)                                                                  \
    int name##_count = (count);                                                                    \
    type *name = (type *)malloc(name##_count * sizeof(type));                                      \
    for (int filled = 0; filled < name##_count; filled++)                                          \
    name[filled] = small_random()

/* Runs NEST (ACC), in which ACC (...) stands for a directive, on the device and on the host.  It
   reads the matrices a and b, and must leave the same in c.  */
#define COMPARE(NEST)                                                                              \
    do {                                                                                           \
        __typeof__(c) got = c, want = (__typeof__(c))malloc(c_count * sizeof *c);                  \
        memcpy(want, got, c_count * sizeof *c);                                                    \
        c = want;                                                                                  \
        NEST(ON_HOST)                                                                              \
        c = got;                                                                                   \
        PRAGMA(acc data copyin(a[0:a_count], b[0:b_count]) copy(c[0:c_count]))                     \
        {                                                                                          \
            NEST(ON_DEVICE)                                                                        \
        }                                                                                          \
        for (int at = 0; at < c_count; at++)                                                       \
            CHECK(got[at] == want[at]);                                                            \
        free(want), free(a), free(b), free(c);                                                     \
    } while (0)

#endif
