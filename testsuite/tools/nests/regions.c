/* Regions of random nests, with the scalar code and the sequential control flow around them.  */

#include "nests.h"

static void sequence(int nesting);

void regions_directive(void)
{
    if (!nest.is_parallel) {
        line("#pragma acc kernels");
        return;
    }
    const char *names = "scratch";
    for (int i = 0; i < SCALARS; i++)
        names = text("%s, %s", names, nest.scalars[i].name);
    line("#pragma acc parallel copy(%s)", names);
}

static void one_nest(void)
{
    static const int depths[] = {1, 1, 1, 2, 2, 2, 2, 3, 3, 4};
    statements_nest(depths[random_below(sizeof depths / sizeof *depths)]);
}

static void time_loop(int nesting)
{
    nest.time_loops = 1;
    if (chance(60))
        loop_open_plain(affine_constant(0), affine_constant(random_between(2, 3)));
    else
        loop_open_random();
    sequence(nesting);
    if (chance(20)) {
        line("if (%s)", value_test());
        line("    %s;", random_word("break continue"));
        if (chance(50))
            one_nest();
    }
    loop_close();
    nest.time_loops = 0;
}

static void while_loop(int nesting)
{
    int name = nest.names++, rounds = random_between(2, 3);
    const char *test = text("round%d++ < %d", name, rounds);
    if (chance(70))
        test = text("%s && %s", test, value_test());
    bool tests_first = chance(70);
    line("int round%d = %d;", name, !tests_first);
    line("%s {", tests_first ? text("while (%s)", test) : "do");
    nest.repeats *= rounds;
    sequence(nesting);
    nest.repeats /= rounds;
    line("}%s", tests_first ? "" : text(" while (%s);", test));
}

static void choice(int nesting)
{
    line("if (%s) {", value_condition());
    sequence(nesting);
    if (chance(40)) {
        line("} else {");
        sequence(nesting);
    }
    line("}");
}

/* NESTING is how many more levels of control flow may surround a nest.  */
static void item(int nesting)
{
    if (nesting == 0 || chance(68))
        one_nest();
    else if (nest.depth == 0 && chance(50))
        time_loop(nesting - 1);
    else if (chance(45))
        while_loop(nesting - 1);
    else
        choice(nesting - 1);
}

static void sequence(int nesting)
{
    int locals = nest.local_count;
    for (int count = 0; count == 0 || (count < 3 && chance(30)); count++) {
        if (chance(22))
            statements_scalar_code();
        item(nesting);
    }
    if (chance(15))
        statements_scalar_code();
    nest.local_count = locals;
}

void regions_random(void)
{
    for (int i = 0; i < GIVEN_SIZES; i++) {
        int value = chance(7) ? random_below(2) : random_between(2, 9);
        if (i == 0 && chance(25))
            value = chance(70) ? random_between(10, 70) : random_between(129, 300);
        nest.sizes[i].min = nest.sizes[i].max = value;
    }
    regions_directive();
    line("{");
    /* Every gang of "parallel" runs what is outside the loop, and none waits for the others.  */
    if (nest.is_parallel)
        one_nest();
    else
        sequence(2);
    line("}");
}
