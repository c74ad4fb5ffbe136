/* Loops without a directive arrive as jumps.  Running the top level of such a body on symbols
   shows which variables move by a fixed step, and whether one of them ends the loop.

       repeat { if (i >= n) goto end;  *p = 0;  p += 8;  i += 2; }  end:

   becomes a loop construct over k, from zero to the trip count (n - i + 1) / 2:

       loop k { i = i0 + 2 * k;  p = p0 + 8 * k;  *p = 0; }  i = ...;  p = ...;  */

#include "kernel/walk.h"
#include "scalar/affine.h"
#include "scalar/definitions.h"
#include "scalar/effects.h"
#include "scalar/optimise.h"
#include "scalar/values.h"

struct induction {
    struct ir_var *var;
    const struct ir_expr *step; /* an I64 */
    bool may_wrap;
};

struct candidate {
    struct ir_function *function;
    struct ir_stmt *repeat;
    size_t exit;                /* the position of its test */
    struct ir_block rest;       /* the body without the test */
    const struct ir_expr *test; /* for another iteration */
    struct bitset assigned;
    struct values values; /* in terms of those at the start of the iteration */
    LIST(struct induction) inductions;
};

static bool is_exit(const struct ir_stmt *stmt)
{
    return stmt->kind == IR_IF && !stmt->otherwise.count && stmt->body.count == 1 &&
           stmt->body.at[0]->kind == IR_GOTO;
}

static bool tests_last(const struct candidate *c)
{
    return c->exit == c->rest.count;
}

static bool find_exit(struct candidate *c)
{
    struct ir_block body = c->repeat->body;
    while (c->exit < body.count && body.at[c->exit]->kind == IR_ASSIGN &&
           !effects_of(ir_just(&body.at[c->exit])).writes)
        c->exit++;
    if (c->exit == body.count || !is_exit(body.at[c->exit]) ||
        ir_closed_run(body, c->exit, body.count) > c->exit)
        c->exit = body.count - 1;
    if (!body.count || !is_exit(body.at[c->exit]))
        return false;
    for (size_t i = 0; i < body.count; i++)
        if (i != c->exit)
            LIST_PUSH(c->rest, body.at[i]);
    return ir_is_closed(c->rest) && !effects_of(c->rest).may_return &&
           ir_closed_run(ir_just(&c->repeat), 0, 1) == 0;
}

static bool is_invariant(const struct candidate *c, const struct ir_expr *expr)
{
    return !ir_reads_any(expr, &c->assigned) && !may_change(c->values.accesses, expr);
}

static bool is_countable(struct ir_datatype type)
{
    return ir_is_integer(type) || type.kind == IR_PTR;
}

struct wrapping {
    const struct ir_var *var;
    bool *may_wrap;
};

/* What may wrap on the way from the variable still moves with it, modulo the size of its type.  */
static struct polynomial note_wrapping(const struct affine *affine, const struct ir_expr *expr,
                                       enum affine_obstacle obstacle)
{
    const struct wrapping *w = affine->data;
    if (obstacle != AFFINE_MAY_WRAP || !ir_reads(expr, w->var) ||
        expr->type.size < w->var->type.size)
        return polynomial_atom(affine_atom(affine->atoms, expr));
    *w->may_wrap = true;
    return affine_residue(affine, expr);
}

/* EXPR minus VAR as an I64, apart from wrapping in VAR's type, or null.  */
static const struct ir_expr *distance_from(const struct candidate *c, const struct ir_expr *expr,
                                           struct ir_var *var, bool *may_wrap)
{
    if (!is_countable(expr->type) || !ir_reads(expr, var))
        return NULL;
    atom_list atoms = {0};
    struct affine affine = {&atoms, note_wrapping, &(struct wrapping){var, may_wrap}};
    struct polynomial rest = affine_value(&affine, expr);
    if (!polynomial_equal(affine_take_step(&atoms, &rest, var), polynomial_constant(1)))
        return NULL;
    const struct ir_expr *distance = affine_expr(atoms, rest);
    if (*may_wrap)
        distance = ir_as_i64(ir_convert(ir_integer(var->type.size, true), distance));
    return !rest.is_too_large && is_invariant(c, distance) ? distance : NULL;
}

static void find_inductions(struct candidate *c)
{
    for (size_t i = 0; i < c->function->vars.count; i++) {
        struct induction induction = {.var = c->function->vars.at[i]};
        const struct ir_expr *next =
            bitset_has(&c->assigned, i) ? values_get(&c->values, induction.var) : NULL;
        if (next)
            induction.step = distance_from(c, next, induction.var, &induction.may_wrap);
        if (induction.step && !reads_memory(induction.step) &&
            !ir_contains(induction.step, IR_DIVIDE) && !ir_contains(induction.step, IR_REMAINDER))
            LIST_PUSH(c->inductions, induction);
    }
}

static enum ir_op opposite(enum ir_op op)
{
    static const enum ir_op opposites[] = {IR_NOT_EQUAL, IR_EQUAL,      IR_GREATER_EQUAL,
                                           IR_GREATER,   IR_LESS_EQUAL, IR_LESS};
    return opposites[op - IR_EQUAL];
}

static enum ir_op mirrored(enum ir_op op)
{
    static const enum ir_op mirrors[] = {IR_EQUAL,         IR_NOT_EQUAL, IR_GREATER,
                                         IR_GREATER_EQUAL, IR_LESS,      IR_LESS_EQUAL};
    return mirrors[op - IR_EQUAL];
}

/* The loop goes on while MOVING compares by OP to BOUND.  */
struct test {
    enum ir_op op;
    const struct ir_expr *moving, *bound;
    const struct induction *induction;
};

static bool read_test(const struct candidate *c, struct test *test)
{
    const struct ir_expr *expr = c->test;
    bool is_negated = false;
    for (; expr->op == IR_NOT; expr = expr->operands[0])
        is_negated = !is_negated;
    if (!ir_is_comparison(expr->op) || !is_countable(expr->operands[0]->type))
        return false;
    bool is_swapped = is_invariant(c, expr->operands[0]);
    enum ir_op op = is_negated ? opposite(expr->op) : expr->op;
    *test = (struct test){is_swapped ? mirrored(op) : op, expr->operands[is_swapped],
                          expr->operands[!is_swapped], NULL};
    for (size_t i = 0; i < c->inductions.count; i++) {
        struct induction *induction = &c->inductions.at[i];
        bool may_wrap = induction->may_wrap;
        if (distance_from(c, test->moving, induction->var, &may_wrap)) {
            /* Wrapping in the index's type would not show in a wider sum.  */
            if (induction->may_wrap && test->moving->type.size > induction->var->type.size &&
                (test->moving->op != IR_CONVERT || test->moving->operands[0]->op != IR_READ))
                return false;
            induction->may_wrap = may_wrap;
            test->induction = induction;
        }
    }
    return test->induction && test->op != IR_EQUAL && is_invariant(c, test->bound);
}

static uint64_t magnitude(const struct ir_expr *constant)
{
    return (int64_t)constant->bits < 0 ? -constant->bits : constant->bits;
}

/* With a step that is a power of two, an index that wraps would never reach the bound.  */
static bool has_trip_count(const struct test *test)
{
    const struct ir_expr *step = test->induction->step;
    if (step->op != IR_CONSTANT)
        return test->op != IR_NOT_EQUAL && !test->induction->may_wrap;
    uint64_t size = magnitude(step);
    if (test->op == IR_NOT_EQUAL)
        return size && (size == 1 ? test->moving->type.size == test->induction->var->type.size
                                  : test->moving->type.size == 8 &&
                                        test->induction->var->type.kind == IR_PTR);
    bool rises = test->op == IR_LESS || test->op == IR_LESS_EQUAL;
    return size && rises == (size == step->bits) &&
           (!test->induction->may_wrap || !(size & (size - 1)));
}

static const struct ir_expr *as_number(struct ir_cursor at, const struct ir_expr *value)
{
    return emit_value(at,
                      value->type.kind == IR_PTR ? ir_convert(ir_scalar(IR_U64), value) : value);
}

static const struct ir_expr *emit_trip_count(struct ir_cursor at, const struct test *test)
{
    const struct ir_expr *first = as_number(at, test->moving), *bound = as_number(at, test->bound);
    const struct ir_expr *step = test->induction->step;
    bool rises = test->op == IR_NOT_EQUAL ? magnitude(step) == step->bits
                                          : test->op == IR_LESS || test->op == IR_LESS_EQUAL;
    const struct ir_expr *distance =
        ir_convert(ir_scalar(IR_U64), rises ? step : ir_unary(IR_NEGATE, step));
    /* An unsigned index that goes down ends a rising test by wrapping.  */
    if (rises && step->op != IR_CONSTANT && first->type.kind == IR_U64) {
        const struct ir_expr *falling = ir_select(
            ir_binary(test->op, first, bound),
            ir_trip_count(IR_GREATER_EQUAL, first, ir_u64(0), ir_unary(IR_NEGATE, distance)),
            ir_u64(0));
        return ir_select(ir_binary(IR_LESS, step, ir_constant(step->type, 0)), falling,
                         ir_trip_count(test->op, first, bound, distance));
    }
    if (test->op != IR_NOT_EQUAL)
        return ir_trip_count(test->op, first, bound, distance);
    if (!test->induction->may_wrap && ir_is_signed(first->type))
        return ir_trip_count(rises ? IR_LESS : IR_GREATER, first, bound, distance);
    struct ir_datatype bits = ir_integer(first->type.size, false);
    const struct ir_expr *span =
        ir_binary(IR_SUBTRACT, ir_convert(bits, rises ? bound : first), rises ? first : bound);
    return ir_binary(IR_DIVIDE, ir_convert(distance->type, span), distance);
}

/* The value of INDUCTION, which starts as FIRST, after COUNT iterations.  */
static const struct ir_expr *value_after(const struct induction *induction,
                                         const struct ir_expr *first, const struct ir_expr *count)
{
    const struct ir_expr *distance =
        ir_binary(IR_MULTIPLY, ir_convert(ir_scalar(IR_U64), count), induction->step);
    if (first->type.kind == IR_PTR)
        return ir_binary(IR_OFFSET, first, distance);
    return ir_convert(first->type, ir_binary(IR_ADD, ir_convert(distance->type, first), distance));
}

/* The user's own index is the loop's if the others follow from it, or else the loop counts
   from zero.  The last value of an index is computed after the loop, and must fit its type.  */
static struct ir_dimension choose_dimension(const struct candidate *c, struct ir_cursor at,
                                            const struct test *test)
{
    const struct induction *control = test->induction;
    bool wraps = control->may_wrap && test->op == IR_NOT_EQUAL;
    struct ir_var *var = control->var;
    const struct ir_datatype i64 = ir_scalar(IR_I64);
    if (var->type.kind == IR_PTR || var->type.size < 4 || control->step->op != IR_CONSTANT ||
        tests_last(c) || (c->inductions.count > 1 && (control->step->bits != 1 || wraps)))
        return (struct ir_dimension){ir_new_var(c->function, i64, NULL), ir_constant(i64, 0),
                                     ir_u64(1), NULL};
    return (struct ir_dimension){
        ir_new_var(c->function, var->type, var->name), emit_value(at, ir_read(var)),
        ir_convert(ir_integer(var->type.size, false), control->step), NULL};
}

static void emit_loop(struct candidate *c, struct ir_cursor at, const struct test *test,
                      bool is_auto)
{
    const struct ir_expr *count = emit_trip_count(at, test);
    struct ir_dimension dimension = choose_dimension(c, at, test);
    dimension.count = tests_last(c) ? ir_binary(IR_ADD, count, ir_u64(1)) : count;
    bool is_own = dimension.lower->op == IR_READ;
    const struct ir_expr *index = ir_read(dimension.index);
    const struct ir_expr *position =
        ir_binary(IR_SUBTRACT, ir_convert(ir_scalar(IR_I64), index), dimension.lower);
    struct ir_block body = {0}, after = {0};
    for (size_t i = 0; i < c->inductions.count; i++) {
        const struct induction *induction = &c->inductions.at[i];
        const struct ir_expr *first = emit_value(at, ir_read(induction->var));
        emit_assign((struct ir_cursor){at.function, &body, at.location}, induction->var,
                    is_own && induction == test->induction
                        ? index
                        : value_after(induction, first, position));
        emit_assign((struct ir_cursor){at.function, &after, at.location}, induction->var,
                    value_after(induction, first, dimension.count));
    }
    struct ir_stmt *stmt = emit(at, IR_LOOP);
    stmt->is_spare = c->repeat->is_spare;
    stmt->loop = ARENA_NEW(struct ir_loop);
    *stmt->loop =
        (struct ir_loop){.location = at.location,
                         .is_auto = (is_auto || c->repeat->is_wanted) && !c->repeat->is_ordered,
                         .is_plain = !c->repeat->is_wanted && !c->repeat->is_ordered};
    dimension.index->scope = stmt->loop;
    LIST_PUSH(stmt->loop->dimensions, dimension);
    stmt->body = body;
    emit_block(ir_inside(at, stmt), c->rest);
    emit_block(at, after);
    if (!tests_last(c))
        emit_block(at, ir_duplicate(at.function, ir_slice(c->rest, 0, c->exit)));
    emit_block(at, c->repeat->body.at[c->exit]->body);
}

struct finder {
    struct ir_function *function;
    bool is_auto;
};

static bool count_loop(const struct finder *finder, struct ir_block *out, struct ir_stmt *repeat)
{
    struct candidate c = {.function = finder->function, .repeat = repeat};
    if (!find_exit(&c))
        return false;
    c.assigned = effects_of(c.rest).assigned;
    c.values.accesses = accesses_of(c.rest);
    values_follow(&c.values, ir_slice(c.rest, 0, c.exit));
    c.test = values_insert(&c.values, ir_unary(IR_NOT, repeat->body.at[c.exit]->operands.at[0]));
    if (!values_are_fixed(&c.values, c.test))
        return false;
    values_follow(&c.values, ir_slice(c.rest, c.exit, c.rest.count));
    find_inductions(&c);
    struct test test;
    if (!read_test(&c, &test) || !has_trip_count(&test))
        return false;
    emit_loop(&c, (struct ir_cursor){c.function, out, repeat->location}, &test, finder->is_auto);
    return true;
}

static void drop_final_jumps(struct ir_block *block, struct ir_label *label)
{
    struct ir_stmt *last = block->count ? block->at[block->count - 1] : NULL;
    if (last && last->kind == IR_GOTO && last->label == label) {
        block->count--;
        label->jump_count--;
    } else if (last && last->kind == IR_IF) {
        drop_final_jumps(&last->body, label);
        drop_final_jumps(&last->otherwise, label);
    }
}

static void find_in_stmt(struct ir_block *out, struct ir_stmt *stmt, void *finder)
{
    if (stmt->kind == IR_LABEL) {
        drop_final_jumps(out, stmt->label);
        if (stmt->label->jump_count == 0)
            return;
    }
    if (stmt->kind != IR_REPEAT || !count_loop(finder, out, stmt))
        LIST_PUSH(*out, stmt);
}

void find_counted_loops(struct ir_function *function, struct ir_block *block, bool is_auto)
{
    ir_count_jumps(*block);
    ir_expand(block, find_in_stmt, &(struct finder){function, is_auto});
    definitions_forget(function);
}

void normalise_loops(struct ir_region *region)
{
    struct ir_function *kernel = region->kernel;
    propagate_values(kernel, &kernel->body);
    merge_temporaries(kernel);
    find_counted_loops(kernel, &kernel->body, region->is_kernels);
    ir_link_loops(kernel->body, NULL);
    propagate_values(kernel, &kernel->body);
    simplify(kernel);
}
