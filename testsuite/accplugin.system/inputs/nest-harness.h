/* What the programs of testsuite/tools/nests share with nest-harness.c, which runs their nests.  */

#ifndef NEST_HARNESS_H
#define NEST_HARNESS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

enum { MAX_BUFFERS = 12, MAX_RESULTS = 16 };

enum element { UNSIGNED, UNSIGNED_LONG, DOUBLE, FLOAT };

/* The scalars after a region.  A long double holds each of their types exactly.  */
struct results {
    int count;
    const char *names[MAX_RESULTS];
    long double values[MAX_RESULTS];
};

struct nest {
    int number;
    void (*call)(bool serial, void **buffers, const int *map, struct results *results);
    enum element element;
    long work; /* a bound on its iterations */
    int map_length, map_values;
    long lengths[MAX_BUFFERS + 1]; /* of the buffers, in elements; 0 ends the list */
};

/* The generated program defines these.  A null pointer ends the list.  */
extern const unsigned long seed;
extern const struct nest *const nests[];

void keep_result(struct results *results, const char *name, long double value);
#define KEEP(scalar) keep_result(results, #scalar, scalar)

/* Copies an array into a buffer, and into the device's copy of that if it has one.  */
void store_array(void *buffer, const void *array, size_t size);

#endif
