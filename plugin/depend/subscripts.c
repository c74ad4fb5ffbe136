/* a[i * n + j] is not affine, but (i, j) is, and stands for it if the rows do not overlap.
   That is a condition on n and the range of j, which a check decides.  */

#include "depend/subscripts.h"

#include <stdlib.h>

#include "depend/checks.h"
#include "depend/sets.h"
#include "kernel/build.h"
#include "kernel/walk.h"

/* Constant strides closer than this are more likely steps along one dimension.  */
enum { LEAST_EXTENT = 3 };

/* A stride is SIZE times the polynomial SHAPE, whose coefficients have no common factor.  */
struct stride {
    struct polynomial shape;
    int64_t size;
};

typedef LIST(struct stride) stride_list;

static int compare_strides(const void *first, const void *second)
{
    const struct stride *a = first, *b = second;
    for (size_t i = 0; i < a->shape.count && i < b->shape.count; i++) {
        const struct term *x = &a->shape.at[i], *y = &b->shape.at[i];
        if (term_compare(x, y) || x->coefficient != y->coefficient)
            return term_compare(x, y)                ? term_compare(x, y)
                   : x->coefficient < y->coefficient ? -1
                                                     : 1;
    }
    if (a->shape.count != b->shape.count)
        return a->shape.count < b->shape.count ? -1 : 1;
    return (a->size > b->size) - (a->size < b->size);
}

static stride_list strides_of(const struct model *model, struct polynomial offset)
{
    stride_list strides = {0};
    for (unsigned atom = 0; atom < model->atoms.count; atom++) {
        if (model->atoms.at[atom] && !bitset_has(&model->outer_indices, atom))
            continue;
        struct polynomial factor = polynomial_factor_of(offset, atom);
        int64_t size = polynomial_content(factor, 0);
        bool is_fixed = factor.count > 0;
        for (size_t i = 0; i < factor.count; i++)
            is_fixed &= !affine_unknowns(model->atoms, &factor.at[i]);
        if (is_fixed)
            LIST_PUSH(
                strides,
                ((struct stride){
                    polynomial_reduce(factor, factor.at[0].coefficient < 0 ? -size : size), size}));
    }
    return strides;
}

/* Whether STRIDE is about one of KNOWN without being a multiple, as that of a[i][i] is.  */
static bool is_diagonal(struct stride stride, stride_list known)
{
    for (size_t i = 0; i < known.count; i++) {
        const struct stride *other = &known.at[i];
        int64_t a = stride.size * stride.shape.at[0].coefficient;
        int64_t b = other->size * other->shape.at[0].coefficient;
        if (!term_compare(&stride.shape.at[0], &other->shape.at[0]) && a < 2 * b && b < 2 * a &&
            (a != b || !polynomial_equal(stride.shape, other->shape)))
            return true;
    }
    return false;
}

/* The references with the most indices tell best what the strides are.  */
static stride_list all_strides(const struct model *model, const struct array *array)
{
    stride_list found = {0}, *own = ARENA_ARRAY(stride_list, array->references.count);
    size_t most = 0;
    for (size_t i = 0; i < array->references.count; i++) {
        own[i] = strides_of(model, polynomial_reduce(array->references.at[i]->offset, array->unit));
        most = own[i].count > most ? own[i].count : most;
    }
    for (; most > 0; most--) {
        stride_list known = found;
        for (size_t i = 0; i < array->references.count; i++)
            for (size_t j = 0; own[i].count == most && j < most; j++)
                if (!is_diagonal(own[i].at[j], known))
                    LIST_PUSH(found, own[i].at[j]);
    }
    return found;
}

/* From the smallest up, strides of one shape merge unless they may be dimensions.  The smallest
   constant is that of the last subscript.  */
static void choose_strides(const struct model *model, struct array *array, bool splits_constants)
{
    stride_list found = all_strides(model, array), chosen = {0};
    if (found.count)
        qsort(found.at, found.count, sizeof *found.at, compare_strides);
    for (size_t i = 0; i < found.count; i++) {
        struct stride *last = chosen.count ? &chosen.at[chosen.count - 1] : NULL;
        if (!last || !polynomial_equal(last->shape, found.at[i].shape) ||
            (splits_constants && found.at[i].size >= LEAST_EXTENT * found.at[i - 1].size))
            LIST_PUSH(chosen, found.at[i]);
        else
            last->size = polynomial_content(polynomial_constant(found.at[i].size), last->size);
    }
    array->strides.count = 0;
    for (size_t i = chosen.count; i-- > 0;)
        if (i > 0 || !polynomial_is_constant(chosen.at[i].shape))
            LIST_PUSH(array->strides, polynomial_add((struct polynomial){0}, chosen.at[i].size,
                                                     chosen.at[i].shape));
}

/* a[i * n + n - 1 - j] has lost a row to the division.  */
static void borrow(struct model *model, struct reference *reference, size_t dimension)
{
    const struct array *array = reference->array;
    struct polynomial *subscripts = reference->subscripts.at;
    struct polynomial rest = array->strides.at[dimension - 1], extent = rest;
    if (dimension < array->strides.count)
        extent = polynomial_divide(&rest, array->strides.at[dimension]);
    if ((dimension < array->strides.count && rest.count) ||
        !sets_is_empty(isl_set_intersect(isl_set_copy(reference->where),
                                         sets_nonnegative(model, subscripts[dimension]))))
        return;
    subscripts[dimension] = polynomial_add(subscripts[dimension], 1, extent);
    subscripts[dimension - 1] =
        polynomial_add(subscripts[dimension - 1], -1, polynomial_constant(1));
}

static void divide_offset(struct model *model, struct reference *reference)
{
    const struct array *array = reference->array;
    struct polynomial rest = polynomial_reduce(reference->offset, array->unit);
    reference->subscripts.count = 0;
    for (size_t i = 0; i < array->strides.count; i++)
        LIST_PUSH(reference->subscripts, polynomial_divide(&rest, array->strides.at[i]));
    LIST_PUSH(reference->subscripts, rest);
    for (size_t i = array->strides.count; i > 0; i--)
        if (polynomial_constant_part(reference->subscripts.at[i]) < 0)
            borrow(model, reference, i);
    isl_set *touched = isl_set_copy(reference->where);
    for (size_t i = 0; i <= array->strides.count; i++) {
        int64_t length =
            i == array->strides.count ? (int64_t)reference->access.type.size / array->unit : 1;
        touched = isl_set_intersect(touched,
                                    sets_subscript(model, i, reference->subscripts.at[i], length));
    }
    reference->touched = model_keep(model, touched);
}

/* A bound of a subscript is EXPR plus CONSTANT.  */
struct bound {
    const struct ir_expr *expr;
    int64_t constant;
};

typedef LIST(struct bound) bound_list;

static struct bound split_constant(const struct ir_expr *expr)
{
    if (expr->op == IR_CONSTANT)
        return (struct bound){ir_i64(0), (int64_t)expr->bits};
    if ((expr->op != IR_ADD && expr->op != IR_SUBTRACT) || expr->operands[1]->op != IR_CONSTANT)
        return (struct bound){expr, 0};
    struct bound bound = split_constant(expr->operands[0]);
    bound.constant += (expr->op == IR_ADD ? 1 : -1) * (int64_t)expr->operands[1]->bits;
    return bound;
}

static void add_bound(bound_list *bounds, struct bound bound, bool is_upper)
{
    for (size_t i = 0; i < bounds->count; i++) {
        if (!ir_equal(bounds->at[i].expr, bound.expr))
            continue;
        if ((bound.constant > bounds->at[i].constant) == is_upper)
            bounds->at[i] = bound;
        return;
    }
    LIST_PUSH(*bounds, bound);
}

static const struct ir_expr *extreme(struct checks *checks, const struct ir_expr *a,
                                     const struct ir_expr *b, bool is_upper)
{
    return checks_share(checks, ir_select(ir_less(a, b), is_upper ? b : a, is_upper ? a : b));
}

static const struct ir_expr *outermost(struct checks *checks, bound_list bounds, bool is_upper)
{
    const struct ir_expr *result = ir_i64(0);
    for (size_t i = 0; i < bounds.count; i++) {
        const struct ir_expr *next = checks_share(
            checks, ir_binary(IR_ADD, bounds.at[i].expr, ir_i64(bounds.at[i].constant)));
        result = i ? extreme(checks, result, next, is_upper) : next;
    }
    return result;
}

struct range {
    const struct ir_expr *least, *greatest, *width; /* null if unbounded */
    const struct ir_expr *stride;
};

static bool is_repeated(struct reference *const *references, size_t index, size_t dimension)
{
    const struct reference *own = references[index];
    for (size_t i = 0; i < index; i++)
        if (references[i]->where == own->where &&
            references[i]->access.type.size == own->access.type.size &&
            polynomial_equal(references[i]->subscripts.at[dimension],
                             own->subscripts.at[dimension]))
            return true;
    return false;
}

static struct range range_of(struct model *model, struct reference *const *references, size_t count,
                             size_t dimension)
{
    const struct array *array = references[0]->array;
    bound_list bounds[2] = {0};
    for (size_t i = 0; i < count; i++) {
        const struct ir_expr *own[2] = {0};
        if (!is_repeated(references, i, dimension) &&
            !sets_bounds(model, isl_set_copy(references[i]->touched), dimension, own))
            return (struct range){0};
        for (int side = 0; own[0] && side < 2; side++)
            add_bound(&bounds[side], split_constant(own[side]), side);
    }
    struct checks *checks = model->checks;
    struct range range = {outermost(checks, bounds[0], false), outermost(checks, bounds[1], true),
                          NULL, ir_i64(1)};
    if (bounds[0].count == 1 && bounds[1].count == 1 &&
        ir_equal(bounds[0].at[0].expr, bounds[1].at[0].expr))
        range.width = ir_i64(bounds[1].at[0].constant - bounds[0].at[0].constant);
    else
        range.width = extreme(
            checks, checks_share(checks, ir_binary(IR_SUBTRACT, range.greatest, range.least)),
            ir_i64(0), true);
    if (dimension < array->strides.count)
        range.stride = checks_share(checks, model_expr(model, array->strides.at[dimension]));
    return range;
}

/* Null if a subscript has no bounds.  */
static struct range *ranges_of(struct model *model, struct reference *const *references,
                               size_t count)
{
    size_t rank = references[0]->subscripts.count;
    struct range *ranges = ARENA_ARRAY(struct range, rank);
    for (size_t i = 0; i < rank; i++)
        if (!(ranges[i] = range_of(model, references, count, i)).width)
            return NULL;
    return ranges;
}

/* Each stride must exceed what all that are no larger can add up to, in whatever order they
   turn out to be.  */
static const struct ir_expr *injectivity(struct model *model, struct reference *const *references,
                                         size_t count)
{
    size_t rank = references[0]->subscripts.count;
    const struct ir_expr *all = ir_constant(ir_scalar(IR_U8), 1);
    struct range *ranges = rank > 1 ? ranges_of(model, references, count) : NULL;
    if (!ranges)
        return ir_constant(all->type, rank == 1);
    for (size_t i = 0; i < rank; i++)
        ranges[i].stride =
            extreme(model->checks, ranges[i].stride, ir_unary(IR_NEGATE, ranges[i].stride), true);
    for (size_t i = 0; i + 1 < rank; i++) {
        const struct ir_expr *inner = ranges[rank - 1].width;
        for (size_t j = 0; j + 1 < rank; j++)
            if (j != i)
                inner =
                    ir_binary(IR_ADD, inner,
                              ir_select(ir_less_equal(ranges[j].stride, ranges[i].stride),
                                        ir_binary(IR_MULTIPLY, ranges[j].stride, ranges[j].width),
                                        ir_i64(0)));
        all = ir_both(all, ir_either(ir_less_equal(ranges[i].width, ir_i64(0)),
                                     ir_less(inner, ranges[i].stride)));
    }
    return checks_share(model->checks, all);
}

static bool are_in_one_part(const struct model *model, const struct reference *a,
                            const struct reference *b)
{
    size_t last = a->subscripts.count - 1;
    struct polynomial distance = polynomial_add(a->subscripts.at[last], -1, b->subscripts.at[last]);
    for (size_t i = 0; i < distance.count; i++)
        if (distance.at[i].degree && !affine_unknowns(model->atoms, &distance.at[i]))
            return false;
    return true;
}

/* In u(:, 0) = u(:, m), no loop shows the stride of the second subscript, which ends up in the last
   one.  It does as well if the parts at such distances do not overlap, and each is injective.  */
static const struct ir_expr *injectivity_by_parts(struct model *model, const struct array *array)
{
    enum { MOST_PARTS = 6 };
    LIST(struct reference *) parts[MOST_PARTS] = {0};
    size_t count = 0;
    const struct ir_expr *never = ir_constant(ir_scalar(IR_U8), 0),
                         *all = ir_constant(never->type, 1);
    for (size_t i = 0; i < array->references.count; i++) {
        size_t part = 0;
        while (part < count && !are_in_one_part(model, array->references.at[i], parts[part].at[0]))
            part++;
        if (part == MOST_PARTS)
            return never;
        count += part == count;
        LIST_PUSH(parts[part], array->references.at[i]);
    }
    struct span spans[MOST_PARTS];
    for (size_t i = 0; i < count; i++) {
        if (count == 1 || !(spans[i] = span_of(model, parts[i].at, parts[i].count)).first)
            return never;
        all = ir_both(all, injectivity(model, parts[i].at, parts[i].count));
        for (size_t j = 0; j < i; j++)
            all = ir_both(all, ir_either(ir_less_equal(spans[i].end, spans[j].first),
                                         ir_less_equal(spans[j].end, spans[i].first)));
        all = checks_share(model->checks, all);
    }
    return all;
}

/* Whether the constant widths of the last subscript already make two rows overlap.  */
static bool overflows_row(struct model *model, struct array *array)
{
    size_t last = array->strides.count;
    if (!last || !polynomial_is_constant(array->strides.at[last - 1]))
        return false;
    struct range range = range_of(model, array->references.at, array->references.count, last);
    return range.width && range.width->op == IR_CONSTANT &&
           (int64_t)range.width->bits >= polynomial_constant_part(array->strides.at[last - 1]);
}

static void lay_out(struct model *model, struct array *array, bool splits_constants)
{
    choose_strides(model, array, splits_constants);
    for (size_t i = 0; i < array->references.count; i++)
        divide_offset(model, array->references.at[i]);
    array->is_injective = injectivity(model, array->references.at, array->references.count);
    if (array->is_injective->op != IR_CONSTANT && array->strides.count)
        array->is_injective = ir_either(array->is_injective, injectivity_by_parts(model, array));
}

void find_subscripts(struct model *model, struct array *array)
{
    if (array->is_injective)
        return;
    for (size_t i = 0; i < array->references.count; i++) {
        const struct reference *reference = array->references.at[i];
        array->unit = polynomial_content(polynomial_constant((int64_t)reference->access.type.size),
                                         polynomial_content(reference->offset, array->unit));
    }
    lay_out(model, array, true);
    if (ir_is_integer_equal(array->is_injective, 0) || overflows_row(model, array))
        lay_out(model, array, false);
}

struct span span_of(struct model *model, struct reference *const *references, size_t count)
{
    struct array *array = references[0]->array;
    find_subscripts(model, array);
    const struct range *ranges = ranges_of(model, references, count);
    if (!ranges)
        return (struct span){0};
    const struct ir_expr *ends[2] = {ir_i64(0), ir_i64(1)};
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i <= array->strides.count; i++) {
            const struct ir_expr *is_falling = ir_less(ranges[i].stride, ir_i64(0));
            const struct ir_expr *subscript =
                side ? ir_select(is_falling, ranges[i].least, ranges[i].greatest)
                     : ir_select(is_falling, ranges[i].greatest, ranges[i].least);
            ends[side] =
                ir_binary(IR_ADD, ends[side], ir_binary(IR_MULTIPLY, subscript, ranges[i].stride));
        }
        ends[side] =
            checks_share(model->checks, ir_binary(IR_MULTIPLY, ends[side], ir_i64(array->unit)));
    }
    return (struct span){ends[0], ends[1]};
}
