#include "schedule/gpu/grid.h"

#include "codegen/teams.h"
#include "kernel/walk.h"
#include "launch/script.h"

void describe_grid(struct lowering *lowering)
{
    if (!lowering->launch)
        return;
    lowering->launch->gang_iterations = script_for_gang_iterations(lowering->function);
    struct ir_block loops = ir_all_loops(lowering->function->body);
    for (size_t i = 0; i < loops.count; i++) {
        const struct ir_loop *loop = loops.at[i]->loop;
        if (loop->dimensions.count && ir_divides_among_gangs(loop) &&
            (!(loop->levels & THREAD_LEVELS) || loop->tiling || loop->chunk ||
             holds_thread_loops(loops.at[i]->body)))
            return;
    }
    lowering->plan->levels |= ACCRT_LANES_SHARE_GANGS;
}
