/* Expressions of the element type, and conditions.  None has a side effect.  */

#include "nests.h"

const char *element_name(void)
{
    static const char *const names[] = {"unsigned", "unsigned long", "double", "float"};
    return names[nest.element];
}

bool element_is_real(void)
{
    return nest.element >= ELEMENT_DOUBLE;
}

static const char *constant(void)
{
    return text(element_is_real() ? "%d.0" : "%du", random_between(1, 9));
}

static const char *index_value(void)
{
    int depth = random_below(MAX_DEPTH);
    const char *name = nest.outer_indices[depth].name;
    if (!name || (nest.depth > nest.time_loops && !hazard()))
        name = nest.depth > 0 ? nest.loops[depth % nest.depth].index.name : nest.sizes[0].name;
    return text("(%s)%s", element_name(), name);
}

/* A variable or an array element.  Sets *CHANGES to whether it may have grown.  */
static const char *stored_value(bool *changes)
{
    *changes = true;
    if (nest.local_count > 0 && chance(45))
        return nest.locals[random_below(nest.local_count)];
    if (nest.accumulator && hazard() && chance(40))
        return nest.accumulator->name;

    struct scalar *scalar = &nest.scalars[random_below(SCALARS)];
    if (scalar->use > READ ? hazard() : chance(nest.depth > nest.time_loops ? 12 : 60)) {
        if (scalar->use == UNUSED)
            scalar->use = READ;
        return scalar->name;
    }
    return array_source(changes);
}

const char *value_reduced(const char *value)
{
    return element_is_real() ? text("(double)((long)%s %% 13)", value) : value;
}

static const char *operand(void)
{
    if (chance(22))
        return chance(50) ? constant() : index_value();
    bool changes;
    const char *value = stored_value(&changes);
    return changes ? value_reduced(value) : value;
}

static const char *term(void)
{
    const char *left = operand();
    if (chance(65))
        return left;
    const char *right = operand();
    if (chance(12))
        return text("(%s ? %s : %s)", value_condition(), left, right);
    return element_is_real() || chance(75) ? text("%s * %s", left, right)
                                           : text("(%s ^ %s)", left, right);
}

const char *value_small(void)
{
    const char *left = term();
    if (chance(55))
        return left;
    const char *sign = random_word("+ + -");
    return text("(%s %s %s)", left, sign, term());
}

const char *value_carrying(void)
{
    bool changes;
    const char *value = stored_value(&changes);
    if (chance(15))
        return value;
    const char *sign = random_word("+ + -");
    return text("%s %s %s", value, sign, value_small());
}

const char *value_test(void)
{
    bool changes;
    const char *value = stored_value(&changes);
    if (chance(30)) {
        const char *relation = random_word("< > <= >=");
        return text("%s %s %s", value, relation, operand());
    }
    const char *relation = random_word("== != !=");
    return text("%s%s %% %d %s 0", element_is_real() ? "(long)" : "", value, random_between(2, 4),
                relation);
}

static const char *affine_condition(void)
{
    struct affine left = affine_size(random_below(GIVEN_SIZES));
    struct affine right = affine_constant(random_below(5));
    if (nest.depth > 0)
        left = affine_index(random_below(nest.depth));
    if (chance(20))
        return text("(%s) %% 2 == 0", affine_text(affine_add(left, 1, right)));
    if (nest.depth > 1 && chance(50))
        right = affine_add(affine_constant(random_below(2)), 1, affine_index(nest.depth - 1));
    else if (chance(25))
        right = affine_at_least(affine_plus(affine_size(random_below(GIVEN_SIZES)), -1), 0);
    return text("%s %s %s", affine_text(left), random_word("< <= > >= == !="), affine_text(right));
}

const char *value_condition(void)
{
    const char *first = chance(50) ? affine_condition() : value_test();
    if (chance(85))
        return first;
    const char *junction = random_word("&& ||");
    return text("(%s %s %s)", first, junction, affine_condition());
}
