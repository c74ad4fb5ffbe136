#include "schedule/exchange.h"

#include "schedule/reduce.h"
#include "schedule/schedule.h"

/* The place of the thread that is DISTANCE after this one.  */
static const struct ir_expr *place(const struct exchange *x, struct ir_datatype type,
                                   const struct ir_expr *distance)
{
    if (x->plan->local_bytes < (intptr_t)type.size)
        x->plan->local_bytes = (intptr_t)type.size;
    return ir_element(ir_special(IR_EXCHANGE), type,
                      ir_binary(IR_ADD, team_rank(IR_PER_GANG), distance));
}

static const struct ir_expr *leaders_place(const struct exchange *x, struct ir_datatype type)
{
    return place(x, type, ir_unary(IR_NEGATE, team_rank(x->team)));
}

static const struct ir_expr *both(const struct ir_expr *a, const struct ir_expr *b)
{
    return b ? ir_binary(IR_AND, a, b) : a;
}

/* Gives every thread of the team the combination of their VALUEs.  Each round
   folds the upper half of the remaining places onto the lower.  */
static const struct ir_expr *combine_all(struct ir_cursor at, const struct exchange *x,
                                         const struct ir_reduction *reduction,
                                         const struct ir_expr *value)
{
    struct ir_datatype type = value->type, u32 = ir_scalar(IR_U32);
    const struct ir_expr *own = place(x, type, ir_u64(0));
    struct ir_var *remaining = ir_new_var(at.function, u32, "remaining");
    struct ir_label *done = ir_new_label(at.function);
    if (x->contributes)
        value = ir_select(x->contributes, value, reduce_identity(reduction));
    emit_store(at, type, own, value, IR_MAY_ALIAS);
    emit_assign(at, remaining, team_size(x->team));

    struct ir_cursor round = ir_inside(at, emit(at, IR_REPEAT));
    emit(round, IR_BARRIER);
    emit_goto(emit_if(round, ir_binary(IR_EQUAL, ir_read(remaining), ir_u64(1))), done);
    const struct ir_expr *half = emit_value(
        round, ir_binary(IR_DIVIDE, ir_binary(IR_ADD, ir_read(remaining), ir_u64(1)), ir_u64(2)));
    struct ir_cursor fold = emit_if(
        round, ir_binary(IR_LESS, ir_binary(IR_ADD, team_rank(x->team), half), ir_read(remaining)));
    const struct ir_expr *low = emit_value(fold, ir_load(type, own, IR_MAY_ALIAS));
    const struct ir_expr *high =
        emit_value(fold, ir_load(type, place(x, type, half), IR_MAY_ALIAS));
    emit_store(fold, type, own, reduce_combine(reduction, low, high), IR_MAY_ALIAS);
    emit_assign(round, remaining, half);

    emit_label(at, done);
    value = emit_value(at, ir_load(type, leaders_place(x, type), IR_MAY_ALIAS));
    emit(at, IR_BARRIER);
    return value;
}

/* The thread that ran iteration LAST, if any did, shows its value to the others.  */
static void share_last_value(struct ir_cursor at, const struct exchange *x,
                             const struct ir_reduction *stamp, const struct ir_expr *last)
{
    struct ir_var *var = stamp->last_value_of;
    struct ir_datatype type = ir_value_type(var->type);
    const struct ir_expr *is_owner = both(ir_binary(IR_EQUAL, ir_read(stamp->copy), last),
                                          both(ir_is_nonzero(last), x->contributes));
    emit_store(emit_if(at, is_owner), type, leaders_place(x, type), ir_read(var), IR_MAY_ALIAS);
    emit(at, IR_BARRIER);
    emit_assign(emit_if(at, last), var, ir_load(type, leaders_place(x, type), IR_MAY_ALIAS));
    emit(at, IR_BARRIER);
}

void exchange_results(struct ir_cursor all, struct ir_cursor after, const struct ir_loop *loop,
                      struct exchange exchange)
{
    for (size_t i = 0; i < loop->reductions.count; i++) {
        const struct ir_reduction *reduction = &loop->reductions.at[i];
        const struct ir_expr *index;
        struct ir_cursor each = reduce_each_element(all, reduction, &index);
        const struct ir_expr *result =
            combine_all(each, &exchange, reduction, reduce_element(reduction, index));
        if (reduction->last_value_of)
            share_last_value(all, &exchange, reduction, result);
        if (!reduce_is_single(reduction))
            reduce_deliver(
                emit_if(each, both(ir_unary(IR_NOT, team_rank(exchange.team)), exchange.active)),
                reduction, index, result);
        else
            reduce_deliver(after, reduction, index, result);
    }
}
