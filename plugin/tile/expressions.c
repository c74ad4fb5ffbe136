#include "tile/expressions.h"

#include "kernel/build.h"
#include "kernel/walk.h"

/* What a factor is taken to be if only the launch knows it.  */
enum { LIKELY_EXTENT = 1000 };

static bool operate(enum ir_op op, int64_t a, int64_t b, int64_t *value)
{
    switch (op) {
    case IR_CONVERT: *value = a; return true;
    case IR_ADD: return !__builtin_add_overflow(a, b, value);
    case IR_SUBTRACT: return !__builtin_sub_overflow(a, b, value);
    case IR_LESS: *value = a < b; return true;
    case IR_LESS_EQUAL: *value = a <= b; return true;
    case IR_GREATER: *value = a > b; return true;
    case IR_GREATER_EQUAL: *value = a >= b; return true;
    default: return false;
    }
}

/* It knows just what the trip count of a loop with a step of one takes.  */
bool expr_evaluate(const struct ir_expr *expr, int64_t *value)
{
    int64_t of[IR_MAX_OPERANDS] = {0};
    if (!expr || !ir_is_integer(expr->type))
        return false;
    for (size_t i = 0; i < expr->count; i++)
        if (!expr_evaluate(expr->operands[i], &of[i]) ||
            (ir_is_comparison(expr->op) && of[i] < 0 && !ir_is_signed(expr->operands[i]->type)))
            return false;
    *value = expr->op == IR_SELECT ? of[of[0] ? 1 : 2] : (int64_t)expr->bits;
    if (expr->op != IR_CONSTANT && expr->op != IR_SELECT && !operate(expr->op, of[0], of[1], value))
        return false;
    *value = (int64_t)ir_constant(expr->type, (uint64_t)*value)->bits;
    return true;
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
    return ir_equal(whole, part);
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
