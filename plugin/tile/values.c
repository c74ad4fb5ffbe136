#include "tile/values.h"

#include <string.h>

#include "analysis/effects.h"
#include "kernel/build.h"
#include "kernel/walk.h"

/* Inserting values can double an expression with each statement.  */
enum { MAX_NODES = 500 };

/* What a factor is taken to be if only the launch knows it.  */
enum { LIKELY_EXTENT = 1000 };

struct values values_at_start(const struct ir_function *function, struct ir_block nest)
{
    return (struct values){ARENA_ARRAY(const struct ir_expr *, function->vars.count),
                           function->vars.count, effects_of(nest).assigned, nest};
}

struct values values_copy(const struct values *values)
{
    struct values copy = *values;
    copy.of = ARENA_ARRAY(const struct ir_expr *, values->count);
    for (size_t i = 0; i < values->count; i++)
        copy.of[i] = values->of[i];
    return copy;
}

void values_forget(struct values *values, const struct bitset *vars)
{
    for (size_t i = 0; i < values->count; i++) {
        if (bitset_has(vars, i)) {
            values->of[i] = NULL;
            bitset_add(&values->unknown, i);
        }
    }
}

void values_follow(struct values *values, struct ir_block code)
{
    ir_count_jumps(code);
    for (size_t first = 0, end; first < code.count; first = end) {
        end = ir_closed_run(code, first, code.count);
        const struct ir_stmt *stmt = code.at[first];
        const struct ir_expr *value = stmt->kind == IR_ASSIGN && !ir_in_memory(stmt->var)
                                          ? values_insert(values, stmt->operands.at[0])
                                          : NULL;
        struct effects effects = effects_of(ir_slice(code, first, end));
        values_forget(values, &effects.assigned);
        if (values_are_fixed(values, value))
            values->of[stmt->var->id] = value;
    }
}

static const struct ir_expr *insert_value(const struct ir_expr *expr, void *data)
{
    const struct values *values = data;
    bool has_value =
        expr->op == IR_READ && expr->var->id < values->count && values->of[expr->var->id];
    return has_value ? values->of[expr->var->id] : expr;
}

static bool fits(const struct ir_expr *expr, size_t *room)
{
    if (!*room)
        return false;
    --*room;
    for (size_t i = 0; i < expr->count; i++)
        if (!fits(expr->operands[i], room))
            return false;
    return true;
}

const struct ir_expr *values_insert(const struct values *values, const struct ir_expr *expr)
{
    expr = ir_rewrite(expr, insert_value, (void *)values);
    return fits(expr, &(size_t){MAX_NODES}) ? expr : NULL;
}

struct store_search {
    struct ir_datatype type;
    unsigned access;
    bool found;
};

static bool may_overlap(struct ir_datatype a, struct ir_datatype b, unsigned accesses)
{
    return accesses || a.kind == IR_BLOB || b.kind == IR_BLOB || a.size == 1 || b.size == 1 ||
           (a.size == b.size && ir_is_real(a) == ir_is_real(b));
}

static void find_store(struct ir_stmt *stmt, void *data)
{
    struct store_search *s = data;
    if (stmt->kind == IR_STORE)
        s->found |= may_overlap(s->type, stmt->operands.at[1]->type, s->access | stmt->access);
    if (stmt->kind == IR_CALL)
        s->found |= !stmt->callee || stmt->callee->writes;
    if (stmt->var && ir_in_memory(stmt->var))
        s->found |= may_overlap(s->type, stmt->var->type,
                                s->access | stmt->var->is_object | ir_is_complex(stmt->var->type));
    s->found |= stmt->loop && stmt->loop->reductions.count && effects_of(ir_just(&stmt)).writes;
}

/* A mapped scalar whose address the region does not take changes only by assignment.  */
static bool may_be_overwritten(const struct values *values, const struct ir_expr *expr)
{
    struct store_search search = {expr->type, expr->var ? IR_MAY_ALIAS : expr->access, false};
    if (expr->op == IR_LOAD || (expr->op == IR_READ && expr->var->is_object))
        ir_visit(values->nest, find_store, &search);
    if (expr->op == IR_READ && ir_in_memory(expr->var))
        search.found |= bitset_has(&values->unknown, expr->var->id);
    for (size_t i = 0; i < expr->count; i++)
        search.found |= may_be_overwritten(values, expr->operands[i]);
    return search.found || expr->access & IR_VOLATILE;
}

bool values_are_fixed(const struct values *values, const struct ir_expr *expr)
{
    return expr && !expr_mentions_any(expr, &values->unknown) && !may_be_overwritten(values, expr);
}

bool values_may_be_overwritten(const struct values *values, struct ir_block code)
{
    for (size_t i = 0; i < code.count; i++) {
        struct ir_stmt *stmt = code.at[i];
        for (size_t j = 0; j < ir_operand_count(stmt); j++)
            if (may_be_overwritten(values, *ir_operand(stmt, j)))
                return true;
        if ((stmt->kind == IR_CALL && (!stmt->callee || stmt->callee->reads)) ||
            values_may_be_overwritten(values, stmt->body) ||
            values_may_be_overwritten(values, stmt->otherwise))
            return true;
    }
    return false;
}

bool expr_same(const struct ir_expr *a, const struct ir_expr *b)
{
    if (a == b)
        return true;
    if (a->op != b->op || !ir_same_type(a->type, b->type) || a->count != b->count ||
        a->bits != b->bits || a->var != b->var || a->access != b->access ||
        (a->name && strcmp(a->name, b->name) != 0))
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (!expr_same(a->operands[i], b->operands[i]))
            return false;
    return true;
}

bool expr_mentions(const struct ir_expr *expr, const struct ir_var *var)
{
    for (size_t i = 0; i < expr->count; i++)
        if (expr_mentions(expr->operands[i], var))
            return true;
    return expr->var == var;
}

bool expr_mentions_any(const struct ir_expr *expr, const struct bitset *vars)
{
    for (size_t i = 0; i < expr->count; i++)
        if (expr_mentions_any(expr->operands[i], vars))
            return true;
    return expr->var && bitset_has(vars, expr->var->id);
}

bool expr_reads_memory(const struct ir_expr *expr)
{
    for (size_t i = 0; i < expr->count; i++)
        if (expr_reads_memory(expr->operands[i]))
            return true;
    return expr->op == IR_LOAD || (expr->op == IR_READ && ir_in_memory(expr->var));
}

bool expr_may_fault(const struct ir_expr *expr)
{
    if (expr->op != IR_DIVIDE && expr->op != IR_REMAINDER && expr->op != IR_BUILTIN)
        return expr->op == IR_LOAD;
    if (expr->op != IR_BUILTIN && expr->operands[1]->op == IR_CONSTANT &&
        (int64_t)expr->operands[1]->bits > 0)
        return false;
    for (size_t i = 0; i < expr->count; i++)
        if (!ir_is_real(expr->operands[i]->type) && !ir_is_complex(expr->operands[i]->type))
            return true;
    return false;
}

bool expr_evaluates(const struct ir_expr *whole, const struct ir_expr *part)
{
    for (size_t i = 0; i < (whole->op == IR_SELECT ? 1 : whole->count); i++)
        if (expr_evaluates(whole->operands[i], part))
            return true;
    return expr_same(whole, part);
}

static double magnitude(const struct ir_expr *factor)
{
    while (factor->op == IR_CONVERT)
        factor = factor->operands[0];
    if (factor->op != IR_CONSTANT)
        return LIKELY_EXTENT;
    double value = (double)(int64_t)factor->bits;
    return value < 0 ? -value : value;
}

/* The strides of a Fortran array are all unknown, but the first dimension's term is added
   last.  So a term counts for more the deeper it lies.  */
static double slope(const struct ir_expr *expr, const struct ir_var *index)
{
    if (expr->op == IR_MULTIPLY)
        return slope(expr->operands[0], index) * magnitude(expr->operands[1]) +
               slope(expr->operands[1], index) * magnitude(expr->operands[0]);
    double sum = expr->var == index;
    for (size_t i = 0; i < expr->count; i++)
        sum += slope(expr->operands[i], index);
    return sum * (expr->op == IR_LOAD ? LIKELY_EXTENT : expr->op == IR_ADD ? 1.01 : 1);
}

double expr_stride(const struct ir_expr *expr, const struct ir_var *index)
{
    if (expr->type.kind == IR_PTR)
        return slope(expr, index);
    double sum = 0;
    for (size_t i = 0; i < expr->count; i++)
        sum += expr_stride(expr->operands[i], index);
    return sum;
}

int dimension_direction(const struct ir_dimension *dimension)
{
    struct ir_datatype type = dimension->index->type;
    if (!ir_is_integer(type) || dimension->step->op != IR_CONSTANT)
        return 0;
    int64_t step = (int64_t)ir_constant(ir_integer(type.size, true), dimension->step->bits)->bits;
    return step == 1 || step == -1 ? (int)step : 0;
}
