/* Scalars that have no clause to say that they are reduced, or shared.  The questions are put to a
   probe: a copy of the kernel in which the scalars are registers, and the routines that get them
   are inlined.  The answers go to the kernel as the clauses would.

       parallel loop                parallel loop copy(s) reduction(+:s)
           add (&s, a[i]);              add (&s, a[i]);  */

#include <assert.h>

#include "analysis/carried.h"
#include "analysis/passes.h"
#include "analysis/recurrences.h"
#include "analysis/writes.h"
#include "kernel/build.h"
#include "kernel/walk.h"
#include "scalar/effects.h"
#include "scalar/liveness.h"
#include "scalar/optimise.h"

struct study {
    struct ir_region *region;
    struct ir_function *probe; /* whose variables have the kernel's ids */
    struct bitset scalars;     /* those in question */
    struct bitset counters;    /* of plain loops */
    struct bitset atomic;
    struct ir_block loops, probe_loops; /* the independent loops of each */
};

static void hold(struct ir_function *function, struct ir_var *var)
{
    struct ir_stmt *whole = region_stmt(function);
    emit_store((struct ir_cursor){function, &whole->body, 0}, ir_scalar(IR_U8),
               ir_convert(ir_scalar(IR_PTR), ir_u64(0)), ir_is_nonzero(ir_read(var)), 0);
    whole->body.at[whole->body.count - 1]->only_holds = true;
}

static void release(struct ir_block *out, struct ir_stmt *stmt, void *data)
{
    (void)data;
    if (!stmt->only_holds)
        LIST_PUSH(*out, stmt);
}

void hold_results(struct ir_function *kernel)
{
    struct effects effects = effects_of(kernel->body);
    for (size_t i = 0; i < kernel->vars.count; i++) {
        struct ir_var *var = kernel->vars.at[i];
        if (!var->result)
            continue;
        var->result->is_read = bitset_has(&effects.read, i);
        hold(kernel, var);
    }
}

static bool may_change_in(const struct effects *effects, const struct ir_var *var)
{
    return bitset_has(&effects->assigned, var->id) || bitset_has(&effects->addressed, var->id);
}

static bool is_outside(const struct ir_var *var, const struct ir_loop *loop)
{
    return var->name && !var->is_temporary && var->type.kind != IR_BLOB &&
           !ir_loop_within(var->scope, loop) && !reduction_around(loop, var);
}

static struct ir_block independent_loops(const struct ir_function *function)
{
    struct ir_block all = ir_all_loops(function->body), loops = {0};
    for (size_t i = 0; i < all.count; i++)
        if (all.at[i]->loop->is_independent)
            LIST_PUSH(loops, all.at[i]);
    return loops;
}

/* In a kernels region, parallelise looks at the registers.  */
static struct bitset scalars_in_question(const struct study *s)
{
    const struct ir_function *kernel = s->region->kernel;
    struct bitset scalars = {0};
    for (size_t i = 0; i < s->loops.count; i++) {
        struct effects effects = effects_of(s->loops.at[i]->body);
        struct bitset inputs = liveness_of(kernel, s->loops.at[i]->body);
        for (size_t id = 0; id < kernel->vars.count; id++) {
            const struct ir_var *var = kernel->vars.at[id];
            if (bitset_has(&inputs, id) && may_change_in(&effects, var) &&
                is_outside(var, s->loops.at[i]->loop) && (var->home || !s->region->is_kernels))
                bitset_add(&scalars, id);
        }
    }
    for (size_t id = 0; id < kernel->vars.count; id++)
        if (kernel->vars.at[id]->result)
            bitset_add(&scalars, id);
    return scalars;
}

static void note_counters(struct ir_stmt *stmt, void *counters)
{
    for (size_t i = 0; stmt->kind == IR_REPEAT && i < stmt->body.count; i++) {
        const struct ir_stmt *step = stmt->body.at[i];
        if (step->kind == IR_ASSIGN && ir_is_integer(step->var->type) &&
            ir_reads(step->operands.at[0], step->var) &&
            !ir_contains(step->operands.at[0], IR_LOAD))
            bitset_add(counters, step->var->id);
    }
}

static void make_probe(struct study *s)
{
    struct ir_function *probe = s->probe = ir_clone(s->region->kernel);
    for (size_t i = 0; i < probe->vars.count; i++) {
        struct ir_var *var = probe->vars.at[i];
        if (bitset_has(&s->scalars, i) && var->home && !probe->level)
            hold(probe, var);
        var->home = NULL;
    }
    inline_calls_with(probe, &s->scalars, true);
    respell_updates(probe, &s->scalars);
    ir_visit(probe->body, note_counters, &s->counters);
    s->probe_loops = independent_loops(probe);
    assert(s->probe_loops.count == s->loops.count);
}

static struct ir_var *in_probe(const struct study *s, const struct ir_var *var)
{
    return s->probe->vars.at[var->id];
}

/* Gives the loop number INDEX a reduction of VAR, if that is what it does with it.  */
static void add_reduction(const struct study *s, size_t index, struct ir_var *var)
{
    struct ir_stmt *stmt = s->loops.at[index], *twin = s->probe_loops.at[index];
    struct effects own = effects_of(stmt->body), effects = effects_of(twin->body);
    struct ir_reduction reduction;
    if (!is_outside(var, stmt->loop) || !may_change_in(&own, var) ||
        !bitset_has(&effects.assigned, var->id) ||
        !find_reduction(twin->loop, twin->body, in_probe(s, var), &reduction))
        return;
    reduction.needs_order = false;
    LIST_PUSH(twin->loop->reductions, reduction);
    reduction.target = var;
    LIST_PUSH(stmt->loop->reductions, reduction);
}

/* What the code of a region that every gang runs does with a scalar.  */
struct usage {
    struct ir_var *var;
    bool has_one_gang;
    bool is_reduced;
    enum reduction_op op;
    bool needs_own_copy; /* in each gang */
};

static void note_reduction(struct usage *u, enum reduction_op op)
{
    u->needs_own_copy |= u->is_reduced && u->op != op && !u->has_one_gang;
    u->is_reduced = true;
    u->op = op;
}

static void survey_usage(struct usage *u, struct ir_block block, bool is_repeated)
{
    for (size_t i = 0; i < block.count; i++) {
        struct ir_stmt *stmt = block.at[i];
        struct effects effects = effects_of(ir_just(&stmt)), operands = effects_of_operands(stmt);
        bool is_loop = stmt->kind == IR_LOOP || stmt->kind == IR_REPEAT;
        bool is_divided = stmt->loop && stmt->loop->is_independent;
        struct ir_reduction found;
        if (!effects_mention(&effects, u->var))
            continue;
        if (is_divided && reduction_of(stmt->loop, u->var)) {
            note_reduction(u, reduction_of(stmt->loop, u->var)->op);
        } else if (is_loop && u->has_one_gang && bitset_has(&effects.assigned, u->var->id) &&
                   find_reduction(stmt->loop, stmt->body, u->var, &found)) {
            note_reduction(u, found.op);
        } else if (is_divided || (is_loop && u->has_one_gang)) {
            u->needs_own_copy |= may_change_in(&effects, u->var) || !u->has_one_gang;
        } else {
            /* Gangs may all give it a first value, but none sees the result.  */
            u->needs_own_copy |=
                !u->has_one_gang && (effects_mention(&operands, u->var) ||
                                     (stmt->var == u->var && (u->is_reduced || is_repeated)));
            survey_usage(u, stmt->body, is_repeated || is_loop);
            survey_usage(u, stmt->otherwise, is_repeated);
        }
    }
}

static void note_gang_call(struct ir_stmt *stmt, void *found)
{
    *(bool *)found |= stmt->callee && stmt->callee->wants_gangs;
}

bool asks_for_gangs(const struct ir_region *region)
{
    bool found = region->has_num_gangs;
    ir_visit(region->kernel->body, note_gang_call, &found);
    return found;
}

/* Where the code runs in order, whatever it does with a shared scalar is right.  */
static bool runs_as_one_gang(const struct study *s)
{
    return s->region->has_one_gang || (!s->loops.count && !asks_for_gangs(s->region));
}

static struct usage usage_of(const struct study *s, const struct ir_var *var)
{
    struct usage usage = {.var = in_probe(s, var), .has_one_gang = runs_as_one_gang(s)};
    survey_usage(&usage, region_stmt(s->probe)->body, false);
    return usage;
}

static bool is_assigned_in_loop(struct ir_block block, const struct ir_var *var)
{
    struct ir_block loops = ir_outer_loops(block);
    for (size_t i = 0; i < loops.count; i++) {
        struct effects effects = effects_of(loops.at[i]->body);
        if (bitset_has(&effects.assigned, var->id))
            return true;
    }
    return false;
}

struct lending {
    const struct ir_var *var;
    size_t mentions, loans;
};

static const struct ir_expr *count_mention(const struct ir_expr *expr, void *data)
{
    struct lending *l = data;
    l->mentions += expr->var == l->var;
    return expr;
}

static void count_loans(struct ir_stmt *stmt, void *data)
{
    struct lending *l = data;
    l->mentions += stmt->var == l->var;
    ir_rewrite_operands(stmt, count_mention, l);
    for (size_t i = 0; stmt->callee && !stmt->callee->body.count && i < stmt->operands.count; i++)
        l->loans += stmt->operands.at[i]->op == IR_ADDRESS && stmt->operands.at[i]->var == l->var &&
                    !bitset_has(&stmt->read_only, i);
}

/* What a routine of another file does cannot be seen.  But if the region only lends it VAR, in one
   place, and the host reads that next, then an atomic update is the one use that makes sense.  */
static bool is_only_lent(const struct study *s, const struct ir_var *var)
{
    struct lending lending = {.var = in_probe(s, var)};
    ir_visit(region_stmt(s->probe)->body, count_loans, &lending);
    return var->result->use == IR_READ_NEXT && lending.mentions == 1 && lending.loans == 1;
}

/* A counter that the gangs or the iterations reset is their own.  */
static bool should_share(const struct study *s, const struct ir_var *var)
{
    struct ir_block body = region_stmt(s->probe)->body;
    struct effects effects = effects_of(body);
    if (bitset_has(&s->atomic, var->id))
        return runs_as_one_gang(s) ? !is_assigned_in_loop(body, var)
                                   : !bitset_has(&effects.assigned, var->id);
    if (is_only_lent(s, var))
        return true;
    struct usage usage = usage_of(s, var);
    return var->result->use != IR_UNUSED && usage.is_reduced && !usage.needs_own_copy;
}

static void drop_first_value(struct ir_block *out, struct ir_stmt *stmt, void *var)
{
    if (stmt->var != var)
        LIST_PUSH(*out, stmt);
}

static void share(struct ir_function *kernel, struct ir_var *var)
{
    struct ir_stmt *whole = region_stmt(kernel);
    struct ir_block body = whole->body;
    whole->body = (struct ir_block){0};
    ir_expand(&kernel->body, drop_first_value, var);
    whole->body = body;
    var->home = ir_slot(IR_PTR, ACCRT_SLOT_ARGUMENTS + var->result->argument);
    var->result->is_shared = true;
}

/* An auto loop must know of a reduction into a mapped scalar, to be divided.  The order matters
   to the extremes of reals.  */
static void declare_in_auto_loop(const struct study *s, struct ir_var *var)
{
    struct ir_block loops = ir_outer_loops(region_stmt(s->region->kernel)->body);
    struct ir_reduction found;
    for (size_t i = 0; i < loops.count; i++) {
        struct ir_stmt *stmt = loops.at[i];
        struct effects effects = effects_of(stmt->body);
        if (stmt->loop->is_auto && bitset_has(&effects.assigned, var->id) &&
            !reduction_of(stmt->loop, var) && find_reduction(stmt->loop, stmt->body, var, &found) &&
            loops.count == 1 && !found.needs_order)
            LIST_PUSH(stmt->loop->reductions, found);
    }
}

/* The clause, if any, whose result in VAR nothing in the region reads.  */
static const struct ir_reduction *unread_reduction(const struct study *s, const struct ir_var *var)
{
    struct ir_block loops = ir_all_loops(s->probe->body);
    liveness_of(s->probe, s->probe->body);
    for (size_t i = 0; i < loops.count; i++) {
        const struct ir_reduction *reduction = reduction_of(loops.at[i]->loop, in_probe(s, var));
        if (reduction && !reduction->is_implicit && !bitset_has(&loops.at[i]->live_after, var->id))
            return reduction;
    }
    return NULL;
}

/* Whether the value that the region leaves in VAR looks meant for the host.  A temporary or a
   counter is read in the region, and the host must show that it wants one of those.  */
static bool is_missed(const struct study *s, const struct ir_var *var)
{
    struct ir_block body = region_stmt(s->probe)->body;
    struct effects effects = effects_of(body);
    struct bitset inputs = liveness_of(s->probe, body);
    if (!bitset_has(&effects.assigned, var->id) && !bitset_has(&s->atomic, var->id))
        return false;
    /* By now, a value may have taken the place of its variable.  */
    if (!(var->result->is_read || bitset_has(&effects.read, var->id)) ||
        (bitset_has(&inputs, var->id) && s->region->is_serial))
        return var->result->use != IR_UNUSED;
    return var->result->use == IR_READ_NEXT &&
           (bitset_has(&inputs, var->id) || !bitset_has(&s->counters, var->id));
}

static void report_private(const struct study *s, struct ir_var *var)
{
    const struct ir_reduction *lost = unread_reduction(s, var);
    acc_location where = first_assignment(region_stmt(s->probe)->body, in_probe(s, var));
    if (lost && var->result->use != IR_UNUSED)
        report(REPORT_ERROR, lost->location,
               "the result of this reduction cannot leave the region, which also uses '%s' in "
               "another way; split the region, or name '%s' in a 'copy' or 'firstprivate' clause",
               var->name, var->name);
    else if (is_missed(s, var))
        report(REPORT_WARNING, where ? where : s->region->kernel->location,
               "'%s' is firstprivate, so the host will not see this value; add a 'reduction' or "
               "'copy' clause, or 'firstprivate(%s)' if that is meant",
               var->name, var->name);
}

static void settle_result(const struct study *s, struct ir_var *var)
{
    bool is_shared = should_share(s, var);
    report(REPORT_OPTIMIZED, s->region->kernel->location, "implicit %s(%s)",
           is_shared ? "copy" : "firstprivate", var->name);
    if (!is_shared) {
        report_private(s, var);
        return;
    }
    declare_in_auto_loop(s, var);
    share(s->region->kernel, var);
}

bool is_outermost_independent(const struct ir_loop *loop)
{
    for (const struct ir_loop *outer = loop->parent; outer; outer = outer->parent)
        if (outer->is_independent)
            return false;
    return true;
}

/* Whether gangs may each take a part of LOOP, whose results they then cannot join.  */
static bool may_have_gangs(const struct ir_region *region, const struct ir_loop *loop)
{
    return is_outermost_independent(loop) && !region->has_one_gang && !region->is_kernels &&
           !ir_is_within_team(loop) &&
           (loop->requested_levels ? loop->requested_levels & ACCRT_GANG : !region->kernel->level);
}

/* Whether the region reads what each gang has reduced into its own VAR in the loop number INDEX.  */
static bool reads_partial_result(const struct study *s, size_t index, const struct ir_var *var)
{
    const struct ir_loop *loop = s->loops.at[index]->loop;
    const struct ir_reduction *reduction = reduction_of(loop, var);
    return reduction && reduction->is_implicit && !var->home && may_have_gangs(s->region, loop) &&
           bitset_has(&s->probe_loops.at[index]->live_after, var->id) &&
           usage_of(s, var).needs_own_copy;
}

/* Gangs may join their parts themselves, by an atomic operation outside the loops that they share.  */
static bool may_join_parts(struct ir_block block)
{
    for (size_t i = 0; i < block.count; i++) {
        struct ir_stmt *stmt = block.at[i];
        if (stmt->loop && stmt->loop->is_independent)
            continue;
        if ((stmt->kind == IR_CALL && effects_of(ir_just(&stmt)).has_atomics) ||
            may_join_parts(stmt->body) || may_join_parts(stmt->otherwise))
            return true;
    }
    return false;
}

/* Gangs cannot wait for each other's parts.  */
static void keep_result_whole(const struct study *s, const struct ir_var *var)
{
    struct ir_region *region = s->region;
    if (region->kernel->level || may_join_parts(region->kernel->body) || asks_for_gangs(region))
        return;
    for (size_t i = 0; i < s->loops.count; i++) {
        if (!reads_partial_result(s, i, var))
            continue;
        region->has_one_gang = region->needs_one_gang = true;
        report(REPORT_MISSED, s->loops.at[i]->loop->location,
               "the region runs as one gang, because it reads the result in '%s'", var->name);
    }
}

static bool warn_if_carried(const struct study *s, size_t index, struct ir_var *var)
{
    struct ir_stmt *stmt = s->loops.at[index], *twin = s->probe_loops.at[index];
    struct effects effects = effects_of(twin->body);
    if (reads_partial_result(s, index, var))
        report(var->is_implicit_copy && !may_join_parts(s->region->kernel->body) ? REPORT_ERROR
                                                                                 : REPORT_WARNING,
               stmt->loop->location,
               "each gang reduces only its own iterations into '%s', and the region goes on to "
               "read that; split the region, or add 'seq'",
               var->name);
    else if (is_outside(var, stmt->loop) && bitset_has(&effects.assigned, var->id) &&
             !bitset_has(&s->atomic, var->id) && carries_value(twin, in_probe(s, var)))
        report_carried(stmt, var, first_assignment(twin->body, in_probe(s, var)));
    else
        return false;
    return true;
}

static void settle(const struct study *s, struct ir_var *var)
{
    for (size_t i = 0; i < s->loops.count; i++)
        add_reduction(s, i, var);
    liveness_of(s->probe, s->probe->body);
    keep_result_whole(s, var);
    if (var->result)
        settle_result(s, var);
    liveness_of(s->probe, s->probe->body);
    for (size_t i = 0; i < s->loops.count; i++)
        if (warn_if_carried(s, i, var)) {
            var->is_settled = true;
            /* Each of OpenMP's loops must learn of its own.  */
            if (!s->loops.at[i]->loop->origin)
                return;
        }
}

void find_implicit_clauses(struct ir_region *region)
{
    struct ir_function *kernel = region->kernel;
    struct study s = {.region = region, .loops = independent_loops(kernel)};
    ir_link_loops(kernel->body, NULL);
    s.scalars = scalars_in_question(&s);
    for (size_t i = 0; !region->is_kernels && i < kernel->vars.count; i++)
        kernel->vars.at[i]->is_settled =
            !kernel->vars.at[i]->is_temporary && !kernel->vars.at[i]->is_object;
    if (!bitset_intersects(&s.scalars, &s.scalars))
        return;
    s.atomic = atomic_targets_of(kernel, kernel->body).known;
    make_probe(&s);
    ir_expand(&s.probe->body, release, NULL);
    ir_expand(&kernel->body, release, NULL);
    for (size_t i = 0; i < kernel->vars.count; i++)
        if (bitset_has(&s.scalars, i))
            settle(&s, kernel->vars.at[i]);
    simplify(kernel);
}
