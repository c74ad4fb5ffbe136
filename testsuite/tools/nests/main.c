/* Usage: generate-nests SEED FIRST COUNT

   Prints a test program with COUNT nests, numbered from FIRST.  A nest depends only on the seed and
   its number, so a COUNT of 1 gives one that failed by itself.  */

#include "nests.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

struct nest nest;

static void start_nest(void)
{
    static const int risks[] = {0, 0, 0, 0, 8, 15, 25, 40};
    static const enum element elements[] = {ELEMENT_UNSIGNED, ELEMENT_UNSIGNED,
                                            ELEMENT_UNSIGNED_LONG, ELEMENT_DOUBLE, ELEMENT_DOUBLE};
    nest = (struct nest){.body = "", .indent = 1, .repeats = 1};
    nest.element = elements[random_below(sizeof elements / sizeof *elements)];
    nest.risk = risks[random_below(sizeof risks / sizeof *risks)];
    nest.overlaps = chance(nest.risk ? 12 : 30);
    nest.all_signed = chance(60);
    nest.is_parallel = chance(13);
    /* The index of a loop construct is private, so it would keep no last value.  */
    nest.has_outer_indices = !nest.is_parallel && chance(40);
    for (int i = 0; i < SIZES; i++)
        nest.sizes[i] = (struct variable){.name = text("n%d", i), .type = integer_random()};
    nest.sizes[COMPUTED_SIZE].max = 7;
    for (int i = 0; i < SCALARS; i++)
        nest.scalars[i].name = text("s%d", i);
}

static void make_nest(unsigned long seed, int number)
{
    random_start(seed, number);
    do {
        text_release();
        start_nest();
        if (chance(18))
            products_region();
        else
            regions_random();
    } while (!layout_arrays());
}

static int number_argument(const char *argument)
{
    char *end;
    errno = 0;
    long value = strtol(argument, &end, 10);
    if (errno || end == argument || *end || value < 0 || value > 1000000000) {
        fprintf(stderr, "generate-nests: '%s' is not a number from 0 to 1000000000\n", argument);
        exit(2);
    }
    return (int)value;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "usage: generate-nests SEED FIRST COUNT\n");
        return 2;
    }
    unsigned long seed = number_argument(argv[1]);
    int first = number_argument(argv[2]), count = number_argument(argv[3]);

    program_start(seed);
    for (int number = first; number < first + count; number++) {
        make_nest(seed, number);
        program_nest(number);
    }
    program_finish(seed, first, count);
    text_release();
    return fflush(stdout) != 0 || ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
