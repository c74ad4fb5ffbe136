/* A scalar that a loop carries is a reduction if all that the body does with it is to combine
   it, by one operator, with values that do not depend on it.  */

#include "analysis/recurrences.h"

#include <string.h>

#include "analysis/passes.h"
#include "kernel/build.h"
#include "kernel/walk.h"
#include "scalar/effects.h"
#include "scalar/liveness.h"

static const enum reduction_op no_op = REDUCE_COUNT;

static bool is_var(const struct ir_expr *expr, const struct ir_var *var)
{
    return expr->op == IR_READ && expr->var == var;
}

/* Whether EXPR is zero or one.  */
static bool is_truth(const struct ir_expr *expr)
{
    const struct ir_expr *a = expr->operands[0], *b = expr->operands[1];
    switch (expr->op) {
    case IR_CONSTANT: return ir_is_integer(expr->type) && expr->bits <= 1;
    case IR_CONVERT: return ir_is_integer(expr->type) && is_truth(a);
    case IR_SELECT: return is_truth(b) && is_truth(expr->operands[2]);
    case IR_AND: return is_truth(a) || is_truth(b);
    case IR_OR: return is_truth(a) && is_truth(b);
    default: return expr->op == IR_NOT || ir_is_comparison(expr->op);
    }
}

static enum reduction_op op_of_node(const struct ir_expr *expr)
{
    switch (expr->op) {
    case IR_ADD:
    case IR_SUBTRACT: return REDUCE_ADD;
    case IR_MULTIPLY: return REDUCE_MULTIPLY;
    case IR_AND: return REDUCE_BIT_AND;
    case IR_OR: return REDUCE_BIT_OR;
    case IR_XOR: return REDUCE_BIT_XOR;
    case IR_EQUAL:
    case IR_NOT_EQUAL:
        if (!ir_is_integer(expr->operands[0]->type) || ir_is_signed(expr->operands[0]->type) ||
            expr->operands[1]->op == IR_CONSTANT)
            return no_op;
        return expr->op == IR_EQUAL ? REDUCE_EQV : REDUCE_NEQV;
    case IR_BUILTIN:
        return strcmp(expr->name, "fmax") == 0   ? REDUCE_MAX
               : strcmp(expr->name, "fmin") == 0 ? REDUCE_MIN
                                                 : no_op;
    default: return no_op;
    }
}

/* EXPR without the conversions that keep the order of values.  */
static const struct ir_expr *unconverted(const struct ir_expr *expr)
{
    for (; expr->op == IR_CONVERT; expr = expr->operands[0]) {
        struct ir_datatype from = expr->operands[0]->type, to = expr->type;
        if (!ir_is_integer(from) || !ir_is_integer(to) || to.size <= from.size ||
            (ir_is_signed(from) && !ir_is_signed(to)))
            break;
    }
    return expr;
}

/* Whether COMPARED is VALUE, or a more precise form of it.  */
static bool stands_for(const struct ir_expr *compared, const struct ir_expr *value)
{
    if (ir_is_real(value->type) && ir_is_real(compared->type) &&
        compared->type.size > value->type.size)
        return ir_equal(compared, ir_convert(compared->type, value)) ||
               ir_equal(ir_convert(value->type, compared), value);
    return ir_equal(unconverted(compared), unconverted(value));
}

/* A selection of the greater or lesser of the two things that it compares.  */
struct extreme {
    enum reduction_op op;
    const struct ir_expr *if_unordered, *if_equal; /* the operand that it picks */
};

static struct extreme extreme_of(const struct ir_expr *select)
{
    const struct ir_expr *test = select->operands[0];
    const struct ir_expr *yes = select->operands[1], *no = select->operands[2];
    for (; test->op == IR_NOT; test = test->operands[0]) {
        const struct ir_expr *other = yes;
        yes = no;
        no = other;
    }
    if (test->op < IR_LESS || test->op > IR_GREATER_EQUAL)
        return (struct extreme){.op = no_op};
    bool picks_first = stands_for(test->operands[0], yes) && stands_for(test->operands[1], no);
    if (!picks_first && !(stands_for(test->operands[0], no) && stands_for(test->operands[1], yes)))
        return (struct extreme){.op = no_op};
    return (struct extreme){picks_first == (test->op >= IR_GREATER) ? REDUCE_MAX : REDUCE_MIN, no,
                            test->op == IR_LESS || test->op == IR_GREATER ? no : yes};
}

/* Sums and products may be computed in another type on the way, if that loses no bits.  */
static bool keeps_value(const struct ir_expr *conversion, const struct ir_var *var,
                        enum reduction_op op)
{
    struct ir_datatype from = conversion->operands[0]->type, to = conversion->type;
    if (ir_is_real(var->type))
        return ir_is_real(from) && ir_is_real(to) && to.kind >= var->type.kind;
    if (ir_is_complex(var->type))
        return ir_is_complex(from) && to.size >= var->type.size;
    return ir_is_integer(from) && ir_is_integer(to) && to.size >= var->type.size &&
           op != REDUCE_MAX && op != REDUCE_MIN;
}

/* Whether EXPR is that PART of VAR, with any number of other values added.  */
static bool adds_to_part(const struct ir_expr *expr, const struct ir_var *var, enum ir_op part)
{
    const struct ir_expr *a = expr->operands[0], *b = expr->operands[1];
    if (expr->op != IR_ADD && expr->op != IR_SUBTRACT)
        return expr->op == part && is_var(a, var);
    return ir_reads(b, var) ? expr->op == IR_ADD && !ir_reads(a, var) && adds_to_part(b, var, part)
                            : adds_to_part(a, var, part);
}

/* C adds a real to a complex number part by part.  */
static bool combines_parts(const struct ir_expr *complex, const struct ir_var *var,
                           enum reduction_op op)
{
    return op == REDUCE_ADD && adds_to_part(complex->operands[0], var, IR_REAL_PART) &&
           adds_to_part(complex->operands[1], var, IR_IMAGINARY_PART);
}

enum truth { IS_FALSE, IS_TRUE, IS_EITHER, IS_NO_TRUTH };

/* Whether EXPR is nonzero if VAR is KNOWN to be so or not.  IS_NO_TRUTH if more of VAR matters.  */
static enum truth truth_of(const struct ir_expr *expr, const struct ir_var *var, enum truth known)
{
    if (expr->op == IR_CONSTANT && ir_is_integer(expr->type))
        return expr->bits ? IS_TRUE : IS_FALSE;
    if (!ir_reads(expr, var))
        return IS_EITHER;
    if (expr->op == IR_READ)
        return known;
    enum truth of[IR_MAX_OPERANDS] = {0};
    for (size_t i = 0; i < expr->count; i++)
        if ((of[i] = truth_of(expr->operands[i], var, known)) == IS_NO_TRUTH)
            return IS_NO_TRUTH;
    enum truth negated = of[0] == IS_EITHER ? IS_EITHER : of[0] == IS_TRUE ? IS_FALSE : IS_TRUE;
    enum truth decisive = expr->op == IR_OR ? IS_TRUE : IS_FALSE;
    switch (expr->op) {
    case IR_CONVERT: return of[0];
    case IR_NOT: return negated;
    case IR_EQUAL:
    case IR_NOT_EQUAL:
        if (expr->operands[1]->op != IR_CONSTANT || expr->operands[1]->bits)
            return IS_NO_TRUTH;
        return expr->op == IR_EQUAL ? negated : of[0];
    case IR_SELECT:
        return of[0] == IS_EITHER ? (of[1] == of[2] ? of[1] : IS_EITHER)
                                  : of[1 + (of[0] == IS_FALSE)];
    case IR_AND:
    case IR_OR:
        return of[0] == decisive || of[1] == decisive ? decisive
               : of[0] == of[1]                       ? of[0]
                                                      : IS_EITHER;
    default: return IS_NO_TRUTH;
    }
}

static bool is_truth_or(const struct ir_expr *expr, const struct ir_var *var)
{
    if (expr->op == IR_SELECT)
        return is_truth_or(expr->operands[1], var) && is_truth_or(expr->operands[2], var);
    return is_var(expr, var) || is_truth(expr);
}

/* A logical "and" is any truth value that stays false, and an "or" one that stays true.  */
static bool combines_logically(const struct ir_expr *expr, const struct ir_var *var,
                               enum reduction_op op)
{
    enum truth lasting = op == REDUCE_OR ? IS_TRUE : IS_FALSE;
    return ir_is_integer(var->type) && ir_reads(expr, var) && is_truth_or(expr, var) &&
           truth_of(expr, var, lasting) == lasting;
}

/* Whether EXPR is VAR, combined by OP with any number of other values.  */
static bool combines(const struct ir_expr *expr, const struct ir_var *var, enum reduction_op op)
{
    if (is_var(expr, var))
        return true;
    if (expr->op == IR_COMPLEX)
        return combines_parts(expr, var, op);
    if (expr->op == IR_CONVERT)
        return keeps_value(expr, var, op) && combines(expr->operands[0], var, op);
    if (expr->op == IR_BUILTIN && strcmp(expr->name, "fma") == 0)
        return op == REDUCE_ADD && !ir_reads(expr->operands[0], var) &&
               !ir_reads(expr->operands[1], var) && combines(expr->operands[2], var, op);
    if (expr->op == IR_SELECT && !ir_reads(expr->operands[0], var))
        return combines(expr->operands[1], var, op) && combines(expr->operands[2], var, op);
    if ((expr->op == IR_SELECT ? extreme_of(expr).op : op_of_node(expr)) != op)
        return false;
    const struct ir_expr *a = expr->operands[expr->count - 2], *b = expr->operands[expr->count - 1];
    if (!ir_reads(b, var))
        return combines(a, var, op);
    return expr->op != IR_SUBTRACT && !ir_reads(a, var) && combines(b, var, op);
}

static bool is_update(const struct ir_stmt *stmt, const struct ir_var *var, enum reduction_op op)
{
    if (stmt->kind != IR_ASSIGN)
        return false;
    return op == REDUCE_AND || op == REDUCE_OR ? combines_logically(stmt->operands.at[0], var, op)
                                               : combines(stmt->operands.at[0], var, op);
}

static bool only_reduces(struct ir_block block, const struct ir_var *var, enum reduction_op op)
{
    for (size_t i = 0; i < block.count; i++) {
        struct ir_stmt *stmt = block.at[i];
        const struct ir_reduction *declared = stmt->loop ? reduction_of(stmt->loop, var) : NULL;
        struct effects operands = effects_of_operands(stmt);
        if (stmt->var == var ? !is_update(stmt, var, op) : effects_mention(&operands, var))
            return false;
        if (declared
                ? declared->op != op
                : !only_reduces(stmt->body, var, op) || !only_reduces(stmt->otherwise, var, op))
            return false;
    }
    return true;
}

const struct ir_expr *hazards_of_value(const struct ir_expr *value, unsigned wanted)
{
    const struct ir_datatype u32 = ir_scalar(IR_U32);
    const struct ir_expr *hazards = ir_constant(u32, 0);
    if (wanted & HAZARD_NAN)
        hazards = ir_convert(u32, ir_binary(IR_NOT_EQUAL, value, value));
    if (!(wanted & HAZARD_NEGATIVE_ZERO))
        return hazards;
    if (value->type.size > sizeof(double))
        value = ir_convert(ir_scalar(IR_F64), value);
    const struct ir_expr *is_negative_zero =
        ir_binary(IR_EQUAL, ir_bitcast(ir_integer(value->type.size, false), value),
                  ir_u64(UINT64_C(1) << (8 * value->type.size - 1)));
    return ir_binary(
        IR_OR,
        ir_binary(IR_MULTIPLY, ir_convert(u32, is_negative_zero), ir_u64(HAZARD_NEGATIVE_ZERO)),
        hazards);
}

/* A variable is looked up among the assignments that are CERTAIN to have given it its value.  */
static bool is_never_negative(const struct ir_expr *value, struct ir_block certain)
{
    const struct ir_expr *a = value->operands[0], *b = value->operands[1];
    switch (value->op) {
    case IR_READ:
        while (certain.count && certain.at[certain.count - 1]->kind != IR_LABEL) {
            struct ir_stmt *stmt = certain.at[--certain.count];
            struct effects effects = effects_of(ir_just(&stmt));
            if (bitset_has(&effects.assigned, value->var->id))
                return stmt->kind == IR_ASSIGN && !ir_in_memory(value->var) &&
                       is_never_negative(stmt->operands.at[0], certain);
        }
        return false;
    case IR_BUILTIN:
        return strcmp(value->name, "fabs") == 0 ||
               (strcmp(value->name, "sqrt") == 0 && is_never_negative(a, certain));
    case IR_CONVERT: return ir_is_real(a->type) && is_never_negative(a, certain);
    case IR_MULTIPLY:
    case IR_DIVIDE:
    case IR_ADD:
        return (value->op == IR_MULTIPLY && ir_equal(a, b)) ||
               (is_never_negative(a, certain) && is_never_negative(b, certain));
    default: return false;
    }
}

/* How the updates of a real maximum or minimum are written.  */
struct spelling {
    const struct ir_var *var;
    struct ir_block certain;
    bool has_selections, has_functions;
    bool takes_ties; /* a new value replaces an equal one */
};

static const struct ir_expr *hazards_in(const struct ir_expr *update, struct spelling *s)
{
    const struct ir_expr *none = ir_constant(ir_scalar(IR_U32), 0);
    if (update->op == IR_READ)
        return none;
    if (update->op == IR_CONVERT)
        return hazards_in(update->operands[0], s);
    const struct ir_expr *a = update->operands[update->count - 2],
                         *b = update->operands[update->count - 1];
    if (update->op == IR_SELECT && !ir_reads(update->operands[0], s->var)) {
        a = hazards_in(a, s);
        b = hazards_in(b, s);
        return ir_equal(a, b) && a->op == IR_CONSTANT ? a : ir_select(update->operands[0], a, b);
    }
    const struct ir_expr *value = ir_reads(a, s->var) ? b : a;
    const struct ir_expr *earlier = hazards_in(value == a ? b : a, s);
    *(update->op == IR_SELECT ? &s->has_selections : &s->has_functions) = true;
    if (update->op != IR_SELECT)
        return earlier;
    struct extreme extreme = extreme_of(update);
    s->takes_ties |= extreme.if_equal == value;
    unsigned wanted = (extreme.if_unordered == value ? HAZARD_NAN : 0) |
                      (is_never_negative(value, s->certain) ? 0 : HAZARD_NEGATIVE_ZERO);
    return ir_binary(IR_OR, hazards_of_value(ir_convert(s->var->type, value), wanted), earlier);
}

const struct ir_expr *hazards_of_update(const struct ir_stmt *update, struct ir_block before)
{
    return hazards_in(update->operands.at[0],
                      &(struct spelling){.var = update->var, .certain = before});
}

static bool has_hazards(struct ir_block block, struct spelling *s)
{
    bool has_any = false;
    for (size_t i = 0; i < block.count; i++) {
        const struct ir_stmt *stmt = block.at[i];
        s->certain = ir_slice(block, 0, i);
        if (stmt->var == s->var)
            has_any |= hazards_in(stmt->operands.at[0], s)->op != IR_CONSTANT;
        const struct ir_reduction *inner = stmt->loop ? reduction_of(stmt->loop, s->var) : NULL;
        if (!inner || inner->is_implicit)
            has_any |= has_hazards(stmt->body, s);
        has_any |= has_hazards(stmt->otherwise, s);
    }
    return has_any;
}

static bool has_clause_within(struct ir_block body, const struct ir_var *var)
{
    struct ir_block loops = ir_all_loops(body);
    for (size_t i = 0; i < loops.count; i++)
        if (reduction_of(loops.at[i]->loop, var) &&
            !reduction_of(loops.at[i]->loop, var)->is_implicit)
            return true;
    return false;
}

/* A clause on a loop around or within has already given up the order.  */
static void describe_extreme(struct ir_reduction *reduction, struct ir_block body,
                             const struct ir_reduction *outer)
{
    struct spelling s = {.var = reduction->target};
    bool is_delicate =
        has_hazards(body, &s) || s.takes_ties || (s.has_selections && s.has_functions);
    bool is_exact = (!outer || outer->is_implicit) && !has_clause_within(body, reduction->target);
    reduction->needs_order = is_delicate && is_exact;
    reduction->replaces_nan = s.has_functions;
    reduction->starts_as_nan = is_exact && s.has_functions && !s.has_selections;
}

/* Only a loop that is declared independent may evaluate what "&&" and "||" would have skipped.  */
bool find_reduction(const struct ir_loop *loop, struct ir_block body, struct ir_var *var,
                    struct ir_reduction *found)
{
    const struct ir_reduction *outer = reduction_around(loop, var);
    enum reduction_op last = !loop || !loop->is_auto ? REDUCE_NEQV : REDUCE_BIT_XOR;
    for (enum reduction_op op = REDUCE_ADD; op <= last && var->type.kind != IR_PTR; op++) {
        if ((outer && outer->op != op) || !only_reduces(body, var, op))
            continue;
        *found = (struct ir_reduction){.op = op,
                                       .type = var->type,
                                       .location = loop ? loop->location : 0,
                                       .name = var->name ? var->name : "a temporary",
                                       .target = var,
                                       .destination = ir_u64(0),
                                       .offset = ir_u64(0),
                                       .length = ir_u64(1),
                                       .stride = var->type.size,
                                       .is_implicit = !outer || outer->is_implicit};
        if (ir_is_real(var->type) && (op == REDUCE_MAX || op == REDUCE_MIN))
            describe_extreme(found, body, outer);
        return true;
    }
    return false;
}

static struct ir_obstacle obstacle_of(struct ir_block body, struct ir_var *var)
{
    const char *name = var->name ? arena_format("'%s'", var->name) : "a temporary";
    return (struct ir_obstacle){
        arena_format("%s carries a value from one iteration to the next, and is not a reduction",
                     name),
        arena_format("%s is assigned here", name), first_assignment(body, var)};
}

bool find_recurrences(const struct ir_function *function, const struct ir_loop *loop,
                      struct ir_block body, struct recurrences *found)
{
    struct effects effects = effects_of(body);
    struct bitset inputs = liveness_of(function, body);
    for (size_t i = 0; i < function->vars.count; i++) {
        struct ir_var *var = function->vars.at[i];
        if (!bitset_has(&effects.assigned, i) || ir_in_memory(var) || reduction_of(loop, var) ||
            (!bitset_has(&inputs, i) && !reduction_around(loop, var)))
            continue;
        struct ir_reduction reduction;
        if (find_reduction(loop, body, var, &reduction))
            LIST_PUSH(found->reductions, reduction);
        else if (!found->obstacle.reason)
            found->obstacle = obstacle_of(body, var);
    }
    return !found->obstacle.reason;
}
