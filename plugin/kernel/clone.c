/* Each schedule lowers a copy of its own of the analysed kernel.  */

#include "kernel/build.h"
#include "kernel/walk.h"

struct cloner {
    struct ir_function *function;
    struct ir_label **labels;
    struct ir_block old_loops;
    struct ir_loop *new_loops;
};

static struct ir_var *clone_var(const struct cloner *c, const struct ir_var *var)
{
    return var ? c->function->vars.at[var->id] : NULL;
}

static struct ir_loop *find_loop(const struct cloner *c, const struct ir_loop *loop)
{
    for (size_t i = 0; i < c->old_loops.count; i++)
        if (c->old_loops.at[i]->loop == loop)
            return &c->new_loops[i];
    return NULL;
}

static const struct ir_expr *clone_leaf(const struct ir_expr *expr, void *cloner)
{
    if (!expr->var)
        return expr;
    struct ir_var *var = clone_var(cloner, expr->var);
    return expr->op == IR_READ ? ir_read(var) : ir_address(var);
}

static struct ir_loop *clone_loop(const struct cloner *c, const struct ir_loop *old)
{
    struct ir_loop *loop = find_loop(c, old);
    *loop = *old;
    loop->parent = find_loop(c, old->parent);
    loop->iteration = clone_var(c, old->iteration);
    loop->total = clone_var(c, old->total);
    loop->dimensions.count = loop->reductions.count = 0;
    for (size_t i = 0; i < old->dimensions.count; i++) {
        struct ir_dimension dimension = old->dimensions.at[i];
        dimension.index = clone_var(c, dimension.index);
        LIST_PUSH(loop->dimensions, dimension);
    }
    for (size_t i = 0; i < old->reductions.count; i++) {
        struct ir_reduction reduction = old->reductions.at[i];
        reduction.target = clone_var(c, reduction.target);
        reduction.pointer = clone_var(c, reduction.pointer);
        reduction.copy = clone_var(c, reduction.copy);
        reduction.last_value_of = clone_var(c, reduction.last_value_of);
        LIST_PUSH(loop->reductions, reduction);
    }
    return loop;
}

static struct ir_block clone_block(struct cloner *c, struct ir_block block)
{
    struct ir_block copy = {0};
    for (size_t i = 0; i < block.count; i++) {
        const struct ir_stmt *old = block.at[i];
        struct ir_stmt *stmt = ARENA_NEW(struct ir_stmt);
        *stmt = *old;
        stmt->live_after = stmt->live_in_body = (struct bitset){0};
        stmt->var = clone_var(c, old->var);
        if (old->label && !c->labels[old->label->id])
            c->labels[old->label->id] = ir_new_label(c->function);
        stmt->label = old->label ? c->labels[old->label->id] : NULL;
        stmt->loop = old->loop ? clone_loop(c, old->loop) : NULL;
        stmt->operands.count = 0;
        for (size_t j = 0; j < old->operands.count; j++)
            LIST_PUSH(stmt->operands, old->operands.at[j]);
        ir_rewrite_operands(stmt, clone_leaf, c);
        stmt->body = clone_block(c, old->body);
        stmt->otherwise = clone_block(c, old->otherwise);
        LIST_PUSH(copy, stmt);
    }
    return copy;
}

struct ir_function *ir_clone(const struct ir_function *function)
{
    struct cloner c = {.function = ARENA_NEW(struct ir_function),
                       .labels = ARENA_ARRAY(struct ir_label *, function->label_count),
                       .old_loops = ir_all_loops(function->body)};
    c.new_loops = ARENA_ARRAY(struct ir_loop, c.old_loops.count);
    *c.function = *function;
    c.function->vars.count = c.function->parameters.count = c.function->label_count = 0;
    for (size_t i = 0; i < function->vars.count; i++) {
        struct ir_var *var = ir_new_var(c.function, function->vars.at[i]->type, NULL);
        *var = *function->vars.at[i];
        var->scope = find_loop(&c, var->scope);
    }
    for (size_t i = 0; i < function->parameters.count; i++)
        LIST_PUSH(c.function->parameters, clone_var(&c, function->parameters.at[i]));
    for (size_t i = 0; i < function->label_count; i++)
        c.labels[i] = ir_new_label(c.function);
    c.function->body = clone_block(&c, function->body);
    return c.function;
}

struct ir_block ir_copy_block(struct ir_function *function, struct ir_block block)
{
    struct cloner c = {.function = function,
                       .labels = ARENA_ARRAY(struct ir_label *, function->label_count)};
    return clone_block(&c, block);
}
