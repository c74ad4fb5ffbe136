#include "depend/dependences.h"

#include <stdlib.h>

#include "analysis/passes.h"
#include "depend/sets.h"
#include "depend/subscripts.h"
#include "kernel/build.h"
#include "kernel/walk.h"
#include "scalar/definitions.h"
#include "scalar/effects.h"

/* References of one array that are this many steps apart are more likely in different rows.  */
enum { ROW_STEPS = 64 };

/* Pointers that may overlap need a check for each pair.  */
enum { MOST_CONDITIONS = 2500 };

const char *name_of_data(const struct ir_region *region, const struct ir_expr *address)
{
    const struct ir_expr *root = ir_address_root(address);
    const struct ir_expr *origin = pointer_origin(definitions_of(region->kernel), root);
    if (root->var && root->var->name)
        return arena_format("'%s'", root->var->name);
    if (root->var && root->var->loaded_from)
        return arena_format("what %s points to", name_of_data(region, root->var->loaded_from));
    if (origin->var && origin->var->name)
        return arena_format("'%s'", origin->var->name);
    if (origin->op == IR_SLOT && region->argument_names)
        return arena_format("'%s'", region->argument_names[origin->bits - ACCRT_SLOT_ARGUMENTS]);
    if (origin->op == IR_SELECT)
        return name_of_data(region, origin->operands[1]);
    if (origin->op == IR_LOAD)
        return arena_format("what %s points to", name_of_data(region, origin->operands[0]));
    return "a temporary";
}

static const char *name_of(const struct question *q, const struct reference *reference)
{
    return name_of_data(q->model->checks->region, reference->access.address);
}

static const char *use_of(const struct question *q, const struct reference *reference)
{
    const struct ir_stmt *stmt = reference->access.stmt;
    if (reference->access.address)
        return arena_format("%s is %s here", name_of(q, reference),
                            reference->access.is_write ? "written" : "read");
    return stmt->is_atomic ? "the atomic operation is here" : "the call is here";
}

static bool refuse(struct question *q, const struct reference *witness, const char *reason)
{
    if (sets_budget_is_spent())
        q->obstacle =
            (struct ir_obstacle){"the analysis ran out of its budget of operations", NULL, 0};
    else if (!q->obstacle.reason)
        q->obstacle =
            (struct ir_obstacle){reason, use_of(q, witness), witness->access.stmt->location};
    return true;
}

static bool is_private(const struct question *q, const struct reference *reference)
{
    if (!q->ordered || !reference->access.address)
        return false;
    const struct ir_expr *root = ir_address_root(reference->access.address);
    const struct ir_loop *loop = q->ordered->stmt->loop;
    return root->var && (reduction_of(loop, root->var) ||
                         (root->op == IR_ADDRESS && ir_loop_within(root->var->scope, loop)));
}

static const struct ir_expr *address_as_number(const struct ir_expr *base,
                                               const struct ir_expr *offset)
{
    return ir_binary(IR_ADD, ir_convert(ir_scalar(IR_I64), base), offset);
}

/* Where the subscripts tell too little, an array still stays within its mapping.  */
static struct span span_of_array(struct model *model, struct array *array)
{
    if (array->has_span)
        return array->span;
    struct checks *checks = model->checks;
    struct span span = span_of(model, array->references.at, array->references.count);
    if (span.first)
        span = (struct span){checks_share(checks, address_as_number(array->base, span.first)),
                             checks_share(checks, address_as_number(array->base, span.end))};
    bool is_conditional = false;
    for (size_t i = 0; i < array->references.count; i++)
        is_conditional |= array->references.at[i]->is_conditional;
    const struct ir_expr *origin =
        pointer_origin(definitions_of(checks->region->kernel), array->base);
    if ((!span.first || is_conditional) && origin->op == IR_SLOT && checks->region->is_kernels) {
        struct span whole = {check_extent(origin, false), check_extent(origin, true)};
        span = (struct span){
            checks_share(checks, span.first ? ir_max(span.first, whole.first) : whole.first),
            checks_share(checks, span.end ? ir_min(span.end, whole.end) : whole.end)};
    }
    array->has_span = true;
    return array->span = span;
}

/* It may do as well that the condition ALSO holds.  */
static bool assume_apart(struct question *q, struct span a, struct span b,
                         const struct ir_expr *also, const char *meaning)
{
    if (!a.first || !b.first)
        return false;
    const struct ir_expr *holds =
        ir_either(ir_either(ir_less_equal(a.end, b.first), ir_less_equal(b.end, a.first)), also);
    if (!ir_is_integer_equal(holds, 0))
        conditions_add(&q->conditions, (struct condition){holds, meaning});
    q->assumes_apart |= holds->op != IR_CONSTANT;
    return !ir_is_integer_equal(holds, 0);
}

static bool is_known_apart(const struct ir_region *region, const struct array *a,
                           const struct array *b)
{
    struct access x = {.address = pointer_origin(definitions_of(region->kernel), a->base),
                       .type = ir_blob(IR_FLEXIBLE, 1)};
    struct access y = {.address = pointer_origin(definitions_of(region->kernel), b->base),
                       .type = x.type};
    return !may_alias(&x, &y);
}

/* An object of the nest did not exist when a fixed pointer got its value.  */
static bool is_own_object(const struct model *model, const struct array *array)
{
    for (size_t i = 0; array->base->op == IR_ADDRESS && i < model->loops.count; i++)
        if (array->base->var->scope == model->loops.at[i]->stmt->loop)
            return true;
    return false;
}

static const struct ir_expr *never(void)
{
    return ir_constant(ir_scalar(IR_U8), 0);
}

/* If all references are alike, as in y[i] = f (x[i]), the arrays may be one.  Whatever then
   joins two iterations also joins the writes alone.  */
static const struct ir_expr *work_in_place(const struct question *q, const struct array *a,
                                           const struct array *b)
{
    const struct reference *model = a->references.at[0];
    for (size_t i = 0; i < a->references.count + b->references.count; i++) {
        const struct reference *other = i < a->references.count
                                            ? a->references.at[i]
                                            : b->references.at[i - a->references.count];
        if (other->where != model->where || other->access.type.size != model->access.type.size ||
            !polynomial_equal(other->offset, model->offset))
            return never();
    }
    if (!q->is_about_all || a->base->op == IR_ADDRESS || b->base->op == IR_ADDRESS)
        return never();
    return ir_binary(IR_EQUAL, a->base, b->base);
}

static bool arrays_may_overlap(struct question *q, struct reference *a, struct reference *b)
{
    struct model *model = q->model;
    if (a->array->number > b->array->number)
        return arrays_may_overlap(q, b, a);
    size_t pair = a->array->number * model->arrays.count + b->array->number;
    if (bitset_has(&q->separate, pair))
        return false;
    if (is_own_object(model, a->array) || is_own_object(model, b->array) ||
        is_known_apart(model->checks->region, a->array, b->array))
        return false;
    const char *names = arena_format("%s and %s", name_of(q, a), name_of(q, b));
    if (q->conditions.count >= MOST_CONDITIONS)
        return refuse(q, a->access.is_write ? a : b,
                      "the analysis ran out of its budget of checks for overlap");
    if (!assume_apart(q, span_of_array(model, a->array), span_of_array(model, b->array),
                      work_in_place(q, a->array, b->array),
                      arena_format("%s do not overlap", names)))
        return refuse(q, a->access.is_write ? a : b,
                      arena_format("%s may overlap, and no check can tell", names));
    bitset_add(&q->separate, pair);
    return false;
}

/* Whether A and B sweep along one line, at a distance that may keep them apart.  */
static bool may_be_in_other_rows(const struct question *q, const struct reference *a,
                                 const struct reference *b)
{
    struct polynomial distance = polynomial_add(a->offset, -1, b->offset);
    struct polynomial step = polynomial_factor_of(a->offset, q->within->position);
    struct polynomial fixed = polynomial_add(
        a->offset, -1, polynomial_multiply(step, polynomial_atom(q->within->position)));
    for (int which = 0; which < 2; which++)
        for (size_t i = 0; i < (which ? fixed : distance).count; i++)
            if (affine_unknowns(q->model->atoms, &(which ? fixed : distance).at[i]))
                return false;
    return q->within == q->ordered && step.count && polynomial_is_constant(step) &&
           (!polynomial_is_constant(distance) ||
            llabs(polynomial_constant_part(distance)) >= ROW_STEPS * llabs(step.at[0].coefficient));
}

static bool has_unknown_subscript(const struct question *q, const struct reference *reference)
{
    for (size_t i = 0; i < reference->offset.count; i++) {
        const struct term *term = &reference->offset.at[i];
        for (unsigned j = 0; j < term->degree; j++) {
            bool is_position = false;
            for (size_t k = 0; k < q->model->loops.count; k++)
                is_position |= q->model->loops.at[k]->position == term->atoms[j];
            if (!is_position && bitset_has(&q->within->varying, term->atoms[j]))
                return true;
        }
    }
    return false;
}

static const char *describe(struct question *q, const struct reference *a,
                            const struct reference *b, isl_set *pairs)
{
    long distance;
    if (!q->ordered || has_unknown_subscript(q, a) || has_unknown_subscript(q, b) ||
        ir_is_integer_equal(a->array->is_injective, 0))
        return arena_format("a subscript of %s is not affine, so iterations may share an element",
                            name_of(q, a));
    const char *second = !sets_distance(isl_set_copy(pairs), q->ordered, &distance) ? "a later one"
                         : distance == 1                                            ? "the next one"
                                         : arena_format("the one %ld later", distance);
    return arena_format("an iteration %s an element of %s that %s %s",
                        a->access.is_write ? "writes" : "reads", name_of(q, a), second,
                        b->access.is_write ? "overwrites" : "reads");
}

static bool elements_may_meet(struct question *q, struct reference *a, struct reference *b)
{
    struct array *array = a->array;
    find_subscripts(q->model, array);
    isl_set *pairs = isl_set_intersect(isl_set_copy(a->touched),
                                       sets_other_run(isl_set_copy(b->touched), q->within));
    if (q->ordered)
        pairs = isl_set_intersect(pairs, sets_later(q->ordered));
    bool may_meet =
        ir_is_integer_equal(array->is_injective, 0) || !sets_is_empty(isl_set_copy(pairs));
    if (!may_meet)
        conditions_add(
            &q->conditions,
            (struct condition){array->is_injective,
                               arena_format("the rows of %s do not overlap", name_of(q, a))});
    else if (may_be_in_other_rows(q, a, b))
        may_meet = !assume_apart(q, span_of(q->model, &a, 1), span_of(q->model, &b, 1), never(),
                                 arena_format("the parts of %s do not overlap", name_of(q, a)));
    if (may_meet && !q->obstacle.reason)
        refuse(q, a->access.is_write ? a : b, describe(q, a, b, pairs));
    isl_set_free(pairs);
    return may_meet;
}

bool may_depend(struct question *q, struct reference *a, struct reference *b)
{
    if ((!a->access.is_write && !b->access.is_write) || is_private(q, a) || is_private(q, b) ||
        !may_alias(&a->access, &b->access))
        return false;
    struct reference *unknown = a->array || (!b->array && b->access.is_write) ? b : a;
    if (!a->access.address || !b->access.address) {
        unknown = a->access.address ? b : a;
        return refuse(q, unknown,
                      unknown->access.stmt->is_atomic ? "it has an atomic operation"
                                                      : "it calls a function that uses memory");
    }
    if ((a->access.flags | b->access.flags) & IR_VOLATILE)
        return refuse(q, a->access.flags & IR_VOLATILE ? a : b, "it has a volatile access");
    if (!unknown->array)
        return refuse(q, unknown,
                      arena_format("%s is reached through a pointer that changes in the loop",
                                   name_of(q, unknown)));
    q->uses_subscripts = true;
    return a->array == b->array ? elements_may_meet(q, a, b) : arrays_may_overlap(q, a, b);
}

static bool is_same_reference(const struct reference *a, const struct reference *b)
{
    return a->array && a->array == b->array && a->where == b->where &&
           a->access.is_write == b->access.is_write && a->access.flags == b->access.flags &&
           ir_same_type(a->access.type, b->access.type) && polynomial_equal(a->offset, b->offset);
}

typedef LIST(struct reference *) reference_list;

/* The model's references from FIRST up to END, without repeats.  */
static reference_list distinct_references(const struct model *model, size_t first, size_t end)
{
    reference_list list = {0};
    for (struct reference **own = model->references.at + first; own < model->references.at + end;
         own++) {
        size_t i = list.count;
        while (i > 0 && !is_same_reference(*own, list.at[i - 1]))
            i--;
        if (i == 0)
            LIST_PUSH(list, *own);
    }
    return list;
}

static bool are_exclusive(const struct reference *a, const struct reference *b)
{
    return a->array && b->array && a->array->exclusive_slot && b->array->exclusive_slot &&
           a->array->exclusive_slot != b->array->exclusive_slot &&
           !((a->access.flags | b->access.flags) & IR_VOLATILE);
}

/* Within one array first, which needs fewer checks and gives the better reason.  */
bool any_may_depend(struct question *q, size_t first_a, size_t end_a, size_t first_b, size_t end_b)
{
    reference_list some = distinct_references(q->model, first_a, end_a);
    reference_list others = distinct_references(q->model, first_b, end_b);
    for (int is_same = 1; is_same >= 0; is_same--)
        for (struct reference **a = some.at; a < some.at + some.count; a++)
            for (struct reference **b = others.at; b < others.at + others.count; b++)
                if (((*a)->array == (*b)->array) == is_same && !are_exclusive(*a, *b) &&
                    may_depend(q, *a, *b))
                    return true;
    return false;
}

bool carries_dependence(struct question *q)
{
    const struct model_loop *loop = q->within;
    q->is_about_all = q->ordered == loop;
    return any_may_depend(q, loop->first_reference, loop->end_reference, loop->first_reference,
                          loop->end_reference);
}

static const struct ir_expr *stays_in_range(struct model *model, struct narrow_value *value)
{
    struct span span = span_of(model, value->array.references.at, 1);
    if (!span.first)
        return never();
    return ir_both(ir_less_equal(ir_i64(value->least), span.first),
                   ir_less_equal(span.end, ir_i64(value->greatest + 1)));
}

void rely_on(const struct question *q)
{
    struct model *model = q->model;
    checks_rely_on(model->checks, q->conditions);
    for (; q->uses_subscripts && model->narrow_values.count; model->narrow_values.count--) {
        struct narrow_value *value = model->narrow_values.at[model->narrow_values.count - 1];
        conditions_add(&model->checks->relied_on, (struct condition){stays_in_range(model, value),
                                                                     "no subscript wraps around"});
    }
}
