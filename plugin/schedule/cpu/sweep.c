#include "schedule/cpu/sweep.h"

#include "kernel/build.h"
#include "kernel/walk.h"
#include "launch/script.h"
#include "scalar/affine.h"
#include "scalar/definitions.h"
#include "scalar/effects.h"
#include "scalar/values.h"

enum { MOST_STREAMS = 64, MOST_KEPT = 400 };

/* An index of a loop around the statement at hand.  STEP and LAST are the script's.  */
struct open_index {
    struct ir_var *var;
    struct polynomial lower;
    const struct ir_expr *step, *last; /* the position of its last iteration */
    bool is_row;
    size_t end; /* the number of the first statement after its loop */
};

/* Accesses that differ by constants.  In the first row, they use the bytes from BASE + LOW + LEAST
   up to BASE + HIGH + END.  */
struct stream {
    const struct ir_expr *base, *low, *high, *stride;
    int64_t least, end;
    enum accrt_sweep_use use;
};

struct kept {
    const struct ir_expr *value, *variable;
};

struct describer {
    struct ir_script *script;
    const struct definitions *definitions;
    bool has_gangs;
    bool may_repeat;           /* a jump may lead back to the statement at hand */
    struct ir_loop *gang_loop; /* once it is found */
    const struct ir_expr *rows;
    atom_list atoms;
    struct bitset indices;
    LIST(struct open_index) open;
    LIST(struct kept) kept;
    const struct ir_expr **shared; /* by id, the variables of a check */
    LIST(struct stream) streams;
    size_t number;         /* of the statement at hand */
    size_t doubtful_until; /* those before this one may be skipped */
    size_t fallback,
        fallback_end; /* the statements that run only if the script does not get so far */
    bool has_failed;
};

static const struct ir_expr *from_home(const struct ir_expr *expr, void *data)
{
    (void)data;
    if (!expr->var || !expr->var->home)
        return expr;
    return expr->op == IR_READ ? ir_load(expr->type, expr->var->home, 0) : expr->var->home;
}

/* VALUE, which the script computes once.  It loads only what the launch is sure to.  */
static const struct ir_expr *keep(struct describer *d, const struct ir_expr *value, bool is_certain)
{
    if (value->op == IR_CONSTANT || value->op == IR_SLOT)
        return value;
    for (size_t i = 0; i < d->kept.count; i++)
        if (ir_equal(d->kept.at[i].value, value))
            return d->kept.at[i].variable;
    d->has_failed |= d->kept.count == MOST_KEPT || !script_computes_with_loads(value) ||
                     (!is_certain && reads_memory(value));
    if (d->has_failed)
        return ir_i64(0);
    LIST_PUSH(d->kept, ((struct kept){value, script_keep(d->script, value)}));
    return d->kept.at[d->kept.count - 1].variable;
}

struct context {
    struct describer *describer;
    bool is_certain;
};

static struct polynomial atom_for(const struct affine *affine, const struct ir_expr *expr,
                                  enum affine_obstacle obstacle)
{
    (void)obstacle;
    const struct context *context = affine->data;
    struct describer *d = context->describer;
    if (expr->op != IR_READ || !bitset_has(&d->indices, expr->var->id))
        expr = keep(d, expr, context->is_certain);
    return polynomial_atom(affine_atom(affine->atoms, expr));
}

/* EXPR as a polynomial in the open indices and the script's variables.  */
static struct polynomial polynomial_of(struct describer *d, const struct values *values,
                                       const struct ir_expr *expr, bool is_certain)
{
    expr = values_insert(values, expr);
    d->has_failed |= !values_are_fixed(values, expr);
    if (d->has_failed)
        return polynomial_constant(0);
    return affine_value(&(struct affine){&d->atoms, atom_for, &(struct context){d, is_certain}},
                        ir_rewrite(expr, from_home, NULL));
}

/* VALUE must not depend on an index.  */
static const struct ir_expr *fixed(struct describer *d, struct polynomial value)
{
    d->has_failed |= value.is_too_large;
    return d->has_failed ? ir_i64(0) : keep(d, affine_expr(d->atoms, value), true);
}

static void add_stream(struct describer *d, struct stream new)
{
    for (struct stream *old = d->streams.at; old < d->streams.at + d->streams.count; old++) {
        if (old->use != new.use || !ir_equal(old->base, new.base) || !ir_equal(old->low, new.low) ||
            !ir_equal(old->high, new.high) || !ir_equal(old->stride, new.stride))
            continue;
        /* Constant subscripts of a slower dimension are as good as other arrays.  */
        enum { NEAR_BYTES = 256 };
        if (new.least > old->end + NEAR_BYTES || old->least > new.end + NEAR_BYTES)
            continue;
        old->least = new.least < old->least ? new.least : old->least;
        old->end = new.end > old->end ? new.end : old->end;
        return;
    }
    d->has_failed |= d->streams.count == MOST_STREAMS;
    LIST_PUSH(d->streams, new);
}

static bool is_in_gang_loop(const struct describer *d)
{
    for (size_t i = 0; i < d->open.count; i++)
        if (d->open.at[i].is_row)
            return true;
    return false;
}

static void add_access(struct describer *d, const struct values *values,
                       const struct ir_expr *address, size_t size, enum accrt_sweep_use use,
                       bool is_certain)
{
    const struct ir_expr *root = ir_address_root(values_substitute(values, address));
    if ((root->op == IR_ADDRESS && !root->var->home) || root->op == IR_SPECIAL)
        return;
    d->has_failed |=
        size == IR_FLEXIBLE || (use == ACCRT_SWEEP_WRITES && d->has_gangs && !is_in_gang_loop(d));
    struct polynomial rest = polynomial_of(d, values, address, is_certain);
    struct stream stream = {.low = ir_i64(0), .high = ir_i64(0), .stride = ir_i64(0), .use = use};
    for (size_t i = d->open.count; i-- > 0 && !d->has_failed;) {
        const struct open_index *index = &d->open.at[i];
        struct polynomial factor = affine_take_step(&d->atoms, &rest, index->var);
        if (!factor.count)
            continue;
        rest = polynomial_add(rest, 1, polynomial_multiply(factor, index->lower));
        const struct ir_expr *step = keep(d, ir_multiply(fixed(d, factor), index->step), true);
        if (index->is_row) {
            stream.stride = step;
            continue;
        }
        const struct ir_expr *extent = keep(d, ir_multiply(step, index->last), true);
        stream.low = keep(d, ir_add(stream.low, ir_min(extent, ir_i64(0))), true);
        stream.high = keep(d, ir_add(stream.high, ir_max(extent, ir_i64(0))), true);
    }
    stream.least = polynomial_constant_part(rest);
    stream.end = stream.least + (int64_t)size;
    stream.base = fixed(d, polynomial_add(rest, -1, polynomial_constant(stream.least)));
    add_stream(d, stream);
}

/* A rounded result would depend on how the rows are divided.  */
static bool is_exact(const struct ir_reduction *reduction)
{
    return ir_is_integer(reduction->type) ||
           (reduction->op != REDUCE_ADD && reduction->op != REDUCE_MULTIPLY);
}

static void add_reduction(struct describer *d, const struct values *values,
                          const struct ir_reduction *reduction)
{
    bool is_deferred = reduction->delivery == IR_DELIVER_DEFERRED;
    if (reduction->target && !reduction->target->home)
        return;
    d->has_failed |= reduction->delivery == IR_DELIVER_ATOMIC ||
                     (is_deferred && !is_exact(reduction)) ||
                     (!reduction->target && !ir_is_integer_equal(reduction->length, 1));
    add_access(d, values, reduction->target ? reduction->target->home : reduction->destination,
               reduction->stride > reduction->type.size ? reduction->stride : reduction->type.size,
               is_deferred ? ACCRT_SWEEP_DELIVERS : ACCRT_SWEEP_WRITES, false);
}

static void open_loop(struct describer *d, const struct values *values, const struct ir_stmt *stmt,
                      bool is_certain)
{
    struct ir_loop *loop = stmt->loop;
    if (ir_divides_among_gangs(loop)) {
        d->has_failed |= d->gang_loop || d->open.count || d->may_repeat || loop->chunk ||
                         loop->keeps_order || loop->gang_dimension > 1 || !loop->dimensions.count;
        d->gang_loop = loop;
    }
    for (size_t i = 0; i < loop->reductions.count; i++)
        add_reduction(d, values, &loop->reductions.at[i]);
    d->has_failed |= loop->tiling != NULL;
    for (size_t i = 0; i < loop->dimensions.count && !d->has_failed; i++) {
        const struct ir_dimension *dimension = &loop->dimensions.at[i];
        const struct ir_expr *step =
            ir_convert(ir_integer(dimension->step->type.size, true), dimension->step);
        const struct ir_expr *count =
            fixed(d, polynomial_of(d, values, dimension->count, is_certain));
        struct open_index index = {dimension->index,
                                   polynomial_of(d, values, dimension->lower, is_certain),
                                   fixed(d, polynomial_of(d, values, step, is_certain)),
                                   keep(d, ir_subtract(count, ir_i64(1)), true),
                                   loop == d->gang_loop && i == 0,
                                   d->number + 1 + ir_statement_count(stmt->body)};
        d->has_failed |= index.var->type.size < 4 || ir_is_real(index.var->type);
        if (d->has_failed)
            return;
        script_require(d->script, ir_less(ir_i64(0), count));
        d->rows = index.is_row ? count : d->rows;
        bitset_add(&d->indices, index.var->id);
        LIST_PUSH(d->open, index);
    }
}

static void doubt_until(struct describer *d, size_t end)
{
    d->doubtful_until = end > d->doubtful_until ? end : d->doubtful_until;
}

static const struct ir_expr *note_selection(const struct ir_expr *expr, void *found)
{
    *(bool *)found |= expr->op == IR_SELECT &&
                      (reads_memory(expr->operands[1]) || reads_memory(expr->operands[2]));
    return expr;
}

struct check {
    struct describer *describer;
    const struct values *values;
};

/* The values in a check are shared so often that they cannot all be inserted.  */
static const struct ir_expr *keep_shared(const struct ir_expr *expr, void *data)
{
    const struct check *check = data;
    struct describer *d = check->describer;
    if (expr->op != IR_READ || expr->var->home || d->has_failed)
        return from_home(expr, NULL);
    const struct ir_expr **known = &d->shared[expr->var->id];
    const struct ir_expr *value = definitions_sole_value(d->definitions, expr->var);
    d->has_failed |= !value || may_change(check->values->accesses, value);
    if (!*known && !d->has_failed)
        *known = keep(d, ir_rewrite(value, keep_shared, data), true);
    return d->has_failed ? expr : *known;
}

/* Describes only the first arm of the branch STMT.  */
static void require_check(struct describer *d, const struct values *values,
                          const struct ir_stmt *stmt)
{
    const struct ir_expr *holds =
        ir_rewrite(stmt->operands.at[0], keep_shared, &(struct check){d, values});
    holds = keep(d, holds, true);
    script_require(d->script, holds);
    d->fallback = d->number + 1 + ir_statement_count(stmt->body);
    d->fallback_end = d->fallback + ir_statement_count(stmt->otherwise);
}

static void describe_stmt(struct ir_stmt *stmt, const struct values *values, void *data)
{
    struct describer *d = data;
    if (d->has_failed || (d->number >= d->fallback && d->number < d->fallback_end)) {
        d->number++;
        return;
    }
    while (d->open.count && d->open.at[d->open.count - 1].end <= d->number)
        bitset_remove(&d->indices, d->open.at[--d->open.count].var->id);
    bool is_certain = d->number >= d->doubtful_until, selects = false;
    ir_rewrite_operands(stmt, note_selection, &selects);
    access_list accesses = accesses_of_stmt(stmt);
    for (const struct access *a = accesses.at; a < accesses.at + accesses.count; a++) {
        d->has_failed |= !a->address || a->flags & IR_VOLATILE;
        if (!d->has_failed)
            add_access(d, values, a->address, a->type.size,
                       a->is_write ? ACCRT_SWEEP_WRITES : ACCRT_SWEEP_READS,
                       is_certain && !selects);
    }
    if (stmt->loop)
        open_loop(d, values, stmt, is_certain);
    else if (stmt->otherwise.count && stmt->otherwise.at[0]->is_spare && is_certain &&
             !d->open.count && !d->fallback)
        require_check(d, values, stmt);
    else if (stmt->kind == IR_GOTO || stmt->kind == IR_RETURN)
        doubt_until(d, d->open.count ? d->open.at[d->open.count - 1].end : SIZE_MAX);
    else
        doubt_until(d, d->number + ir_statement_count(ir_just(&stmt)));
    d->may_repeat |= stmt->kind == IR_LABEL || stmt->kind == IR_REPEAT || stmt->kind == IR_FOR;
    d->number++;
}

void describe_sweep(struct lowering *lowering)
{
    struct ir_region *launch = lowering->launch;
    struct ir_function *kernel = lowering->function;
    if (!launch || launch->has_num_gangs || launch->has_one_gang ||
        lowering->plan->levels & ~(ACCRT_GANG | ACCRT_ONE_GANG | ACCRT_EVEN_WORK))
        return;
    struct describer d = {.script = script_open(ACCRT_SLOT_ARGUMENTS + launch->argument_count),
                          .definitions = definitions_of(kernel),
                          .shared = ARENA_ARRAY(const struct ir_expr *, kernel->vars.count),
                          .has_gangs = lowering->plan->levels & ACCRT_GANG,
                          .rows = ir_i64(1)};
    ir_count_jumps(kernel->body);
    values_visit(&(struct values){.accesses = accesses_of(kernel->body)}, kernel->body,
                 describe_stmt, &d);
    if (d.has_failed || d.has_gangs != (d.gang_loop != NULL))
        return;
    script_rows(d.script, d.rows);
    for (const struct stream *s = d.streams.at; s < d.streams.at + d.streams.count; s++)
        script_sweep(d.script, ir_add(ir_add(s->base, s->low), ir_i64(s->least)),
                     ir_add(ir_add(s->base, s->high), ir_i64(s->end)), s->stride, s->use);
    launch->sweep = d.script;
    if (d.gang_loop)
        d.gang_loop->has_window = true;
}
