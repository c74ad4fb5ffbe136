/* Which of gang, worker and vector each independent loop gets.  The levels are
   bits, coarsest first, and a loop may only use those between the ones around
   it and the ones that its inner loops ask for.  */

#include "analysis/passes.h"
#include "kernel/walk.h"
#include "scalar/aliases.h"
#include "scalar/effects.h"
#include "scalar/pointers.h"

enum { ALL_LEVELS = ACCRT_GANG | ACCRT_WORKER | ACCRT_VECTOR };

struct assigner {
    struct ir_region *region;
    struct pointers pointers;
    bool has_gangs; /* more than one may run, whatever is implied */
};

static unsigned finer_than(unsigned levels)
{
    return levels & ACCRT_VECTOR   ? 0
           : levels & ACCRT_WORKER ? ACCRT_VECTOR
           : levels & ACCRT_GANG   ? ACCRT_WORKER | ACCRT_VECTOR
                                   : ALL_LEVELS;
}

static unsigned coarsest(unsigned levels)
{
    return levels & -levels;
}

static unsigned coarser_than(unsigned levels)
{
    return levels ? coarsest(levels) - 1 : ALL_LEVELS;
}

struct inner_loops {
    unsigned requested;
    bool any_independent;
    unsigned called; /* the levels of routines */
};

static void note_team_call(struct ir_stmt *stmt, void *levels)
{
    if (ir_is_team_call(stmt))
        *(unsigned *)levels |= stmt->callee->level;
}

static struct inner_loops survey(struct ir_block body)
{
    struct inner_loops result = {0};
    ir_visit(body, note_team_call, &result.called);
    result.requested = result.called;
    result.any_independent = result.called;
    struct ir_block loops = ir_all_loops(body);
    for (size_t i = 0; i < loops.count; i++) {
        if (loops.at[i]->loop->is_independent) {
            result.requested |= loops.at[i]->loop->requested_levels;
            result.any_independent = true;
        }
    }
    return result;
}

static bool reads_what_changes(struct ir_block code, access_list writes)
{
    access_list reads = accesses_of(code);
    for (const struct access *read = reads.at; read < reads.at + reads.count; read++) {
        const struct ir_expr *root = read->address ? ir_address_root(read->address) : NULL;
        bool is_private = root && root->op == IR_ADDRESS && !root->var->home;
        if (!is_private && may_overwrite(writes, read))
            return true;
    }
    return false;
}

/* A gang that starts late would run the code before the loop after others have run iterations.
   The temporaries that only give the loop's bounds are safe, since it may not change those.  */
bool is_whole_region(const struct ir_function *kernel, struct ir_stmt *stmt)
{
    struct ir_block body = region_stmt(kernel)->body;
    size_t end = body.count - 1;
    struct ir_block before = ir_slice(body, 0, end);
    if (body.at[end] != stmt || effects_of(before).writes_outside)
        return false;
    access_list writes = accesses_of(ir_just(&stmt));
    struct bitset used = effects_of(stmt->body).read;
    for (; end > 0 && body.at[end - 1]->kind == IR_ASSIGN; end--) {
        struct ir_block assignment = ir_slice(body, end - 1, end);
        const struct ir_var *var = assignment.at[0]->var;
        if (!var->name && !ir_in_memory(var) && !bitset_has(&used, var->id))
            continue;
        if (reads_what_changes(assignment, writes))
            return false;
        struct effects effects = effects_of(assignment);
        bitset_merge(&used, &effects.read);
    }
    return !reads_what_changes(ir_slice(body, 0, end), writes);
}

static bool is_only_loop(const struct assigner *a, struct ir_stmt *stmt)
{
    struct ir_block body = region_stmt(a->region->kernel)->body;
    return is_whole_region(a->region->kernel, stmt) &&
           !survey(ir_slice(body, 0, body.count - 1)).any_independent;
}

/* The specification implies gang on an outermost worker or vector loop.  Many
   programs rely on compilers that do not, to fill a gang's private data or to
   order several loops in one gang.  Those keep their meaning.  */
static bool implies_gang(const struct assigner *a, struct ir_stmt *stmt)
{
    return !a->region->kernel->level &&
           (a->region->is_nest || is_only_loop(a, stmt) ||
            (a->has_gangs && !leaves_private_results(&a->pointers, stmt)));
}

static unsigned choose_levels(const struct assigner *a, struct ir_stmt *stmt, unsigned around)
{
    struct inner_loops inner = survey(stmt->body);
    unsigned available = finer_than(around) & coarser_than(inner.requested);
    unsigned requested = stmt->loop->requested_levels, levels = requested;
    if (stmt->loop->gang_dimension > 1)
        return requested & ~ACCRT_GANG;
    /* A routine has nowhere to deliver the gangs' results.  */
    if (a->region->kernel->level && stmt->loop->reductions.count) {
        if (requested & ACCRT_GANG)
            report(REPORT_ERROR, stmt->loop->location,
                   "a gang loop in a routine cannot have a reduction");
        available &= ~ACCRT_GANG;
    }
    if (ir_is_within_team(stmt->loop) && !a->region->is_kernels)
        available &= ~ACCRT_GANG;
    if (!requested)
        levels = inner.any_independent ? coarsest(available) & ~ACCRT_VECTOR : available;
    else if (available & ACCRT_GANG && !(requested & ACCRT_GANG) && implies_gang(a, stmt))
        levels |= ACCRT_GANG;
    if (!(levels & ACCRT_GANG) || inner.any_independent || requested & ~ACCRT_GANG ||
        stmt->loop->chunk || (requested && a->region->kernel->level))
        return levels;
    /* An innermost gang loop takes the lanes too, unless they would trample the
       gang's private data.  */
    return writes_shared_private(&a->pointers, stmt) ? ACCRT_GANG : ACCRT_GANG | ACCRT_VECTOR;
}

/* A reduction cannot extend to a loop that reaches its variable through another pointer.  */
static bool updates_outer_reduction(const struct assigner *a, const struct ir_stmt *stmt)
{
    struct bitset written = objects_written(&a->pointers, stmt->body);
    for (const struct ir_loop *outer = stmt->loop->parent; outer; outer = outer->parent)
        for (size_t i = 0; i < outer->reductions.count; i++)
            if (bitset_has(&written, outer->reductions.at[i].copy->id))
                return true;
    return false;
}

/* Other compilers accept a nest that repeats a level, and use it once.  */
static void check_nesting(const struct ir_function *function, struct ir_stmt *stmt)
{
    struct ir_loop *loop = stmt->loop;
    for (const struct ir_loop *outer = loop->parent; outer; outer = outer->parent) {
        unsigned taken = outer->is_independent ? outer->requested_levels : 0;
        if (outer->gang_dimension > 1 && outer->gang_dimension > loop->gang_dimension)
            taken &= ~ACCRT_GANG;
        unsigned misplaced = loop->requested_levels & ~finer_than(taken);
        if (!misplaced)
            continue;
        report(REPORT_WARNING, loop->location,
               "a %s loop cannot be inside a %s loop; it gets what levels are left",
               ir_levels_name(misplaced), ir_levels_name(taken));
        loop->requested_levels &= ~misplaced;
    }
    unsigned called = coarsest(survey(stmt->body).called);
    unsigned misplaced = loop->requested_levels & ~coarser_than(called);
    if (loop->gang_dimension > 1)
        misplaced &= ~ACCRT_GANG;
    if (misplaced)
        report(REPORT_WARNING, loop->location,
               "a %s loop cannot call a %s routine; it gets what levels are left",
               ir_levels_name(misplaced), ir_levels_name(called));
    loop->requested_levels &= ~misplaced;
    if (function->level && loop->requested_levels & coarser_than(function->level))
        report(REPORT_ERROR, loop->location, "a %s loop cannot be in a %s routine",
               ir_levels_name(loop->requested_levels), ir_levels_name(function->level));
    if (!(loop->requested_levels & ACCRT_GANG))
        loop->gang_dimension = 0;
}

static void assign_block(struct assigner *a, struct ir_block block, unsigned around)
{
    struct ir_block loops = ir_outer_loops(block);
    for (size_t i = 0; i < loops.count; i++) {
        struct ir_loop *loop = loops.at[i]->loop;
        if (loop->is_independent) {
            loop->levels = choose_levels(a, loops.at[i], around);
            if (a->region->needs_one_gang)
                loop->levels &= ~ACCRT_GANG;
            if (updates_outer_reduction(a, loops.at[i])) {
                loops.at[i]->obstacle.reason = "it updates an outer reduction through a pointer";
                loop->levels &= ACCRT_GANG;
            } else if (loop->keeps_order) {
                loops.at[i]->obstacle.reason = "a call may set a scalar that is read after it";
                loop->levels &= ACCRT_GANG;
            }
        }
        /* Lanes that no worker loop has divided all join a vector loop.  */
        if (loop->levels & ACCRT_VECTOR && !(loop->requested_levels & ACCRT_WORKER))
            loop->levels &= ~ACCRT_WORKER;
        if (loop->levels & ACCRT_GANG)
            loop->gang_dimension = a->region->has_gang_grid || a->region->kernel->level;
        a->region->levels |= loop->levels;
        /* Whoever writes "auto" cannot know whether gangs would have to wait for each other.  */
        bool hides_gangs = loop->is_auto && !loop->is_independent;
        assign_block(a, loops.at[i]->body, around | loop->levels | hides_gangs * ACCRT_GANG);
    }
}

/* Whether some loop of BLOCK asks for gangs or is certain to be given them.  */
static bool uses_gangs(struct ir_block block)
{
    struct ir_block loops = ir_outer_loops(block);
    for (size_t i = 0; i < loops.count; i++) {
        const struct ir_loop *loop = loops.at[i]->loop;
        if (loop->is_independent ? !loop->requested_levels || loop->requested_levels & ACCRT_GANG
                                 : uses_gangs(loops.at[i]->body))
            return true;
    }
    return false;
}

/* Whether every gang that runs BLOCK would write the same memory.  */
static bool writes_in_every_gang(struct ir_block block)
{
    for (size_t i = 0; i < block.count; i++) {
        struct ir_stmt *stmt = block.at[i];
        if ((stmt->loop && stmt->loop->levels & ACCRT_GANG) ||
            (stmt->callee && stmt->callee->wants_gangs))
            continue;
        if (stmt->body.count || stmt->otherwise.count
                ? writes_in_every_gang(stmt->body) || writes_in_every_gang(stmt->otherwise)
                : effects_of(ir_just(&stmt)).writes_outside)
            return true;
    }
    return false;
}

static void note_gang_call(struct ir_stmt *stmt, void *levels)
{
    if (stmt->callee && stmt->callee->wants_gangs)
        *(unsigned *)levels |= ACCRT_GANG;
}

void assign_levels(struct ir_region *region)
{
    struct ir_function *function = region->kernel;
    struct assigner a = {region, pointers_of(function),
                         region->has_num_gangs || uses_gangs(function->body)};
    struct ir_block loops = ir_all_loops(function->body);
    for (size_t i = 0; i < loops.count; i++)
        if (loops.at[i]->loop->is_independent)
            check_nesting(function, loops.at[i]);
    region->needs_one_gang |= region->is_serial || (region->is_kernels && !region->is_nest);
    assign_block(&a, function->body, function->level ? coarser_than(function->level) : 0);
    if (!region->is_kernels && !region->is_serial)
        ir_visit(function->body, note_gang_call, &region->levels);
    function->wants_gangs = region->levels & ACCRT_GANG && !writes_in_every_gang(function->body);
    region->needs_one_gang |= region->is_kernels && !(region->levels & ACCRT_GANG);
    region->has_num_gangs &= !region->needs_one_gang;
}
