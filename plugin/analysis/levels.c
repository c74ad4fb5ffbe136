/* Which of gang, worker and vector each independent loop gets.  The levels are
   bits, coarsest first, and a loop may only use those between the ones around
   it and the ones that its inner loops ask for.  */

#include "analysis/effects.h"
#include "analysis/passes.h"
#include "analysis/pointers.h"
#include "kernel/verify.h"
#include "kernel/walk.h"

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
};

static struct inner_loops survey(struct ir_block body)
{
    struct inner_loops result = {0};
    struct ir_block loops = ir_all_loops(body);
    for (size_t i = 0; i < loops.count; i++) {
        if (loops.at[i]->loop->is_independent) {
            result.requested |= loops.at[i]->loop->requested_levels;
            result.any_independent = true;
        }
    }
    return result;
}

/* Whether the loop leaves results that only its own gang can see.  */
static bool leaves_private_results(const struct assigner *a, struct ir_stmt *stmt)
{
    for (size_t i = 0; i < stmt->loop->reductions.count; i++) {
        const struct ir_reduction *reduction = &stmt->loop->reductions.at[i];
        if (reduction->target ? !reduction->target->home
                              : may_point_to_private(&a->pointers, reduction->destination))
            return true;
    }
    return writes_shared_private(&a->pointers, stmt);
}

static bool is_whole_region(const struct assigner *a, const struct ir_stmt *stmt)
{
    struct ir_block body = region_stmt(a->region->kernel)->body;
    struct ir_block before = ir_slice(body, 0, body.count - 1);
    return body.at[body.count - 1] == stmt && !ir_outer_loops(before).count &&
           !effects_of(before).writes_outside;
}

/* The specification implies gang on an outermost worker or vector loop.  Many
   programs rely on compilers that do not, to fill a gang's private data or to
   order several loops in one gang.  Those keep their meaning.  */
static bool implies_gang(const struct assigner *a, struct ir_stmt *stmt)
{
    return is_whole_region(a, stmt) || (a->has_gangs && !leaves_private_results(a, stmt));
}

static unsigned choose_levels(const struct assigner *a, struct ir_stmt *stmt, unsigned around)
{
    struct inner_loops inner = survey(stmt->body);
    unsigned available = finer_than(around) & coarser_than(inner.requested);
    unsigned requested = stmt->loop->requested_levels, levels = requested;
    if (!requested)
        levels = inner.any_independent ? coarsest(available) & ~ACCRT_VECTOR : available;
    else if (available & ACCRT_GANG && !(requested & ACCRT_GANG) && implies_gang(a, stmt))
        levels |= ACCRT_GANG;
    if (!(levels & ACCRT_GANG) || inner.any_independent || requested & ~ACCRT_GANG)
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

static void check_nesting(const struct ir_loop *loop)
{
    for (const struct ir_loop *outer = loop->parent; outer; outer = outer->parent) {
        unsigned taken = outer->is_independent ? outer->requested_levels : 0;
        if (!(loop->requested_levels & ~finer_than(taken)))
            continue;
        report(REPORT_ERROR, loop->location, "a %s loop cannot be inside a %s loop",
               ir_levels_name(loop->requested_levels), ir_levels_name(taken));
        return;
    }
}

static void assign_block(struct assigner *a, struct ir_block block, unsigned around)
{
    struct ir_block loops = ir_outer_loops(block);
    for (size_t i = 0; i < loops.count; i++) {
        struct ir_loop *loop = loops.at[i]->loop;
        if (loop->is_independent) {
            check_nesting(loop);
            loop->levels = choose_levels(a, loops.at[i], around);
            if (updates_outer_reduction(a, loops.at[i])) {
                report(REPORT_MISSED, loop->location,
                       "the loop updates an outer reduction through a pointer");
                loop->levels &= ACCRT_GANG;
            }
        }
        /* Lanes that no worker loop has divided all join a vector loop.  */
        if (loop->levels & ACCRT_VECTOR && !(loop->requested_levels & ACCRT_WORKER))
            loop->levels &= ~ACCRT_WORKER;
        if (loop->dimensions.count)
            report(REPORT_OPTIMIZED, loop->location, "loop runs as %s",
                   ir_levels_name(loop->levels));
        a->region->levels |= loop->levels;
        assign_block(a, loops.at[i]->body, around | loop->levels);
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

void assign_levels(struct ir_region *region)
{
    struct assigner a = {region, pointers_of(region->kernel),
                         region->has_num_gangs || uses_gangs(region->kernel->body)};
    assign_block(&a, region->kernel->body, 0);
}
