/* What -fopt-info-omp says of loops.  */

#include "analysis/passes.h"
#include "kernel/walk.h"

static const char *reductions_of(const struct ir_loop *loop)
{
    const char *text = "";
    for (size_t i = 0; i < loop->reductions.count; i++) {
        const struct ir_reduction *reduction = &loop->reductions.at[i];
        if (reduction->name && !reduction->member)
            text = arena_format("%s, reduction(%s:%s)", text,
                                reduction_table[reduction->op].spelling, reduction->name);
    }
    return text;
}

void remark_on_loop(const struct ir_stmt *stmt, const char *schedule)
{
    const struct ir_loop *loop = stmt->loop;
    const struct ir_obstacle *obstacle = &stmt->obstacle;
    acc_location where = loop ? loop->location : stmt->location;
    if (stmt->is_spare)
        return;
    report(REPORT_OPTIMIZED, where, "loop runs as %s%s%s%s", schedule,
           loop ? reductions_of(loop) : "",
           loop && loop->is_divided ? ", for a part of its body" : "",
           loop && loop->is_moved ? ", after an interchange" : "");
    if (obstacle->reason)
        report(REPORT_MISSED, where, "loop is sequential because %s", obstacle->reason);
    if (obstacle->detail && obstacle->location)
        report(REPORT_MISSED, obstacle->location, "%s", obstacle->detail);
}

static void count_way_out(struct ir_stmt *stmt, void *count)
{
    if (stmt->label)
        *(size_t *)count += stmt->kind == IR_GOTO ? 1 : -stmt->label->jump_count;
}

static size_t ways_out(struct ir_stmt *repeat)
{
    size_t count = 0;
    ir_visit(repeat->body, count_way_out, &count);
    return count;
}

static void remark_on_stmt(struct ir_stmt *stmt, void *data)
{
    const struct ir_region *region = data;
    const struct ir_loop *loop = stmt->loop;
    if (stmt->kind == IR_REPEAT && (region->is_kernels || stmt->is_wanted) && !stmt->is_ordered &&
        !stmt->obstacle.reason)
        stmt->obstacle.reason = ways_out(stmt) > 1
                                    ? "it may end early, by a jump or a call that fails"
                                    : "its trip count is not known when it starts";
    if (stmt->kind == IR_REPEAT)
        remark_on_loop(stmt, "seq");
    if (stmt->kind != IR_LOOP || !loop->dimensions.count)
        return;
    unsigned levels = loop->levels | ir_divides_among_gangs(loop) * ACCRT_GANG;
    if (loop->is_independent && !levels && !stmt->obstacle.reason && !region->is_serial)
        stmt->obstacle.reason = "the loops around and in it take all the levels";
    const char *name = ir_levels_name(levels);
    remark_on_loop(stmt, loop->dimensions.count == 1
                             ? name
                             : arena_format("%s, collapse(%zu)", name, loop->dimensions.count));
}

void remark_on_loops(struct ir_region *region)
{
    ir_count_jumps(region->kernel->body);
    ir_visit(region->kernel->body, remark_on_stmt, region);
}
