/* Code for one gang gathers until a nest or the host's next decision ends it.  A branch on
   what only the device knows costs no round trip if its arms are just launches: they are all
   queued, and each tests a flag.

       s = 0;                            launch one gang: s = 0;
       for (t < n) {                     host: for (t < n) {
           independent for (i) ...;          launch many gangs: for (i) ...;
           s += a[0];                        launch one gang: s += a[0];
       }                                 }  */

#include "analysis/passes.h"
#include "kernel/build.h"
#include "kernel/walk.h"
#include "launch/launch.h"
#include "launch/outline.h"
#include "scalar/aliases.h"
#include "scalar/liveness.h"

/* Serial code, which runs if FLAG is null or holds.  */
struct run {
    struct ir_block code;
    struct ir_var *flag;
};

struct splitter {
    struct outline *outline;
    struct ir_block *out;
    LIST(struct run) pending;
    struct ir_var *flag;
    bool is_repeated;
};

static void split_block(struct splitter *s, struct ir_block block);

static struct ir_cursor cursor_in(const struct splitter *s, struct ir_block *block)
{
    return (struct ir_cursor){s->outline->function, block, s->outline->function->location};
}

static void queue(struct splitter *s, struct ir_block code, struct ir_var *flag)
{
    if (code.count)
        LIST_PUSH(s->pending, ((struct run){code, flag}));
}

/* The pending runs from FIRST on become a launch.  */
static void launch_from(struct splitter *s, size_t first, struct ir_stmt *nest)
{
    struct ir_stmt *stmt = emit(cursor_in(s, s->out), IR_LAUNCH);
    struct ir_cursor whole = cursor_in(s, &stmt->body), at = whole;
    for (size_t i = first; i < s->pending.count; i++) {
        const struct run *run = &s->pending.at[i];
        if (i == first || run->flag != run[-1].flag)
            at = run->flag ? emit_if(whole, ir_read(run->flag)) : whole;
        emit_block(at, run->code);
    }
    s->pending.count = first;
    LIST_PUSH(s->outline->launches, ((struct launch){stmt, nest, s->is_repeated}));
}

static void flush(struct splitter *s)
{
    if (s->pending.count)
        launch_from(s, 0, NULL);
}

/* Whether every gang of NEST, which is or lies in WHOLE, can compute RUN for itself.  */
static bool may_repeat(const struct splitter *s, const struct run *run, const struct ir_stmt *whole,
                       const struct ir_stmt *nest, access_list accesses)
{
    struct effects effects = effects_of(run->code);
    access_list own = accesses_of(run->code);
    for (size_t i = 0; i < own.count; i++)
        if (own.at[i].is_write || may_overwrite(accesses, &own.at[i]))
            return false;
    for (size_t i = 0; i < nest->loop->reductions.count; i++) {
        const struct ir_var *target = nest->loop->reductions.at[i].target;
        if (target && bitset_has(&effects.assigned, target->id))
            return false;
    }
    return run->flag == s->flag && !effects.has_loops && !effects.writes &&
           !(s->flag && bitset_has(&effects.assigned, s->flag->id)) &&
           !bitset_intersects(&effects.assigned, &whole->live_after);
}

/* The gangs must be those of the outermost loop, for the code between it and the next.  */
static void raise_gangs(struct ir_stmt *nest)
{
    struct ir_block loops = ir_all_loops(nest->body);
    for (size_t i = 0; i < loops.count; i++) {
        struct ir_loop *inner = loops.at[i]->loop;
        if (inner->is_independent && inner->requested_levels & ACCRT_GANG &&
            nest->loop->gang_dimension < 2) {
            inner->requested_levels &= ~ACCRT_GANG;
            nest->loop->requested_levels |= ACCRT_GANG;
        }
    }
}

static void split_nest(struct splitter *s, struct ir_stmt *whole, struct ir_stmt *nest)
{
    struct ir_block before = {0}, after = {0}, code = {0};
    share_last_values(cursor_in(s, &before), nest, cursor_in(s, &after));
    raise_gangs(nest);
    access_list accesses = accesses_of(ir_just(&whole));
    size_t first = s->pending.count;
    while (!before.count && first > 0 &&
           may_repeat(s, &s->pending.at[first - 1], whole, nest, accesses))
        first--;
    queue(s, before, s->flag);
    if (first > 0 || before.count)
        flush(s);
    LIST_PUSH(code, whole);
    queue(s, code, s->flag);
    launch_from(s, 0, nest);
    queue(s, after, s->flag);
}

/* EXPR as something that the host can compute after the next flush.  */
static const struct ir_expr *for_host(struct splitter *s, const struct ir_expr *expr)
{
    if (script_computes(expr, &s->outline->on_host))
        return expr;
    struct ir_block code = {0};
    expr = emit_value(cursor_in(s, &code), expr);
    queue(s, code, NULL);
    return expr;
}

static void split_arm(struct splitter *s, struct ir_block *arm)
{
    struct ir_block old = *arm, *outside = s->out;
    *arm = (struct ir_block){0};
    s->out = arm;
    split_block(s, old);
    flush(s);
    s->out = outside;
}

static void split_predicated(struct splitter *s, struct ir_stmt *stmt)
{
    struct ir_var *outer = s->flag, *flags[2];
    struct ir_block start = {0}, test = {0};
    for (int i = 0; i < 2; i++) {
        flags[i] = ir_new_var(s->outline->function, ir_scalar(IR_U8), "taken");
        emit_assign(cursor_in(s, &start), flags[i], ir_u64(0));
    }
    emit_assign(cursor_in(s, &test), flags[0], ir_is_nonzero(stmt->operands.at[0]));
    emit_assign(cursor_in(s, &test), flags[1], ir_unary(IR_NOT, ir_read(flags[0])));
    queue(s, start, NULL);
    queue(s, test, outer);
    /* An arm without a nest shares the launch that decides.  */
    int first = holds_nest(stmt->body) && !holds_nest(stmt->otherwise);
    for (int i = 0; i < 2; i++) {
        s->flag = flags[first ^ i];
        split_block(s, first ^ i ? stmt->otherwise : stmt->body);
    }
    s->flag = outer;
}

static bool uses_private_objects(const struct ir_function *function, const struct effects *effects)
{
    for (size_t i = bitset_next(&effects->addressed, 0); i != SIZE_MAX;
         i = bitset_next(&effects->addressed, i + 1))
        if (!function->vars.at[i]->home)
            return true;
    return false;
}

/* Whether the branch STMT only picks between a nest and its fallback, and leaves nothing in
   variables.  */
static bool only_checks_nest(const struct ir_function *function, struct ir_stmt *stmt)
{
    const struct ir_loop *loop = stmt->body.count == 1 ? stmt->body.at[0]->loop : NULL;
    struct effects effects = effects_of(ir_just(&stmt));
    return loop && loop->is_independent && !loop->reductions.count && !loop->tiling &&
           stmt->otherwise.count && stmt->otherwise.at[0]->is_spare &&
           !holds_nest(stmt->otherwise) && !uses_private_objects(function, &effects) &&
           ir_is_closed(ir_just(&stmt)) && !reads_memory(stmt->operands.at[0]) &&
           !bitset_intersects(&effects.assigned, &stmt->live_after);
}

/* Each gang makes the check, and the first runs the fallback.  */
static void split_checked_nest(struct splitter *s, struct ir_stmt *stmt)
{
    struct ir_block fallback = stmt->otherwise;
    stmt->otherwise = (struct ir_block){0};
    emit_block(emit_if(cursor_in(s, &stmt->otherwise), ir_unary(IR_NOT, ir_special(IR_GANG))),
               fallback);
    ir_make_spare(stmt->otherwise);
    split_nest(s, stmt, stmt->body.at[0]);
}

static void split_control(struct splitter *s, struct ir_stmt *stmt)
{
    if (stmt->kind == IR_IF && !script_computes(stmt->operands.at[0], &s->outline->on_host) &&
        may_predicate(stmt)) {
        (only_checks_nest(s->outline->function, stmt) ? split_checked_nest
                                                      : split_predicated)(s, stmt);
        return;
    }
    if (stmt->loop)
        stmt->loop->reductions.count = 0;
    if (stmt->loop || stmt->kind == IR_REPEAT)
        remark_on_loop(stmt, "seq, with launches in each iteration");
    for (size_t i = 0; i < ir_operand_count(stmt); i++)
        *ir_operand(stmt, i) = for_host(s, *ir_operand(stmt, i));
    flush(s);
    LIST_PUSH(*s->out, stmt);
    bool was_repeated = s->is_repeated;
    s->is_repeated |= stmt->kind != IR_IF;
    split_arm(s, &stmt->body);
    split_arm(s, &stmt->otherwise);
    /* A jump may come back to a label.  */
    s->is_repeated = was_repeated || stmt->kind == IR_LABEL;
}

static void assign_on_host(struct splitter *s, struct ir_stmt *stmt)
{
    for (size_t i = 0; i < s->pending.count; i++) {
        struct effects effects = effects_of(s->pending.at[i].code);
        if (effects_mention(&effects, stmt->var))
            flush(s);
    }
    LIST_PUSH(*s->out, stmt);
}

static void split_block(struct splitter *s, struct ir_block block)
{
    for (size_t i = 0, end; i < block.count; i = end) {
        struct ir_stmt *stmt = block.at[i];
        bool is_serial = (end = serial_run(block, i)) > i;
        end = is_serial ? end : i + 1;
        if (stmt->kind == IR_ASSIGN && bitset_has(&s->outline->on_host, stmt->var->id))
            assign_on_host(s, stmt);
        else if (is_serial)
            queue(s, ir_slice(block, i, end), s->flag);
        else if (stmt->loop && stmt->loop->is_independent)
            split_nest(s, stmt, stmt);
        else
            split_control(s, stmt);
    }
}

/* Launches cannot hand on an array whose room is in the frames of one of them.  */
static bool must_stay_whole(const struct ir_function *kernel, struct ir_stmt *whole)
{
    struct effects effects = effects_of(kernel->body);
    struct ir_block loops = ir_all_loops(kernel->body);
    for (size_t i = 0; i < kernel->vars.count; i++) {
        const struct ir_var *var = kernel->vars.at[i];
        if (var->type.size != IR_FLEXIBLE || !effects_mention(&effects, var))
            continue;
        bool is_in_launch = false;
        for (size_t j = 0; j < loops.count; j++)
            is_in_launch |=
                ir_loop_within(var->scope, loops.at[j]->loop) &&
                (loops.at[j]->loop->is_independent || !holds_nest(ir_just(&loops.at[j])));
        if (!is_in_launch && holds_nest(whole->body))
            return true;
    }
    return false;
}

static struct ir_block code_of(struct ir_function *kernel)
{
    struct ir_stmt *whole = region_stmt(kernel);
    struct ir_block code = {0};
    if (must_stay_whole(kernel, whole)) {
        report(REPORT_MISSED, kernel->location,
               "the region runs as one gang, because a sequential loop has a private array of "
               "run-time size");
        for (size_t i = 0; i < whole->body.count; i++)
            whole->body.at[i]->stays_whole = true;
    }
    for (size_t i = 0; kernel->body.at[i] != whole; i++)
        LIST_PUSH(code, kernel->body.at[i]);
    close_repeats(kernel, &whole->body);
    emit_block((struct ir_cursor){.block = &code}, whole->body);
    return code;
}

void split_region(struct ir_region *region)
{
    if (!region->is_kernels) {
        LIST_PUSH(region->parts, region);
        return;
    }
    struct ir_function *kernel = region->kernel;
    struct outline outline = {.region = region, .function = kernel, .reaches = -1};
    struct splitter s = {.outline = &outline, .out = &outline.code};
    struct ir_block code = code_of(kernel);
    place_variables(&outline, &code);
    liveness_before(kernel, code, &outline.outputs);
    split_block(&s, code);
    if (s.pending.count || !outline.launches.count)
        launch_from(&s, 0, NULL);
    build_parts(&outline);
    if (outline.code.count > 1 || outline.code.at[0]->kind != IR_LAUNCH || outline.extras.count ||
        outline.state_bytes)
        region->script = script_of(&outline);
    for (size_t i = 0; region->script && i < region->parts.count; i++)
        region->parts.at[i]->argument_count = region->script->slot_count - ACCRT_SLOT_ARGUMENTS;
    kernel->body = (struct ir_block){0};
}
