/* The bodies of loops.  LEVELS is always how many more loops may open inside the current one.  */

#include "nests.h"

#include <stddef.h>

static void statement(void);
static void loop(int levels);

static void add_local(const char *name)
{
    if (nest.local_count < MAX_LOCALS)
        nest.locals[nest.local_count++] = name;
}

/* A scalar from outside the region to use as USE, or null.  Only a hazard mixes uses.  */
static struct scalar *claim_scalar(enum use use)
{
    struct scalar *scalar = &nest.scalars[random_below(SCALARS)];
    if (scalar->use != UNUSED && !hazard())
        return NULL;
    scalar->use = use;
    return scalar;
}

/* Assigns VALUE, unless it is null, to a scalar from outside or to a new one.  Returns its name.  */
static const char *start_temporary(const char *value)
{
    struct scalar *scalar = chance(50) ? claim_scalar(WRITTEN) : NULL;
    const char *name = scalar ? scalar->name : text("x%d", nest.names++);
    if (!scalar)
        line("%s %s%s;", element_name(), name, value ? text(" = %s", value) : "");
    else if (value)
        line("%s = %s;", name, value);
    return name;
}

static void assignment(void)
{
    const char *target = array_target();
    if (chance(30)) {
        const char *operation = random_word(element_is_real() ? "+= -=" : "+= -= ^= *=");
        line("%s %s %s;", target, operation, value_small());
    } else {
        line("%s = %s;", target, value_carrying());
    }
}

/* Stores NAME where the comparison will see it.  */
static void store(const char *name)
{
    const char *target = array_target();
    line("%s = %s + %s;", target, name, value_small());
}

static void temporary(void)
{
    const char *name;
    if (chance(70)) {
        name = start_temporary(value_carrying());
    } else {
        name = start_temporary(NULL);
        line("if (%s)", value_condition());
        line("    %s = %s;", name, value_carrying());
        line("else");
        line("    %s = %s;", name, value_small());
    }
    add_local(name);
    store(name);
}

/* A scalar that only some iterations assign.  Reading it is a dependence.  */
static void last_value(void)
{
    struct scalar *scalar = claim_scalar(WRITTEN);
    if (!scalar) {
        assignment();
        return;
    }
    line("if (%s)", value_condition());
    line("    %s = %s;", scalar->name, value_carrying());
    if (chance(2 * nest.risk))
        store(scalar->name);
}

static void carried_scalar(void)
{
    struct scalar *scalar = &nest.scalars[random_below(SCALARS)];
    scalar->use = WRITTEN;
    const char *name = scalar->name;
    switch (random_below(4)) {
    case 0: line("%s = %s * 3 + %s;", name, value_reduced(name), value_small()); break;
    case 1: line("%s = %s - %s;", name, value_small(), name); break;
    case 2:
        line("%s += %d;", name, random_between(1, 3));
        store(name);
        break;
    default: store(name); line("%s = %s;", name, value_carrying());
    }
}

/* The array "scratch" is declared outside the region, so it may keep values between iterations.  */
static void local_array(void)
{
    const char *name = "scratch";
    if (chance(70)) {
        name = text("x%d", nest.names++);
        line("%s %s[3];", element_name(), name);
    } else if (hazard()) {
        store("scratch[1]");
    }
    if (chance(50)) {
        line("for (int z = 0; z < 3; z++)");
        line("    %s[z] = %s + z;", name, value_small());
    } else {
        for (int i = 0; i < 3; i++)
            line("%s[%d] = %s;", name, i, value_small());
    }
    add_local(text("%s[%d]", name, random_below(3)));
    store(chance(50) ? text("%s[%s %% 3]", name, array_map_element()) : text("%s[2]", name));
}

static enum reduction random_reduction(void)
{
    return chance(40) ? SUM
                      : (enum reduction)random_between(SUM, element_is_real() ? MAXIMUM : XOR);
}

static void reduce_extreme(const char *target, bool is_max)
{
    const char *value = value_small(), *relation = random_word(is_max ? "> >=" : "< <=");
    if (element_is_real() && chance(40)) {
        line("%s = %s(%s, %s);", target, is_max ? "fmax" : "fmin", target, value);
    } else if (chance(30)) {
        line("%s = %s %s %s ? %s : %s;", target, value, relation, target, value, target);
    } else if (chance(30)) {
        line("%s = %s %s %s ? %s : %s;", target, target, relation, value, target, value);
    } else {
        line("if (%s %s %s) {", value, relation, target);
        line("%s = %s;", target, value);
        if (hazard())
            assignment();
        line("}");
    }
}

/* An operand that does not drive the result to a fixed point at once, and keeps reals exact.  */
static const char *reduction_operand(enum reduction reduction)
{
    if (reduction == PRODUCT && element_is_real())
        return text("(%s ? -1.0 : 1.0)", value_test());
    const char *value = value_small();
    switch (reduction) {
    case PRODUCT: return text("(%s | 1)", value);
    case AND: return text("~(1u << %s %% 32)", value);
    case OR: return text("(1u << %s %% 32)", value);
    default: return value;
    }
}

static void reduce(const char *target, enum reduction reduction)
{
    static const char signs[] = {
        [SUM] = '+', [PRODUCT] = '*', [AND] = '&', [OR] = '|', [XOR] = '^'};
    if (reduction == MINIMUM || reduction == MAXIMUM) {
        reduce_extreme(target, reduction == MAXIMUM);
        return;
    }
    const char *value = reduction_operand(reduction);
    char sign = signs[reduction];
    switch (random_below(7)) {
    case 0: line("%s = %s %c %s;", target, target, sign, value); break;
    case 1: line("%s = %s %c %s;", target, value, sign, target); break;
    case 2:
        line("%s = %s %c %s %c %s;", target, value, sign, target, sign,
             reduction_operand(reduction));
        break;
    case 3: line("%s %c= %s;", target, reduction == SUM ? '-' : sign, value); break;
    default: line("%s %c= %s;", target, sign, value);
    }
}

/* Hazards spoil the reduction: they read its running value, or update it in another way.  */
static void reduce_or_spoil(const char *target, enum reduction reduction)
{
    reduce(target, reduction);
    if (!hazard())
        return;
    if (chance(60))
        store(target);
    else
        reduce(target, random_reduction());
}

static void reduction(void)
{
    struct scalar *scalar = &nest.scalars[random_below(SCALARS)];
    if (scalar->use == UNUSED) {
        scalar->use = ACCUMULATED;
        scalar->reduction = random_reduction();
    }
    if (scalar->use == ACCUMULATED && chance(65)) {
        reduce_or_spoil(scalar->name, scalar->reduction);
    } else {
        const char *target = array_shared_target();
        reduce_or_spoil(target, random_reduction());
    }
}

static void branch(void)
{
    int locals = nest.local_count;
    statement();
    nest.local_count = locals;
}

static void conditional(void)
{
    line("if (%s) {", value_condition());
    branch();
    if (chance(35)) {
        line("} else {");
        branch();
    }
    line("}");
}

/* A condition that keeps subscripts in bounds: without it, they could be below the array.  */
static void guarded(void)
{
    struct variable *index = &nest.loops[random_below(nest.depth)].index;
    int raise = index->min < index->max;
    line("if (%s > %d) {", index->name, index->min);
    index->min += raise;
    branch();
    index->min -= raise;
    line("}");
}

static void jump(void)
{
    line("if (%s)", value_condition());
    line("    %s;", chance(2 * nest.risk) ? "break" : "continue");
    assignment();
}

static void statement(void)
{
    static void (*const kinds[])(void) = {
        assignment, assignment,  assignment,  assignment,  assignment, assignment, assignment,
        reduction,  reduction,   reduction,   reduction,   temporary,  temporary,  last_value,
        guarded,    conditional, conditional, local_array, jump,
    };
    if (hazard() && chance(30))
        carried_scalar();
    else
        kinds[random_below(sizeof kinds / sizeof *kinds)]();
}

/* A reduction that starts and ends in one iteration of the current loop.  */
static void inner_reduction(int levels)
{
    struct scalar *outer = nest.accumulator, accumulator = {.reduction = random_reduction()};
    accumulator.name = start_temporary(value_small());
    nest.accumulator = &accumulator;
    loop(levels);
    nest.accumulator = outer;
    add_local(accumulator.name);
    store(accumulator.name);
}

static void inner_loop(int levels)
{
    if (chance(20)) {
        inner_reduction(levels);
    } else if (chance(8)) {
        int locals = nest.local_count;
        line("if (%s) {", value_condition());
        loop(levels);
        line("}");
        nest.local_count = locals;
    } else {
        loop(levels);
    }
}

static void innermost_body(void)
{
    if (nest.accumulator)
        reduce_or_spoil(nest.accumulator->name, nest.accumulator->reduction);
    if (!nest.accumulator || chance(25))
        statement();
    for (int more = 0; more < 2 && chance(35); more++)
        statement();
}

static void loop(int levels)
{
    int locals = nest.local_count;
    loop_open_random();
    if (levels == 1) {
        innermost_body();
    } else {
        if (chance(22))
            statement();
        inner_loop(levels - 1);
        if (chance(14))
            inner_loop(random_between(1, levels - 1));
        if (chance(18))
            statement();
    }
    loop_close();
    nest.local_count = locals;
}

static void forget_uses(void)
{
    for (int i = 0; i < SCALARS; i++)
        nest.scalars[i].use = UNUSED;
    for (int i = 0; i < nest.array_count; i++)
        nest.arrays[i].use = UNUSED;
}

void statements_nest(int depth)
{
    forget_uses();
    loop(depth);
    forget_uses();
}

void statements_scalar_code(void)
{
    if (chance(25)) {
        const struct variable *size = &nest.sizes[COMPUTED_SIZE];
        line("%s = (unsigned long)(long)(%s) %% %d;", size->name, value_carrying(), size->max + 1);
        nest.size_is_computed = true;
    } else if (chance(30)) {
        assignment();
    } else if (chance(30)) {
        add_local(start_temporary(value_carrying()));
    } else {
        const char *name = nest.scalars[random_below(SCALARS)].name;
        line("%s = %s;", name, value_carrying());
    }
}
