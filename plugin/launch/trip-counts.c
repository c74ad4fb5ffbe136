/* Sizes that are fast for a few iterations are slow for many, so the runtime is told how to count
   those of a launch before it picks a shape, and how to find the size of its private arrays.  */

#include "kernel/build.h"
#include "kernel/walk.h"
#include "launch/outline.h"
#include "scalar/definitions.h"
#include "scalar/effects.h"
#include "scalar/values.h"

enum { MAX_NODES = 400 };

struct counter {
    const struct definitions *definitions;
    struct values middles; /* of the indices, in terms of slots */
    bool is_known;
};

static const struct ir_expr *in_slots(const struct counter *c, const struct ir_expr *expr)
{
    return values_insert(&c->middles, definitions_expand(c->definitions, expr, NULL));
}

/* EXPR as a script computes it.  If none can, the result is not known.  */
static const struct ir_expr *known_value(struct counter *c, const struct ir_expr *expr)
{
    expr = in_slots(c, expr);
    c->is_known &= expr && script_computes(expr, &(struct bitset){0});
    return c->is_known ? expr : ir_u64(0);
}

static const struct ir_expr *count_of(struct counter *c, const struct ir_dimension *dimension)
{
    const struct ir_expr *count = known_value(c, dimension->count);
    if (c->is_known && ir_is_integer(dimension->lower->type))
        values_set(&c->middles, dimension->index,
                   in_slots(c, ir_index_at(dimension, ir_divide(count, ir_u64(2)))));
    return ir_convert(ir_scalar(IR_U64), count);
}

static bool may_loop(const struct ir_stmt *stmt)
{
    return stmt->kind == IR_REPEAT || stmt->kind == IR_FOR ||
           (stmt->callee &&
            (stmt->callee->calls_external || effects_of(stmt->callee->body).has_loops));
}

/* The iterations of the innermost loops of BLOCK.  */
static const struct ir_expr *iterations_of(struct counter *c, struct ir_block block)
{
    const struct ir_expr *sum = NULL;
    struct ir_block loops = ir_outer_loops(block);
    for (size_t i = 0; i < loops.count && c->is_known; i++) {
        const struct ir_loop *loop = loops.at[i]->loop;
        const struct ir_expr *count = ir_u64(1);
        for (size_t j = 0; j < loop->dimensions.count; j++)
            count = ir_binary(IR_MULTIPLY, count, count_of(c, &loop->dimensions.at[j]));
        count = ir_binary(IR_MULTIPLY, count, iterations_of(c, loops.at[i]->body));
        sum = sum ? ir_binary(IR_ADD, sum, count) : count;
        c->is_known &= ir_node_count(sum) < MAX_NODES;
    }
    return sum ? sum : ir_u64(1);
}

static void note_uncounted(struct ir_stmt *stmt, void *data)
{
    ((struct counter *)data)->is_known &= !may_loop(stmt);
}

struct ir_script *script_for_iterations(const struct ir_region *part)
{
    const struct ir_function *kernel = part->kernel;
    struct counter c = {.definitions = definitions_of(kernel), .is_known = part->levels != 0};
    ir_visit(kernel->body, note_uncounted, &c);
    const struct ir_expr *count = iterations_of(&c, kernel->body);
    return c.is_known ? script_for_value(count) : NULL;
}

struct largest {
    struct counter counter;
    const struct ir_expr *value;
};

static void take_larger(struct largest *largest, const struct ir_expr *value)
{
    if (largest->counter.is_known)
        largest->value = largest->value ? ir_max(largest->value, value) : value;
    largest->counter.is_known &= largest->value && ir_node_count(largest->value) < MAX_NODES;
}

static struct ir_script *script_for_largest(const struct ir_function *kernel, ir_visitor *note)
{
    struct largest largest = {{.definitions = definitions_of(kernel), .is_known = true}, NULL};
    ir_visit(kernel->body, note, &largest);
    return largest.counter.is_known && largest.value ? script_for_value(largest.value) : NULL;
}

static void note_gang_loop(struct ir_stmt *stmt, void *data)
{
    struct largest *largest = data;
    largest->counter.is_known &= !(stmt->callee && stmt->callee->level & ACCRT_GANG);
    if (!stmt->loop || !stmt->loop->dimensions.count || !ir_divides_among_gangs(stmt->loop))
        return;
    const struct ir_expr *count = ir_u64(1);
    for (size_t i = 0; i < stmt->loop->dimensions.count; i++)
        count = ir_multiply(
            count, ir_convert(count->type,
                              known_value(&largest->counter, stmt->loop->dimensions.at[i].count)));
    take_larger(largest, count);
}

struct ir_script *script_for_gang_iterations(const struct ir_function *kernel)
{
    return script_for_largest(kernel, note_gang_loop);
}

static const struct ir_expr *note_room_check(const struct ir_expr *expr, void *data)
{
    struct largest *largest = data;
    for (size_t i = 0; i < expr->count; i++) {
        if (expr->operands[i]->op != IR_SPECIAL || expr->operands[i]->bits != IR_ARRAY_BYTES)
            continue;
        largest->counter.is_known &= ir_is_comparison(expr->op);
        if (largest->counter.is_known)
            take_larger(largest, ir_convert(ir_scalar(IR_U64),
                                            known_value(&largest->counter, expr->operands[1 - i])));
    }
    return expr;
}

static void note_room_checks(struct ir_stmt *stmt, void *data)
{
    struct largest *largest = data;
    const struct ir_function *callee = stmt->callee;
    largest->counter.is_known &=
        !callee || !(callee->has_objects || callee->stack_bytes || callee->calls_external);
    ir_rewrite_operands(stmt, note_room_check, largest);
}

struct ir_script *script_for_room(const struct ir_region *part)
{
    return script_for_largest(part->kernel, note_room_checks);
}
