/* A section that is too short shows before the launch, without a check in the kernel.  The host
   computes the addresses that the region uses in the first and the last iteration of its loops:

       for (i = 1; i <= n; i++)            if (n >= 1) touch v + 1, u + 0, u + 2
           v[i] = u[i - 1] + u[i + 1];     if (n >= 1) touch v + n, u + n - 1, u + n + 1

   Each of those accesses does happen, whatever the subscript's form, so no alarm is false.  A load
   counts only if its value is stored: programs read past an array in a test that then fails.  */

#include "analysis/passes.h"
#include "kernel/build.h"
#include "kernel/walk.h"
#include "launch/launch.h"
#include "launch/outline.h"
#include "scalar/effects.h"
#include "scalar/values.h"

enum { MAX_NODES = 200, MAX_TOUCHES = 64, MAX_TOUCHES_OF_ARGUMENT = 12 };

struct touch {
    const struct ir_expr *condition, *address;
    size_t size;
};

typedef LIST(struct touch) touches;

/* One iteration of each loop.  */
struct corner {
    bool is_last;
    struct ir_script *script;
    struct values values; /* in terms of slots */
    touches *sources;     /* by id, the loads that the value comes from */
    touches done;
    const struct ir_expr *condition; /* that the statement at hand runs */
};

/* EXPR as the host can compute it, or null.  */
static const struct ir_expr *on_host(struct corner *c, const struct ir_expr *expr)
{
    if (!ir_is_integer(expr->type) && expr->type.kind != IR_PTR)
        return NULL;
    expr = values_substitute(&c->values, expr);
    return ir_node_count(expr) <= MAX_NODES && script_computes(expr, &(struct bitset){0}) ? expr
                                                                                          : NULL;
}

static void add_touch(struct corner *c, touches *list, const struct ir_expr *address, size_t size)
{
    address = on_host(c, address);
    if (address && ir_address_root(address)->op == IR_SLOT && size && list->count < MAX_TOUCHES)
        LIST_PUSH(*list, ((struct touch){c->condition, address, size}));
}

/* Adds the loads that the value of EXPR is sure to depend on.  */
static void add_sources(struct corner *c, touches *list, const struct ir_expr *expr)
{
    if (expr->op == IR_LOAD && expr->type.kind != IR_BLOB)
        add_touch(c, list, expr->operands[0], expr->type.size);
    touches earlier = expr->op == IR_READ ? c->sources[expr->var->id] : (touches){0};
    for (size_t i = 0; i < earlier.count && list->count < MAX_TOUCHES; i++)
        LIST_PUSH(*list, earlier.at[i]);
    for (size_t i = 0; expr->op != IR_SELECT && !ir_is_comparison(expr->op) && i < expr->count; i++)
        add_sources(c, list, expr->operands[i]);
}

static void commit(struct corner *c, touches list)
{
    for (const struct touch *t = list.at; t < list.at + list.count; t++) {
        size_t slot = ir_address_root(t->address)->bits, fellows = 0;
        bool is_new = c->done.count < MAX_TOUCHES;
        for (const struct touch *old = c->done.at; is_new && old < c->done.at + c->done.count;
             old++) {
            fellows += ir_address_root(old->address)->bits == slot;
            is_new = fellows < MAX_TOUCHES_OF_ARGUMENT &&
                     (old->condition != t->condition || !ir_equal(old->address, t->address));
        }
        if (!is_new)
            continue;
        LIST_PUSH(c->done, *t);
        script_touch(c->script, t->condition, t->address, slot - ACCRT_SLOT_ARGUMENTS, t->size);
    }
}

static void forget(struct corner *c, const struct ir_function *kernel, const struct bitset *ids,
                   bool has_lost_sources)
{
    values_forget(&c->values, ids);
    for (size_t i = 0; has_lost_sources && i < kernel->vars.count; i++)
        if (bitset_has(ids, i))
            c->sources[i] = (touches){0};
}

static void require(struct corner *c, const struct ir_expr *condition)
{
    c->condition = script_keep(c->script, ir_binary(IR_AND, c->condition, condition));
}

/* Returns whether the host knows which iteration that is.  */
static bool enter_loop(struct corner *c, const struct ir_loop *loop)
{
    for (size_t i = 0; i < loop->dimensions.count; i++) {
        const struct ir_dimension *dimension = &loop->dimensions.at[i];
        const struct ir_expr *count = on_host(c, dimension->count),
                             *index = on_host(c, dimension->lower),
                             *step = on_host(c, dimension->step);
        if (!count || !index || !step)
            return false;
        count = script_keep(c->script, count);
        require(c, ir_is_nonzero(count));
        if (c->is_last) {
            struct ir_dimension known = {dimension->index, index, step, count};
            index =
                ir_index_at(&known, ir_subtract(ir_convert(ir_scalar(IR_U64), count), ir_u64(1)));
        }
        /* An address keeps its root, which tells the argument.  */
        if (c->is_last && index->type.kind != IR_PTR)
            index = script_keep(c->script, index);
        values_set(&c->values, dimension->index, index);
    }
    return true;
}

static void note_jump(struct ir_stmt *stmt, void *found)
{
    *(bool *)found |= stmt->kind == IR_GOTO || stmt->kind == IR_RETURN;
}

bool may_skip_rest(struct ir_stmt *stmt)
{
    bool may_jump = false;
    if (stmt->kind != IR_LOOP)
        ir_visit(ir_just(&stmt), note_jump, &may_jump);
    return may_jump;
}

static void visit_block(struct corner *c, const struct ir_function *kernel, struct ir_block block);

static void visit_compound(struct corner *c, const struct ir_function *kernel, struct ir_stmt *stmt)
{
    struct bitset changing = changing_in(ir_just(&stmt));
    const struct ir_expr *outer = c->condition;
    const struct ir_expr *test = stmt->kind == IR_IF ? on_host(c, stmt->operands.at[0]) : NULL;
    bool is_entered = stmt->kind == IR_LOOP ? enter_loop(c, stmt->loop) : test != NULL;
    if (is_entered && test)
        require(c, ir_is_nonzero(test));
    if (is_entered && !test) {
        struct bitset inner = changing_in(stmt->body);
        forget(c, kernel, &inner, true);
    }
    if (is_entered)
        visit_block(c, kernel, stmt->body);
    for (size_t i = 0; is_entered && !test && i < stmt->loop->reductions.count; i++)
        commit(c, c->sources[reduction_variable(&stmt->loop->reductions.at[i])->id]);
    forget(c, kernel, &changing, !is_entered || test);
    c->condition = outer;
}

/* It ends at the first statement that a jump may skip or reach.  */
static void visit_block(struct corner *c, const struct ir_function *kernel, struct ir_block block)
{
    for (size_t i = 0; i < block.count; i++) {
        struct ir_stmt *stmt = block.at[i];
        touches sources = {0};
        if (stmt->kind == IR_STORE) {
            add_touch(c, &sources, stmt->operands.at[0],
                      stmt->operands.at[1]->type.kind == IR_BLOB ? 0
                                                                 : stmt->operands.at[1]->type.size);
            add_sources(c, &sources, stmt->operands.at[1]);
            commit(c, sources);
        } else if (stmt->kind == IR_ASSIGN && !ir_in_memory(stmt->var)) {
            add_sources(c, &sources, stmt->operands.at[0]);
            c->sources[stmt->var->id] = sources;
            values_set(&c->values, stmt->var, on_host(c, stmt->operands.at[0]));
        } else {
            visit_compound(c, kernel, stmt);
        }
        if (stmt->kind == IR_LABEL || may_skip_rest(stmt)) {
            struct bitset rest = changing_in(ir_slice(block, i, block.count));
            forget(c, kernel, &rest, true);
            return;
        }
    }
}

void find_footprint(struct ir_region *region)
{
    const struct ir_function *kernel = region->kernel;
    if (kernel->level)
        return;
    struct ir_script *script = script_open(ACCRT_SLOT_ARGUMENTS + region->argument_count);
    for (int is_last = 0; is_last < 2; is_last++) {
        struct corner c = {is_last, script, .sources = ARENA_ARRAY(touches, kernel->vars.count),
                           .condition = ir_u64(1)};
        visit_block(&c, kernel, kernel->body);
        region->footprint = c.done.count ? script : region->footprint;
    }
}
