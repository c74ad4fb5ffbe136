/* A pointer that a region only compares or stores need not point to present
   data, so the runtime is told which ones the kernel may go through, and write through.  */

#include "analysis/passes.h"
#include "kernel/build.h"
#include "kernel/walk.h"

struct tracer {
    struct bitset *sources; /* for each variable, the arguments that it may derive from */
    struct bitset *dereferenced, *compared, *written;
    bool changed;
};

static void add_sources(struct tracer *t, struct bitset *set, const struct ir_expr *pointer)
{
    pointer = ir_address_root(pointer);
    if (pointer->type.kind != IR_PTR)
        return;
    if (pointer->op == IR_ADDRESS && pointer->var->home) {
        add_sources(t, set, pointer->var->home);
    } else if (pointer->op == IR_SELECT) {
        add_sources(t, set, pointer->operands[1]);
        add_sources(t, set, pointer->operands[2]);
    } else if (pointer->op == IR_READ) {
        t->changed |= bitset_merge(set, &t->sources[pointer->var->id]);
    } else if (pointer->op == IR_SLOT && pointer->bits >= ACCRT_SLOT_ARGUMENTS) {
        t->changed |= !bitset_has(set, pointer->bits - ACCRT_SLOT_ARGUMENTS);
        bitset_add(set, pointer->bits - ACCRT_SLOT_ARGUMENTS);
    }
}

static const struct ir_expr *trace_use(const struct ir_expr *expr, void *data)
{
    struct tracer *t = data;
    if (expr->op == IR_CONVERT)
        add_sources(t, t->written, expr->operands[0]);
    if (expr->op == IR_LOAD)
        add_sources(t, t->dereferenced, expr->operands[0]);
    else if (expr->op == IR_CONVERT ||
             (ir_is_comparison(expr->op) && expr->operands[1]->op != IR_CONSTANT))
        for (size_t i = 0; i < expr->count; i++)
            add_sources(t, t->compared, expr->operands[i]);
    return expr;
}

/* An address that is kept in memory or returned may be written through later.  */
static void trace_writes(struct tracer *t, const struct ir_stmt *stmt)
{
    bool is_in_memory = stmt->var && ir_in_memory(stmt->var);
    if (is_in_memory)
        add_sources(t, t->written, ir_address(stmt->var));
    if (is_in_memory || stmt->kind == IR_STORE ||
        (stmt->kind == IR_CALL &&
         (!stmt->callee || stmt->callee->writes || stmt->callee->keeps_addresses)))
        for (size_t i = 0; i < stmt->operands.count; i++)
            add_sources(t, t->written, stmt->operands.at[i]);
    for (size_t i = 0; stmt->kind == IR_LOOP && i < stmt->loop->reductions.count; i++) {
        const struct ir_reduction *reduction = &stmt->loop->reductions.at[i];
        add_sources(t, t->written,
                    reduction->target ? ir_address(reduction->target) : reduction->destination);
    }
}

static void trace(struct ir_stmt *stmt, void *data)
{
    struct tracer *t = data;
    ir_rewrite_operands(stmt, trace_use, t);
    trace_writes(t, stmt);
    if (stmt->kind == IR_ASSIGN)
        add_sources(t, &t->sources[stmt->var->id], stmt->operands.at[0]);
    if (stmt->kind == IR_STORE)
        add_sources(t, t->dereferenced, stmt->operands.at[0]);
    if (stmt->kind == IR_CALL && (!stmt->callee || stmt->callee->reads || stmt->callee->writes))
        for (size_t i = 0; i < stmt->operands.count; i++)
            add_sources(t, t->dereferenced, stmt->operands.at[i]);
    if (stmt->kind != IR_LOOP)
        return;
    for (size_t i = 0; i < stmt->loop->dimensions.count; i++) {
        const struct ir_dimension *dimension = &stmt->loop->dimensions.at[i];
        add_sources(t, &t->sources[dimension->index->id], dimension->lower);
    }
    for (size_t i = 0; i < stmt->loop->reductions.count; i++)
        add_sources(t, t->dereferenced, stmt->loop->reductions.at[i].destination);
}

void find_dereferences(struct ir_region *region)
{
    struct tracer t = {ARENA_ARRAY(struct bitset, region->kernel->vars.count),
                       &region->dereferenced, &region->compared, &region->written, true};
    while (t.changed) {
        t.changed = false;
        ir_visit(region->kernel->body, trace, &t);
    }
}
