/* Affine expressions: their arithmetic, their ranges and their text.  */

#include "nests.h"

#include <stdlib.h>

enum { TERMS = MAX_DEPTH + SIZES };

const char *integer_name(enum integer type)
{
    static const char *const names[] = {"int", "long", "unsigned", "size_t"};
    return names[type];
}

bool integer_is_signed(enum integer type)
{
    return type == INT || type == LONG;
}

enum integer integer_random(void)
{
    if (nest.all_signed)
        return chance(80) ? INT : LONG;
    return (enum integer)random_between(INT, SIZE_T);
}

struct affine affine_constant(int value)
{
    return (struct affine){.constant = value};
}

struct affine affine_index(int depth)
{
    struct affine a = {0};
    a.index[depth] = 1;
    return a;
}

struct affine affine_size(int size)
{
    struct affine a = {0};
    a.size[size] = 1;
    return a;
}

struct affine affine_add(struct affine a, int factor, struct affine b)
{
    for (int depth = 0; depth < MAX_DEPTH; depth++)
        a.index[depth] += factor * b.index[depth];
    for (int size = 0; size < SIZES; size++)
        a.size[size] += factor * b.size[size];
    return affine_plus(a, factor * b.constant);
}

struct affine affine_plus(struct affine a, int constant)
{
    a.constant += constant;
    return a;
}

/* The index of a loop that has been closed counts as 0.  */
static int coefficient(const struct affine *a, int term)
{
    if (term >= MAX_DEPTH)
        return a->size[term - MAX_DEPTH];
    return term < nest.depth ? a->index[term] : 0;
}

static const struct variable *variable(int term)
{
    return term < MAX_DEPTH ? &nest.loops[term].index : &nest.sizes[term - MAX_DEPTH];
}

int affine_min(struct affine a)
{
    int min = a.constant;
    for (int term = 0; term < TERMS; term++) {
        int factor = coefficient(&a, term);
        min += factor * (factor > 0 ? variable(term)->min : variable(term)->max);
    }
    return min;
}

int affine_max(struct affine a)
{
    return -affine_min(affine_add(affine_constant(0), -1, a));
}

struct affine affine_at_least(struct affine a, int least)
{
    int min = affine_min(a);
    return min < least ? affine_plus(a, least - min) : a;
}

static const char *append(const char *sum, int sign, const char *term)
{
    if (!*sum)
        return text("%s%s", sign < 0 ? "-" : "", term);
    return text("%s %c %s", sum, sign < 0 ? '-' : '+', term);
}

/* What is added comes before what is subtracted.  Then no partial sum is below the result, and
   unsigned terms of different widths cannot wrap.  */
const char *affine_text_as(struct affine a, enum integer type)
{
    const char *sum = "";
    for (int sign = 1; sign >= -1; sign -= 2) {
        for (int term = 0; term < TERMS; term++) {
            int factor = sign * coefficient(&a, term);
            if (factor <= 0)
                continue;
            const char *name = variable(term)->name;
            if (integer_is_signed(type) && !integer_is_signed(variable(term)->type))
                name = text("(%s)%s", integer_name(type), name);
            sum = append(sum, sign, factor == 1 ? name : text("%d * %s", factor, name));
        }
        if (sign * a.constant > 0)
            sum = append(sum, sign, text("%d", abs(a.constant)));
    }
    return *sum ? sum : "0";
}

const char *affine_text(struct affine a)
{
    return affine_text_as(a, SIZE_T);
}
