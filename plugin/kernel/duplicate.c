/* A second version of a loop nest in the same function.  */

#include "kernel/build.h"
#include "kernel/walk.h"

struct duplicator {
    struct ir_function *function;
    struct ir_block old_loops;
    struct ir_loop *new_loops;
    struct ir_var **vars;     /* by id; null for one that both versions use */
    struct ir_label **labels; /* likewise */
};

static struct ir_loop *loop_for(const struct duplicator *d, struct ir_loop *loop)
{
    for (size_t i = 0; i < d->old_loops.count; i++)
        if (d->old_loops.at[i]->loop == loop)
            return &d->new_loops[i];
    return loop;
}

static struct ir_var *var_for(struct duplicator *d, struct ir_var *var)
{
    if (!var || loop_for(d, var->scope) == var->scope)
        return var;
    if (!d->vars[var->id]) {
        struct ir_var *copy = d->vars[var->id] = ir_new_var(d->function, var->type, var->name);
        size_t id = copy->id;
        *copy = *var;
        copy->id = id;
        copy->scope = loop_for(d, var->scope);
    }
    return d->vars[var->id];
}

static const struct ir_expr *duplicate_leaf(const struct ir_expr *expr, void *duplicator)
{
    struct ir_var *var = var_for(duplicator, expr->var);
    return var == expr->var ? expr : expr->op == IR_READ ? ir_read(var) : ir_address(var);
}

static struct ir_loop *duplicate_loop(struct duplicator *d, struct ir_loop *old)
{
    struct ir_loop *loop = loop_for(d, old);
    *loop = *old;
    loop->parent = loop_for(d, old->parent);
    loop->iteration = var_for(d, old->iteration);
    loop->total = var_for(d, old->total);
    loop->dimensions.count = loop->reductions.count = 0;
    for (size_t i = 0; i < old->dimensions.count; i++) {
        LIST_PUSH(loop->dimensions, old->dimensions.at[i]);
        loop->dimensions.at[i].index = var_for(d, old->dimensions.at[i].index);
    }
    for (size_t i = 0; i < old->reductions.count; i++) {
        LIST_PUSH(loop->reductions, old->reductions.at[i]);
        struct ir_reduction *reduction = &loop->reductions.at[i];
        reduction->target = var_for(d, reduction->target);
        reduction->pointer = var_for(d, reduction->pointer);
        reduction->copy = var_for(d, reduction->copy);
        reduction->last_value_of = var_for(d, reduction->last_value_of);
    }
    return loop;
}

static void renew_label(struct ir_stmt *stmt, void *data)
{
    struct duplicator *d = data;
    if (stmt->kind == IR_LABEL) {
        d->labels[stmt->label->id] = ir_new_label(d->function);
        d->labels[stmt->label->id]->jump_count = stmt->label->jump_count;
    }
}

static struct ir_block duplicate_block(struct duplicator *d, struct ir_block block)
{
    struct ir_block copy = {0};
    for (size_t i = 0; i < block.count; i++) {
        const struct ir_stmt *old = block.at[i];
        struct ir_stmt *stmt = emit((struct ir_cursor){.block = &copy}, old->kind);
        *stmt = *old;
        stmt->live_after = stmt->live_in_body = (struct bitset){0};
        stmt->var = var_for(d, old->var);
        if (old->label && d->labels[old->label->id])
            stmt->label = d->labels[old->label->id];
        if (old->loop)
            stmt->loop = duplicate_loop(d, old->loop);
        stmt->operands.count = 0;
        for (size_t j = 0; j < old->operands.count; j++)
            LIST_PUSH(stmt->operands, old->operands.at[j]);
        ir_rewrite_operands(stmt, duplicate_leaf, d);
        stmt->body = duplicate_block(d, old->body);
        stmt->otherwise = duplicate_block(d, old->otherwise);
    }
    return copy;
}

struct ir_block ir_duplicate(struct ir_function *function, struct ir_block block)
{
    struct duplicator d = {function, ir_all_loops(block), NULL,
                           ARENA_ARRAY(struct ir_var *, function->vars.count),
                           ARENA_ARRAY(struct ir_label *, function->label_count)};
    d.new_loops = ARENA_ARRAY(struct ir_loop, d.old_loops.count);
    ir_visit(block, renew_label, &d);
    return duplicate_block(&d, block);
}
