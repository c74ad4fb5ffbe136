/* Each outermost loop is tried as a nest.  If that leaves it sequential, the loops in it are
   tried on their own: more is fixed for them, and their checks are narrower.

       for (i < n) a[i] = b[i];      if (a and b do not overlap) independent for (i < n) a[i] = b[i];
                                     else for (i < n) a[i] = b[i];  */

#include "parallelise/parallelise.h"

#include <string.h>

#include "analysis/passes.h"
#include "depend/sets.h"
#include "kernel/build.h"
#include "kernel/walk.h"
#include "parallelise/nest.h"
#include "scalar/effects.h"
#include "scalar/liveness.h"
#include "scalar/optimise.h"
#include "scalar/pointers.h"

unsigned long parallelise_budget = 5000000;

enum { MAX_LISTED_CONDITIONS = 4 };

struct place {
    struct ir_region *region;
    struct ir_loop *parent;
    struct ir_block around;
    bool is_repeated, is_divided; /* some loop around it; an independent one */
};

static void note_candidate(struct ir_stmt *stmt, void *found)
{
    *(bool *)found |= (stmt->kind == IR_REPEAT && !stmt->is_ordered) ||
                      (stmt->loop && extreme_needing_order(stmt->loop));
}

static bool has_candidates(const struct ir_region *region, struct ir_block block)
{
    bool found = ir_holds_auto_loop(block);
    if (region->is_kernels)
        ir_visit(block, note_candidate, &found);
    return found;
}

static void report_checks(const struct ir_stmt *stmt, condition_list conditions)
{
    const char *list = "", *previous = "";
    size_t listed = 0;
    for (size_t i = 0; i < conditions.count; i++) {
        const char *meaning = conditions.at[i].meaning;
        if (strstr(list, meaning) || strcmp(meaning, previous) == 0)
            continue;
        if (listed++ < MAX_LISTED_CONDITIONS)
            list = arena_format("%s%s%s", list, *list ? ", " : "", meaning);
        previous = meaning;
    }
    report(REPORT_OPTIMIZED, stmt->loop ? stmt->loop->location : stmt->location,
           "checked at run time, with the nest as written to fall back on: %s%s", list,
           listed > MAX_LISTED_CONDITIONS ? ", and more" : "");
}

/* In a parallel construct, an auto loop gets gangs only if the others lose nothing by that: it is
   all that the region does, or it asks for them.  */
static bool may_take_gangs(const struct place *place, struct ir_stmt *stmt)
{
    struct effects effects = effects_of(ir_just(&stmt));
    struct pointers pointers = pointers_of(place->region->kernel);
    struct ir_block inner = ir_all_loops(stmt->body);
    for (size_t i = 0; i < inner.count; i++)
        if (inner.at[i]->loop->requested_levels & ACCRT_GANG)
            return false;
    for (size_t i = 0; i < place->region->kernel->vars.count; i++)
        if (bitset_has(&effects.assigned, i) && bitset_has(&stmt->live_after, i) &&
            !place->region->kernel->vars.at[i]->home)
            return false;
    return !leaves_private_results(&pointers, stmt) &&
           (stmt->loop->requested_levels & ACCRT_GANG ||
            is_whole_region(place->region->kernel, stmt));
}

static bool has_independent_loop(struct ir_block block)
{
    struct ir_block loops = ir_all_loops(block);
    for (size_t i = 0; i < loops.count; i++)
        if (loops.at[i]->loop->is_independent)
            return true;
    return false;
}

static void request_levels(struct nest *nest, bool takes_gangs)
{
    struct ir_block loops = ir_outer_loops(nest->code);
    for (size_t i = 0; i < loops.count; i++) {
        struct ir_loop *loop = loops.at[i]->loop;
        if (takes_gangs)
            loop->requested_levels |= ACCRT_GANG;
        else if (!(loop->requested_levels &= ~ACCRT_GANG))
            loop->requested_levels =
                has_independent_loop(loops.at[i]->body) ? ACCRT_WORKER : ACCRT_VECTOR;
    }
}

/* Whether the analysed copy is better than the loops in it would be on their own.  */
static bool is_gain(const struct nest *nest, bool has_new_parallel, bool has_accumulators)
{
    struct ir_block loops = ir_outer_loops(nest->code);
    bool has_parallel = false;
    for (size_t i = 0; i < loops.count; i++)
        has_parallel |= loops.at[i]->loop->is_independent;
    for (size_t i = 0; i < nest->checks.relied_on.count; i++)
        if (ir_is_integer_equal(nest->checks.relied_on.at[i].holds, 0))
            return false;
    if (has_parallel)
        return has_new_parallel || has_accumulators;
    return has_accumulators && loops.count == 1 && !effects_of(loops.at[0]->body).has_loops &&
           loops.at[0]->loop->dimensions.at[0].count->op != IR_CONSTANT;
}

static bool is_still_repeat(const struct nest *nest)
{
    for (size_t i = 0; i < nest->code.count; i++)
        if (nest->code.at[i]->kind == IR_REPEAT)
            return true;
    return !ir_outer_loops(nest->code).count;
}

/* Returns whether NEST has its model, or else may set *OBSTACLE.  */
static bool prepare_nest(struct nest *nest, struct ir_obstacle *obstacle)
{
    enum { ACCESSES_PER_BUDGET = 250 };
    sets_start_budget(parallelise_budget *
                      (1 + accesses_of(nest->code).count / ACCESSES_PER_BUDGET));
    if (nest->is_fused)
        fuse_loops(nest);
    if (!hoist_loads(nest)) {
        obstacle->reason = "it may overwrite a bound or a pointer that it uses";
        return false;
    }
    if (is_still_repeat(nest))
        return false;
    nest_refresh(nest);
    if (!nest->is_fused || fusion_is_sound(nest))
        return true;
    model_free(nest->model);
    return false;
}

/* Returns whether NEST is to replace what it is a copy of, or else sets *OBSTACLE.  */
static bool analyse_nest(struct nest *nest, struct ir_obstacle *obstacle)
{
    if (!prepare_nest(nest, obstacle))
        return false;
    interchange_loops(nest);
    bool has_accumulators = promote_elements(nest);
    bool has_new_parallel = choose_loops(nest);
    has_new_parallel |= keep_order_of_extremes(nest);
    model_free(nest->model);
    if (!nest->has_lost_order && is_gain(nest, has_new_parallel, has_accumulators))
        return true;
    *obstacle = ir_outer_loops(nest->code).at[0]->obstacle;
    if (!obstacle->reason)
        obstacle->reason = "a subscript may wrap around";
    return false;
}

static void emit_versions(struct ir_cursor at, struct nest *nest, struct ir_block original,
                          bool takes_gangs)
{
    emit_block(at, nest->before);
    if (!nest->checks.relied_on.count) {
        emit_block(at, nest->code);
        return;
    }
    if (!original.at[0]->is_spare)
        report_checks(original.at[0], nest->checks.relied_on);
    emit_block(emit_if(at, checks_emit(&nest->checks, at.block)), nest->code);
    struct ir_cursor otherwise = ir_otherwise(at);
    emit_block(takes_gangs ? emit_if(otherwise, ir_unary(IR_NOT, ir_special(IR_GANG))) : otherwise,
               original);
    ir_make_spare(*otherwise.block);
}

static struct nest nest_for(const struct place *place, struct ir_block original)
{
    struct ir_region *region = place->region;
    return (struct nest){.function = region->kernel,
                         .parent = place->parent,
                         .around = place->around,
                         .code = ir_duplicate(region->kernel, original),
                         .outputs = original.at[original.count - 1]->live_after,
                         .is_whole_launch = !region->is_kernels && !place->is_divided,
                         .is_repeated = place->is_repeated,
                         .checks.region = region};
}

static bool may_fuse(const struct place *place, struct ir_block loops)
{
    struct nest nest = nest_for(place, loops);
    nest.is_fused = true;
    bool is_sound = prepare_nest(&nest, &(struct ir_obstacle){0});
    if (is_sound)
        model_free(nest.model);
    return is_sound;
}

static void parallelise_block(struct place place, struct ir_block *block);

/* Returns the end of the statements from FIRST that it has made one nest of, or FIRST.  */
static size_t try_fusion(struct place place, struct ir_block *out, struct ir_block block,
                         size_t first)
{
    struct ir_function *kernel = place.region->kernel;
    struct fusion fusion = {.loops = ir_slice(block, first, first + 1), .end = first + 1};
    if (!place.region->is_kernels || place.is_divided || !block.at[first]->loop ||
        block.at[first]->is_spare)
        return first;
    for (struct fusion longer = fusion;
         fusion_extend(&longer, kernel, block) && may_fuse(&place, longer.loops);)
        fusion = longer;
    if (fusion.loops.count == 1)
        return first;
    struct nest nest = nest_for(&place, fusion.loops);
    nest.is_fused = true;
    if (!analyse_nest(&nest, &(struct ir_obstacle){0}))
        return first;
    for (size_t i = 1; i < fusion.loops.count; i++)
        report(REPORT_OPTIMIZED, fusion.loops.at[i]->loop->location,
               "loop is fused with the one before it");
    struct ir_cursor at = {kernel, out, block.at[first]->location};
    emit_block(at, fusion.before);
    emit_versions(at, &nest, fusion.loops, false);
    if (nest.may_come_apart && nest.checks.relied_on.count)
        parallelise_block(place, &ir_latest(at)->otherwise);
    return fusion.end;
}

/* ORIGINAL is a loop, or a repeat and the label that ends it.  */
static bool try_nest(const struct place *place, struct ir_block *out, struct ir_block original)
{
    struct ir_region *region = place->region;
    struct ir_stmt *stmt = original.at[0];
    struct nest nest = nest_for(place, original);
    bool is_in_every_gang = nest.is_whole_launch && !stmt->loop->is_independent;
    bool takes_gangs = is_in_every_gang && may_take_gangs(place, stmt);
    struct ir_obstacle obstacle = {0};
    if (!analyse_nest(&nest, &obstacle)) {
        if (stmt->loop ? stmt->loop->is_auto : !stmt->is_ordered)
            stmt->obstacle = obstacle;
        return false;
    }
    if (is_in_every_gang)
        request_levels(&nest, takes_gangs);
    emit_versions((struct ir_cursor){region->kernel, out, stmt->location}, &nest, original,
                  takes_gangs);
    return true;
}

/* The statements from INDEX that are worth trying as a nest, if any.  */
static struct ir_block nest_at(const struct place *place, struct ir_block block, size_t index)
{
    const struct ir_stmt *stmt = block.at[index];
    size_t end = index;
    if (stmt->kind == IR_LOOP && (stmt->loop->is_auto || stmt->loop->is_independent))
        end = index + 1;
    else if (stmt->kind == IR_REPEAT && place->region->is_kernels && !stmt->is_ordered &&
             ir_closed_run(block, index, block.count) == index + 2 &&
             block.at[index + 1]->kind == IR_LABEL)
        end = index + 2;
    struct ir_block nest = ir_slice(block, index, end);
    return has_candidates(place->region, nest) ? nest : (struct ir_block){0};
}

static void parallelise_block(struct place place, struct ir_block *block)
{
    struct ir_block out = {0};
    for (size_t i = 0; i < block->count; i++) {
        struct ir_stmt *stmt = block->at[i];
        size_t end = try_fusion(place, &out, *block, i);
        if (end > i) {
            i = end - 1;
            continue;
        }
        struct ir_block nest = nest_at(&place, *block, i);
        if (nest.count && try_nest(&place, &out, nest)) {
            i += nest.count - 1;
            continue;
        }
        struct place inside = place;
        if (stmt->loop) {
            inside.parent = stmt->loop;
            inside.around = (struct ir_block){0};
            emit_block((struct ir_cursor){.block = &inside.around}, place.around);
            LIST_PUSH(inside.around, stmt);
        }
        inside.is_repeated |= stmt->kind != IR_IF;
        inside.is_divided |= stmt->loop && stmt->loop->is_independent;
        parallelise_block(inside, &stmt->body);
        parallelise_block(inside, &stmt->otherwise);
        LIST_PUSH(out, stmt);
    }
    *block = out;
}

/* As other compilers do, a kernels region also finds those of loops that say "independent".  In
   other regions, only temporaries are left, and scalars that were behind a pointer at first.  */
static void add_implicit_reductions(const struct ir_region *region)
{
    struct ir_block loops = ir_all_loops(region->kernel->body);
    for (size_t i = 0; i < loops.count; i++) {
        struct ir_loop *loop = loops.at[i]->loop;
        struct recurrences found = {0};
        if (loop->is_independent)
            find_recurrences(region->kernel, loop, loops.at[i]->body, &found);
        for (size_t j = 0; j < found.reductions.count; j++) {
            struct ir_reduction reduction = found.reductions.at[j];
            reduction.needs_order &= region->is_kernels;
            if (region->is_kernels || (!reduction.target->is_settled && reduction.is_implicit &&
                                       !ir_loop_within(reduction.target->scope, loop)))
                LIST_PUSH(loop->reductions, reduction);
        }
    }
}

void parallelise(struct ir_region *region)
{
    struct ir_function *kernel = region->kernel;
    if (!region->is_serial)
        add_implicit_reductions(region);
    if (region->is_serial || !has_candidates(region, kernel->body))
        return;
    struct ir_stmt *whole = region_stmt(kernel);
    ir_count_jumps(kernel->body);
    liveness_of(kernel, kernel->body);
    parallelise_block((struct place){.region = region, .parent = whole->loop}, &whole->body);
    ir_link_loops(kernel->body, NULL);
    assign_scopes(region);
    merge_temporaries(kernel);
}
