#include "tile/polynomial.h"

#include "kernel/walk.h"
#include "tile/range.h"

enum { MAX_TERMS = 64 };

static size_t occurrences(const struct term *term, const struct ir_expr *factor)
{
    size_t count = 0;
    for (size_t i = 0; i < term->count; i++)
        count += ir_equal(term->factors[i], factor);
    return count;
}

bool term_same_factors(const struct term *a, const struct term *b)
{
    for (size_t i = 0; i < a->count; i++)
        if (occurrences(a, a->factors[i]) != occurrences(b, a->factors[i]))
            return false;
    return a->count == b->count;
}

void terms_add(terms *sum, struct term term, int64_t scale)
{
    terms result = {0};
    uint64_t coefficient = (uint64_t)term.coefficient * (uint64_t)scale;
    for (size_t i = 0; i < sum->count; i++) {
        if (term_same_factors(&sum->at[i], &term))
            coefficient += (uint64_t)sum->at[i].coefficient;
        else
            LIST_PUSH(result, sum->at[i]);
    }
    term.coefficient = (int64_t)coefficient;
    if (coefficient)
        LIST_PUSH(result, term);
    *sum = result;
}

/* Signed arithmetic never overflows, and that of 64 bits wraps as addresses do.  */
static bool is_exact(struct ir_datatype type)
{
    return type.kind == IR_I32 || type.kind == IR_I64 || type.kind == IR_U64;
}

static bool add_expr(terms *sum, const struct ir_expr *expr, int64_t scale);

static bool add_product(terms *sum, const struct ir_expr *expr, int64_t scale)
{
    terms left = {0}, right = {0};
    if (!add_expr(&left, expr->operands[0], scale) || !add_expr(&right, expr->operands[1], 1) ||
        left.count * right.count > MAX_TERMS)
        return false;
    for (size_t i = 0; i < left.count * right.count; i++) {
        struct term term = left.at[i / right.count], other = right.at[i % right.count];
        if (term.count + other.count > MAX_FACTORS)
            return false;
        for (size_t j = 0; j < other.count; j++)
            term.factors[term.count++] = other.factors[j];
        terms_add(sum, term, other.coefficient);
    }
    return true;
}

static bool add_expr(terms *sum, const struct ir_expr *expr, int64_t scale)
{
    const struct ir_expr *const *operands = expr->operands;
    if (expr->op == IR_CONSTANT) {
        terms_add(sum, (struct term){.coefficient = (int64_t)expr->bits}, scale);
        return true;
    }
    switch (is_exact(expr->type) ? expr->op : IR_READ) {
    case IR_ADD: return add_expr(sum, operands[0], scale) && add_expr(sum, operands[1], scale);
    case IR_SUBTRACT:
        return add_expr(sum, operands[0], scale) && add_expr(sum, operands[1], -scale);
    case IR_NEGATE: return add_expr(sum, operands[0], -scale);
    case IR_MULTIPLY: return add_product(sum, expr, scale);
    default: break;
    }
    if (expr->op == IR_CONVERT && expr->type.size == 8 && ir_is_integer(operands[0]->type))
        return add_expr(sum, operands[0], scale);
    terms_add(sum, (struct term){1, {expr}, 1}, scale);
    return true;
}

bool terms_of_address(const struct ir_expr *address, terms *offset)
{
    *offset = (terms){0};
    for (; address->op == IR_OFFSET; address = address->operands[0])
        if (!add_expr(offset, address->operands[1], 1))
            return false;
    return true;
}

bool term_divide(struct term *term, const struct ir_var *var)
{
    for (size_t i = 0; i < term->count; i++) {
        if (term->factors[i]->op == IR_READ && term->factors[i]->var == var) {
            term->factors[i] = term->factors[--term->count];
            return true;
        }
    }
    return false;
}

const struct ir_expr *term_value(const struct term *term)
{
    const struct ir_expr *value = ir_u64((uint64_t)term->coefficient);
    for (size_t i = 0; i < term->count; i++)
        value = times(value, term->factors[i]);
    return value;
}
