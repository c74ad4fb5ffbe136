/* Runs each generated nest with its directives and without, on the same data, and compares every
   buffer and scalar.  Nests with more iterations than NEST_MAX_WORK, if that is set, are left out.  */

#include "nest-harness.h"

#include <stdio.h>
#include <stdlib.h>

/* Elements on each side of a buffer, which show a stray write.  */
enum { MARGIN = 4 };

struct run {
    char *memory[MAX_BUFFERS];
    struct results results;
};

static const struct nest *current;
static unsigned long random_state;

static int random_below(int count)
{
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (int)((random_state >> 33) % (unsigned)count);
}

static void *allocate(size_t size)
{
    void *memory = malloc(size);
    if (!memory) {
        perror("malloc");
        exit(EXIT_FAILURE);
    }
    return memory;
}

void keep_result(struct results *results, const char *name, long double value)
{
    results->names[results->count] = name;
    results->values[results->count++] = value;
}

void store_array(void *buffer, const void *array, size_t size)
{
    char *bytes = buffer;
    memcpy(bytes, array, size);
#pragma acc update device(bytes[0:size]) if_present
}

static size_t element_size(void)
{
    return current->element == UNSIGNED || current->element == FLOAT ? 4 : 8;
}

static void fill(void *memory, long count)
{
    for (long i = 0; i < count; i++)
        switch (current->element) {
        case UNSIGNED: ((unsigned *)memory)[i] = random_below(1000); break;
        case UNSIGNED_LONG: ((unsigned long *)memory)[i] = random_below(1 << 30); break;
        case DOUBLE: ((double *)memory)[i] = random_below(19) - 9; break;
        case FLOAT: ((float *)memory)[i] = (float)(random_below(19) - 9); break;
        }
}

static long double element(const void *memory, long i)
{
    switch (current->element) {
    case UNSIGNED: return ((const unsigned *)memory)[i];
    case UNSIGNED_LONG: return ((const unsigned long *)memory)[i];
    case DOUBLE: return ((const double *)memory)[i];
    default: return ((const float *)memory)[i];
    }
}

static void map_to_device(const char *bytes, size_t size)
{
#pragma acc enter data copyin(bytes[0:size])
    (void)bytes, (void)size;
}

static void unmap(char *bytes, size_t size)
{
#pragma acc exit data copyout(bytes[0:size])
    (void)bytes, (void)size;
}

static size_t buffer_size(int buffer)
{
    return (current->lengths[buffer] + 2 * MARGIN) * element_size();
}

static void execute(struct run *run, bool serial)
{
    random_state = (seed << 32) + current->number;
    size_t map_size = (current->map_length + 1) * sizeof(int);
    int *map = allocate(map_size);
    for (int i = 0; i <= current->map_length; i++)
        map[i] = random_below(current->map_values);

    void *buffers[MAX_BUFFERS] = {0};
    for (int b = 0; current->lengths[b]; b++) {
        run->memory[b] = allocate(buffer_size(b));
        fill(run->memory[b], current->lengths[b] + 2 * MARGIN);
        buffers[b] = run->memory[b] + MARGIN * element_size();
        if (!serial)
            map_to_device(run->memory[b], buffer_size(b));
    }
#pragma acc data copyin(map[0:current->map_length + 1]) if (!serial)
    current->call(serial, buffers, map, &run->results);

    for (int b = 0; current->lengths[b] && !serial; b++)
        unmap(run->memory[b], buffer_size(b));
    free(map);
}

static bool agree(const char *what, long double got, long double want)
{
    if (got != want)
        fprintf(stderr, "seed %lu, nest %d: %s is %.20Lg, expected %.20Lg\n", seed, current->number,
                what, got, want);
    return got == want;
}

static bool runs_agree(const struct run *got, const struct run *want)
{
    for (int b = 0; current->lengths[b]; b++)
        for (long i = 0; i < current->lengths[b] + 2 * MARGIN; i++)
            if (element(got->memory[b], i) != element(want->memory[b], i)) {
                char what[64];
                snprintf(what, sizeof what, "buffers[%d][%ld]", b, i - MARGIN);
                return agree(what, element(got->memory[b], i), element(want->memory[b], i));
            }
    for (int i = 0; i < want->results.count; i++)
        if (!agree(want->results.names[i], got->results.values[i], want->results.values[i]))
            return false;
    return true;
}

int main(void)
{
    const char *limit = getenv("NEST_MAX_WORK");
    int matched = 0, differed = 0, left_out = 0;
    for (int i = 0; nests[i]; i++) {
        current = nests[i];
        if (limit && current->work > strtol(limit, NULL, 10)) {
            left_out++;
            continue;
        }
        /* This names the nest if it crashes, or if Oclgrind reports a race in it.  */
        printf("nest %d\n", current->number);
        fflush(stdout);

        struct run got = {0}, want = {0};
        execute(&want, true);
        execute(&got, false);
        ++*(runs_agree(&got, &want) ? &matched : &differed);
        for (int b = 0; b < MAX_BUFFERS; b++)
            free(got.memory[b]), free(want.memory[b]);
    }
    printf("%d matched, %d differed, %d left out\n", matched, differed, left_out);
    return differed ? EXIT_FAILURE : EXIT_SUCCESS;
}
