/* The choice of arrays and subscripts.  Within a top-level loop, an array that is written has a
   home: subscripts that differ in every iteration.  Accesses at home bring no dependence, and a
   hazard is an access near it or anywhere else.  */

#include "nests.h"

#include <string.h>

/* The length of a row that just holds SUBSCRIPT, in the terms of the loops' bounds.  */
static struct affine natural_row(struct affine subscript)
{
    struct affine row = affine_plus(subscript, 1);
    for (int depth = 0; depth < nest.depth; depth++) {
        row.index[depth] = 0;
        if (subscript.index[depth] > 0)
            row = affine_add(row, subscript.index[depth], affine_plus(nest.loops[depth].end, -1));
    }
    return row;
}

static void choose_row(struct dimension *dimension)
{
    struct affine row = natural_row(dimension->home);
    if (chance(10))
        row = affine_constant(affine_max(row));
    if (hazard())
        row.constant -= random_between(1, 2);
    else if (chance(20))
        row.constant += 2;
    dimension->row = row;
    dimension->row_value = affine_min(row);
    dimension->row_is_given = chance(25) || dimension->row_value < 0 || row.size[COMPUTED_SIZE];
}

struct array *array_new(int rank, const struct affine *subscripts, bool is_input)
{
    static const enum form forms[] = {FLAT, FLAT, FLAT, FLAT, FIXED, VARIABLE, VARIABLE, DECLARED};
    if (nest.array_count == MAX_ARRAYS)
        return NULL;
    struct array *array = &nest.arrays[nest.array_count];
    *array = (struct array){
        .name = text("%c", "abcdefgpqruv"[nest.array_count++]),
        .form = forms[random_below(sizeof forms / sizeof *forms)],
        .rank = rank,
        .is_input = is_input,
    };
    if (rank == 1 && array->form != DECLARED)
        array->form = FLAT;
    for (int d = 0; d < rank; d++) {
        array->dimensions[d] = (struct dimension){.extent = 1, .home = subscripts[d]};
        choose_row(&array->dimensions[d]);
    }
    return array;
}

static const char *factor(const char *sum)
{
    return strchr(sum, ' ') ? text("(%s)", sum) : sum;
}

static const char *row_text(const struct array *array, int d)
{
    if (array->dimensions[d].row_is_given)
        return text("%s_n%d", array->name, d);
    return factor(affine_text(array->dimensions[d].row));
}

static const char *flat_subscript(const struct array *array, const char *const *parts, int rank)
{
    const char *sum = parts[0];
    if (rank == 3 && chance(40))
        return text("%s * %s * %s + %s * %s + %s", factor(parts[0]), row_text(array, 1),
                    row_text(array, 2), factor(parts[1]), row_text(array, 2), parts[2]);
    for (int d = 1; d < rank; d++)
        if (chance(85))
            sum = text("%s * %s + %s", factor(sum), row_text(array, d), parts[d]);
        else
            sum = text("%s + %s * %s", parts[d], row_text(array, d), factor(sum));
    return sum;
}

static void extend(int *extent, int subscript)
{
    if (*extent <= subscript)
        *extent = subscript + 1;
}

/* Like array_element, but the subscript of dimension INDIRECT, if there is one, comes from the map.
   With MAY_NAME, a flat subscript may go through a variable that is declared here.  */
static const char *element(struct array *array, const struct affine *subscripts, int indirect,
                           bool may_name)
{
    const char *parts[MAX_RANK] = {""}, *result = array->name;
    int rank = array->rank;
    for (int d = 0; d < rank; d++) {
        struct affine subscript = affine_at_least(subscripts[d], 0);
        parts[d] = d == indirect ? array_map_element() : affine_text(subscript);
        extend(&array->dimensions[d].extent,
               d == indirect ? MAP_VALUES - 1 : affine_max(subscript));
        result = text("%s[%s]", result, parts[d]);
    }
    if (array->form != FLAT)
        return result;

    const char *subscript = flat_subscript(array, parts, rank);
    if (may_name && chance(12)) {
        const char *name = text("at%d", nest.names++);
        line("%s %s = %s;", integer_name(integer_random()), name, subscript);
        subscript = name;
    }
    return chance(94) ? text("%s[%s]", array->name, subscript)
                      : text("(*(%s + (%s)))", array->name, subscript);
}

const char *array_element(struct array *array, const struct affine *subscripts)
{
    return element(array, subscripts, -1, false);
}

/* A subscript that differs for each value of the index at DEPTH.  */
static struct affine subscript_along(int depth)
{
    struct affine subscript = affine_index(depth);
    if (chance(10))
        subscript = affine_add(affine_plus(nest.loops[depth].end, -1), -1, subscript);
    else if (chance(12))
        subscript.index[depth] = random_between(2, 3);
    if (chance(25))
        subscript.constant += random_between(-1, 2);
    return affine_at_least(subscript, 0);
}

static struct affine any_subscript(void)
{
    if (nest.depth == 0 || chance(10))
        return affine_constant(random_below(3));
    struct affine subscript = subscript_along(random_below(nest.depth));
    if (chance(12)) {
        int sign = chance(70) ? 1 : -1;
        subscript = affine_add(subscript, sign, affine_index(random_below(nest.depth)));
    }
    return affine_at_least(subscript, 0);
}

const char *array_map_element(void)
{
    struct affine subscript = any_subscript();
    extend(&nest.map_length, affine_max(subscript));
    return text("map[%s]", affine_text(subscript));
}

static void swap(struct affine *subscripts, int rank)
{
    int d = random_below(rank);
    struct affine last = subscripts[rank - 1];
    subscripts[rank - 1] = subscripts[d];
    subscripts[d] = last;
}

/* Makes a subscript for each open loop with a chance of PERCENT, and returns their number.  */
static int subscripts_of_loops(struct affine *subscripts, int percent)
{
    int rank = 0;
    for (int depth = nest.time_loops; depth < nest.depth && rank < MAX_RANK; depth++)
        if (chance(percent))
            subscripts[rank++] = subscript_along(depth);
    if (rank == 0)
        subscripts[rank++] = affine_constant(random_below(3));
    if (chance(25))
        swap(subscripts, rank);
    return rank;
}

static const char *anywhere(struct array *array)
{
    struct affine subscripts[MAX_RANK] = {0};
    if (subscripts_of_loops(subscripts, 100) != array->rank || chance(30))
        for (int d = 0; d < array->rank; d++)
            subscripts[d] = any_subscript();
    return element(array, subscripts, chance(8) ? random_below(array->rank) : -1, false);
}

/* Moves SUBSCRIPTS a little.  Some of these moves leave the iterations independent, but only just.  */
static void disturb(struct affine *subscripts, int rank)
{
    struct affine *subscript = &subscripts[random_below(rank)];
    switch (random_below(9)) {
    case 0: swap(subscripts, rank); break;
    case 1: *subscript = any_subscript(); break;
    case 2: *subscript = affine_add(*subscript, 1, *subscript); break;
    case 3:
        *subscript = affine_add(*subscript, 1, natural_row(*subscript));
        subscript->constant -= random_below(2);
        break;
    case 4: *subscript = affine_add(*subscript, 1, affine_size(random_below(GIVEN_SIZES))); break;
    case 5:
        for (int d = 0; d < rank; d++)
            subscripts[d].constant += random_between(-1, 1);
        break;
    default: subscript->constant += affine_min(*subscript) > 0 && chance(70) ? -1 : 1;
    }
}

static const char *near_home(struct array *array, int percent_disturbed, bool is_target)
{
    struct affine subscripts[MAX_RANK] = {0};
    for (int d = 0; d < array->rank; d++)
        subscripts[d] = array->dimensions[d].home;
    if (chance(percent_disturbed))
        disturb(subscripts, array->rank);
    int indirect = hazard() && chance(25) ? random_below(array->rank) : -1;
    return element(array, subscripts, indirect, is_target);
}

/* A random array that is an input or not, with the given USE and RANK, or null.  0 is any rank.  */
static struct array *find(bool is_input, enum use use, int rank)
{
    int start = random_below(nest.array_count);
    for (int i = 0; i < nest.array_count; i++) {
        struct array *array = &nest.arrays[(start + i) % nest.array_count];
        if (array->is_input == is_input && array->use == use && (!rank || array->rank == rank))
            return array;
    }
    return NULL;
}

static struct array *any_output(void)
{
    int start = random_below(nest.array_count);
    for (int i = 0; i < nest.array_count; i++)
        if (!nest.arrays[(start + i) % nest.array_count].is_input)
            return &nest.arrays[(start + i) % nest.array_count];
    return NULL;
}

/* An element of an array that this top-level loop has not used, if there can be one.  */
static const char *fresh_target(int percent_of_loops, enum use use)
{
    struct affine subscripts[MAX_RANK] = {0};
    int rank = subscripts_of_loops(subscripts, percent_of_loops);
    struct array *array = chance(60) ? find(false, UNUSED, rank) : NULL;
    if (!array)
        array = array_new(rank, subscripts, false);
    if (!array)
        return anywhere(any_output());
    for (int d = 0; d < rank; d++)
        array->dimensions[d].home = subscripts[d];
    array->use = use;
    return near_home(array, 0, true);
}

const char *array_target(void)
{
    struct array *array = find(false, WRITTEN, hazard() ? 0 : nest.depth - nest.time_loops);
    if (array && chance(50))
        return near_home(array, 2 * nest.risk, true);
    return fresh_target(100 - nest.risk / 2, WRITTEN);
}

const char *array_shared_target(void)
{
    return fresh_target(55, ACCUMULATED);
}

const char *array_source(bool *changes)
{
    *changes = true;
    struct array *array = find(false, hazard() ? ACCUMULATED : WRITTEN, 0);
    if (array && chance(25 + nest.risk))
        return near_home(array, 3 * nest.risk, false);

    array = find(false, chance(50) ? UNUSED : READ, 0);
    if (array && chance(60)) {
        array->use = READ;
        return anywhere(array);
    }

    *changes = nest.overlaps;
    array = find(true, UNUSED, 0);
    if (array && (chance(70) || nest.array_count >= MAX_ARRAYS / 2))
        return anywhere(array);
    struct affine subscripts[MAX_RANK] = {0};
    array = array_new(subscripts_of_loops(subscripts, 80), subscripts, true);
    if (array)
        return array_element(array, subscripts);
    *changes = true;
    return anywhere(any_output());
}
