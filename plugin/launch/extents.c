/* An assumed-size array that no clause names is copied if the region shows which part of it is used.
   A subscript that is linear in the indices of rectangular loops has its extremes at their corners, so the
   host computes the addresses there:

       do i = 1, n                 if (n >= 1) certain: x + 0, x + n - 1
         if (x(i) > 0) x(i) = 0    if (n >= 1) doubtful: x + 0, x + n - 1

   Nothing is guessed, since a byte too many may not be there to read.  */

#include "kernel/build.h"
#include "kernel/walk.h"
#include "launch/launch.h"
#include "launch/outline.h"
#include "scalar/values.h"

enum { MAX_NODES = 200, MAX_INDICES = 4, MAX_TOUCHES = 256 };

struct index_ends {
    const struct ir_var *index;
    const struct ir_expr *first, *last;
    const struct index_ends *outer;
};

/* What holds at a statement.  */
struct context {
    struct values values; /* in terms of slots and INDICES */
    const struct index_ends *indices;
    const struct ir_expr *condition; /* without which it does not run */
    bool is_certain;                 /* ... and with which it does */
};

struct touch {
    const struct ir_expr *condition, *address;
    size_t size;
    bool is_certain;
};

struct finder {
    const struct ir_region *region;
    struct bitset *sources; /* by id, the arguments that a pointer may derive from */
    struct bitset opaque;   /* the arguments that have some use that is not understood */
    LIST(struct touch) touches;
};

static size_t argument_of(const struct ir_expr *slot)
{
    return slot->bits - ACCRT_SLOT_ARGUMENTS;
}

static void add_sources(const struct finder *f, struct bitset *set, const struct ir_expr *expr)
{
    if (expr->op == IR_SLOT && expr->bits >= ACCRT_SLOT_ARGUMENTS)
        bitset_add(set, argument_of(expr));
    if (expr->op == IR_READ)
        bitset_merge(set, &f->sources[expr->var->id]);
    for (size_t i = 0; expr->op != IR_LOAD && i < expr->count; i++)
        if (expr->operands[i]->type.kind == IR_PTR)
            add_sources(f, set, expr->operands[i]);
}

/* Whether the host can compute EXPR, from slots and from scalars that the region does not write.  */
static bool is_fixed(const struct finder *f, const struct ir_expr *expr)
{
    if (expr->op == IR_LOAD)
        return ir_is_integer(expr->type) && expr->operands[0]->op == IR_SLOT &&
               !bitset_has(&f->region->written, argument_of(expr->operands[0]));
    for (size_t i = 0; i < expr->count; i++)
        if (!is_fixed(f, expr->operands[i]))
            return false;
    return script_computes_with_loads(expr);
}

static bool is_linear(const struct finder *f, const struct context *c, const struct ir_expr *expr)
{
    if (is_fixed(f, expr))
        return true;
    for (const struct index_ends *ends = c->indices; ends; ends = ends->outer)
        if (expr->op == IR_READ && expr->var == ends->index)
            return true;
    const struct ir_expr *a = expr->operands[0], *b = expr->operands[1];
    switch (expr->op) {
    case IR_CONVERT: return ir_is_integer(expr->type) && expr->type.size >= 4 && is_linear(f, c, a);
    case IR_NEGATE:
    case IR_COMPLEMENT: return is_linear(f, c, a);
    case IR_MULTIPLY:
        return is_fixed(f, a) ? is_linear(f, c, b) : is_fixed(f, b) && is_linear(f, c, a);
    case IR_OFFSET:
    case IR_ADD:
    case IR_SUBTRACT: return is_linear(f, c, a) && is_linear(f, c, b);
    default: return false;
    }
}

/* EXPR with the values of its variables, or null if that is too large.  */
static const struct ir_expr *expanded(const struct context *c, const struct ir_expr *expr)
{
    expr = values_substitute(&c->values, expr);
    return ir_node_count(expr) <= MAX_NODES ? expr : NULL;
}

static const struct ir_expr *fixed(const struct finder *f, const struct context *c,
                                   const struct ir_expr *expr)
{
    expr = expanded(c, expr);
    return expr && is_fixed(f, expr) ? expr : NULL;
}

/* Adds TOUCH for both ends of each index from ENDS outwards.  */
static bool add_corners(struct finder *f, struct touch touch, const struct index_ends *ends,
                        size_t depth)
{
    while (ends && !ir_reads(touch.address, ends->index))
        ends = ends->outer;
    for (int is_last = 0; ends && is_last < 2; is_last++) {
        struct values corner = {0};
        values_set(&corner, ends->index, is_last ? ends->last : ends->first);
        struct touch at = touch;
        at.address = values_substitute(&corner, touch.address);
        if (depth == MAX_INDICES || !add_corners(f, at, ends->outer, depth + 1))
            return false;
    }
    if (ends)
        return true;
    for (const struct touch *old = f->touches.at; old < f->touches.at + f->touches.count; old++)
        if (old->condition == touch.condition && old->is_certain >= touch.is_certain &&
            old->size == touch.size && ir_equal(old->address, touch.address))
            return true;
    LIST_PUSH(f->touches, touch);
    return f->touches.count < MAX_TOUCHES;
}

static void add_access(struct finder *f, const struct context *c, const struct ir_expr *address,
                       size_t size)
{
    struct bitset sources = {0};
    add_sources(f, &sources, address);
    if (!bitset_intersects(&sources, &f->region->unsized))
        return;
    address = expanded(c, address);
    if (!address || ir_address_root(address)->op != IR_SLOT || !is_linear(f, c, address) ||
        size >= 1 << ACCRT_TOUCH_SIZE_BITS ||
        !add_corners(f, (struct touch){c->condition, address, size, c->is_certain}, c->indices, 0))
        bitset_merge(&f->opaque, &sources);
}

static void visit_loads(struct finder *f, struct context c, const struct ir_expr *expr)
{
    if (expr->op == IR_LOAD)
        add_access(f, &c, expr->operands[0], expr->type.size);
    if (expr->op == IR_CONVERT)
        add_sources(f, &f->opaque, expr->operands[0]);
    for (size_t i = 0; i < expr->count; i++) {
        visit_loads(f, c, expr->operands[i]);
        c.is_certain &= expr->op != IR_SELECT;
    }
}

static void require(struct context *c, const struct ir_expr *condition)
{
    c->condition = ir_select(c->condition, ir_convert(ir_scalar(IR_U64), condition), ir_u64(0));
}

static void enter_loop(const struct finder *f, struct context *c, const struct ir_loop *loop)
{
    for (size_t i = 0; i < loop->dimensions.count; i++) {
        const struct ir_dimension *dimension = &loop->dimensions.at[i];
        struct ir_dimension known = {dimension->index, fixed(f, c, dimension->lower),
                                     fixed(f, c, dimension->step), fixed(f, c, dimension->count)};
        if (!known.lower || !known.step || !known.count) {
            c->is_certain = false;
            continue;
        }
        require(c, ir_is_nonzero(known.count));
        struct index_ends *ends = ARENA_NEW(struct index_ends);
        *ends = (struct index_ends){
            known.index, known.lower,
            ir_index_at(&known, ir_subtract(ir_convert(ir_scalar(IR_U64), known.count), ir_u64(1))),
            c->indices};
        c->indices = ends;
    }
}

static void visit_block(struct finder *f, struct context c, struct ir_block block);

static void visit_compound(struct finder *f, struct context c, struct ir_stmt *stmt)
{
    const struct ir_expr *test = stmt->kind == IR_IF ? fixed(f, &c, stmt->operands.at[0]) : NULL;
    struct bitset changing = changing_in(ir_just(&stmt));
    c.values = values_copy(&c.values);
    if (stmt->kind != IR_IF)
        values_forget(&c.values, &changing);
    if (stmt->kind == IR_LOOP)
        enter_loop(f, &c, stmt->loop);
    c.is_certain &= stmt->kind == IR_LOOP || test;
    struct context otherwise = c;
    if (test) {
        require(&c, ir_is_nonzero(test));
        require(&otherwise, ir_binary(IR_EQUAL, test, ir_number(test->type, 0)));
    }
    visit_block(f, c, stmt->body);
    visit_block(f, otherwise, stmt->otherwise);
}

/* Whether the operand INDEX of STMT stays in sight, if it is a pointer.  */
static bool is_followed(const struct ir_stmt *stmt, size_t index)
{
    return stmt->kind == IR_ASSIGN ? !ir_in_memory(stmt->var)
                                   : stmt->kind == IR_IF || (stmt->kind == IR_STORE && !index);
}

static void visit_block(struct finder *f, struct context c, struct ir_block block)
{
    c.values = values_copy(&c.values);
    for (size_t i = 0; i < block.count; i++) {
        struct ir_stmt *stmt = block.at[i];
        for (size_t j = 0; j < ir_operand_count(stmt); j++) {
            visit_loads(f, c, *ir_operand(stmt, j));
            if (!is_followed(stmt, j) && (*ir_operand(stmt, j))->type.kind == IR_PTR)
                add_sources(f, &f->opaque, *ir_operand(stmt, j));
        }
        if (stmt->kind == IR_STORE)
            add_access(f, &c, stmt->operands.at[0], stmt->operands.at[1]->type.size);
        if (stmt->body.count || stmt->otherwise.count)
            visit_compound(f, c, stmt);
        const struct ir_expr *value = stmt->kind == IR_ASSIGN && !ir_in_memory(stmt->var)
                                          ? expanded(&c, stmt->operands.at[0])
                                          : NULL;
        struct bitset changed = changing_in(stmt->kind == IR_LABEL ? block : ir_just(&stmt));
        values_forget(&c.values, &changed);
        if (value && is_linear(f, &c, value))
            values_set(&c.values, stmt->var, value);
        c.is_certain &= !may_skip_rest(stmt);
    }
}

struct tracer {
    struct finder *finder;
    bool has_changed;
};

static void trace(struct ir_stmt *stmt, void *data)
{
    struct tracer *t = data;
    struct bitset sources = {0};
    if (stmt->kind != IR_ASSIGN || stmt->var->type.kind != IR_PTR)
        return;
    add_sources(t->finder, &sources, stmt->operands.at[0]);
    t->has_changed |= bitset_merge(&t->finder->sources[stmt->var->id], &sources);
}

struct scalars {
    struct ir_script *script;
    struct bitset done;
};

/* The host's value counts only if the scalar exists and is not on the device yet.  */
static const struct ir_expr *require_scalar(const struct ir_expr *expr, void *data)
{
    struct scalars *s = data;
    if (expr->op != IR_LOAD || bitset_has(&s->done, argument_of(expr->operands[0])))
        return expr;
    bitset_add(&s->done, argument_of(expr->operands[0]));
    script_touch(s->script, ir_u64(1), expr->operands[0], ACCRT_EXTENT_SCALAR, expr->type.size);
    return expr;
}

void find_extents(struct ir_region *region)
{
    const struct ir_function *kernel = region->kernel;
    if (!bitset_count(&region->unsized))
        return;
    struct finder f = {region, .sources = ARENA_ARRAY(struct bitset, kernel->vars.count)};
    for (struct tracer t = {&f, true}; t.has_changed;) {
        t.has_changed = false;
        ir_visit(kernel->body, trace, &t);
    }
    visit_block(&f, (struct context){.condition = ir_u64(1), .is_certain = true}, kernel->body);
    struct scalars scalars = {.script = script_open(ACCRT_SLOT_ARGUMENTS + region->argument_count)};
    for (const struct touch *t = f.touches.at; t < f.touches.at + f.touches.count; t++) {
        size_t argument = argument_of(ir_address_root(t->address));
        if (bitset_has(&f.opaque, argument))
            continue;
        ir_rewrite(t->condition, require_scalar, &scalars);
        ir_rewrite(t->address, require_scalar, &scalars);
        script_touch(scalars.script, t->condition, t->address,
                     argument * ACCRT_EXTENT_KINDS +
                         (t->is_certain ? ACCRT_EXTENT_CERTAIN : ACCRT_EXTENT_DOUBTFUL),
                     t->size);
        region->extents = scalars.script;
    }
}
