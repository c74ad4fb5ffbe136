/* Where arrays lie: in buffers of their own, side by side in one, or over each other.  */

#include "nests.h"

#include <stddef.h>

enum { MOST_ELEMENTS = 150000 };

static void measure(struct array *array)
{
    long last = array->dimensions[0].extent - 1;
    for (int d = 1; d < array->rank; d++) {
        struct dimension *dimension = &array->dimensions[d];
        if (array->form != FLAT)
            dimension->row_value = dimension->extent;
        else if (dimension->row_is_given)
            dimension->row_value = dimension->extent + (hazard() ? -1 : random_below(2));
        last = last * dimension->row_value + dimension->extent - 1;
    }
    array->length = last + 1;
}

/* Arrays of arrays overlap only if they have one type, and then by whole rows.  */
static bool may_overlap(const struct array *a, const struct array *b)
{
    if (a == b || a->form == DECLARED || b->form == DECLARED)
        return false;
    return a->form == FLAT || b->form == FLAT || (a->form == b->form && a->rank == b->rank);
}

static bool choose_pair(struct array **a, struct array **b)
{
    for (int attempt = 0; attempt < 30 && nest.array_count > 0; attempt++) {
        *a = &nest.arrays[random_below(nest.array_count)];
        *b = &nest.arrays[random_below(nest.array_count)];
        if (!(*a)->is_input && may_overlap(*a, *b))
            return true;
    }
    return false;
}

/* Gives A and B the same rows, and returns their length.  */
static long share_rows(struct array *a, struct array *b)
{
    for (int d = 1; d < a->rank; d++) {
        int *in_a = &a->dimensions[d].extent, *in_b = &b->dimensions[d].extent;
        *in_a = *in_b = *in_a > *in_b ? *in_a : *in_b;
    }
    measure(a);
    measure(b);
    return a->length / a->dimensions[0].extent;
}

static void place(struct array *array, int buffer, long offset)
{
    array->buffer = buffer;
    array->offset = offset;
    if (nest.buffer_lengths[buffer] < offset + array->length)
        nest.buffer_lengths[buffer] = offset + array->length;
}

static void overlap(struct array *a, struct array *b)
{
    long unit = a->form != FLAT && b->form != FLAT ? share_rows(a, b) : 1;
    struct array *lower = chance(50) ? a : b, *upper = lower == a ? b : a;
    long units = lower->length / unit, shift;
    switch (random_below(4)) {
    case 0: shift = 0; break;
    case 1: shift = random_between(1, 3); break;
    case 2: shift = units - 1; break;
    default: shift = random_below((int)(units % MOST_ELEMENTS));
    }
    place(lower, 0, 0);
    place(upper, 0, shift * unit);
    nest.buffer_count = 1;
}

bool layout_arrays(void)
{
    for (int i = 0; i < nest.array_count; i++) {
        measure(&nest.arrays[i]);
        nest.arrays[i].buffer = -1;
    }
    struct array *a = NULL, *b = NULL;
    if (nest.overlaps && choose_pair(&a, &b))
        overlap(a, b);

    bool side_by_side = chance(50);
    long total = 0;
    for (int i = 0; i < nest.array_count; i++) {
        struct array *array = &nest.arrays[i];
        total += array->length;
        if (array->buffer >= 0)
            continue;
        if (side_by_side && nest.buffer_count > 0)
            place(array, 0, nest.buffer_lengths[0]);
        else
            place(array, nest.buffer_count++, 0);
    }
    return total <= MOST_ELEMENTS;
}
