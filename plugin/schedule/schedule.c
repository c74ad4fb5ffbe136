#include "schedule/schedule.h"

#include "analysis/passes.h"
#include "kernel/walk.h"
#include "schedule/reduce.h"

/* A thread's own memory is a stack on a CPU, and scarce on a GPU.  */
enum { CPU_THREAD_BYTES = 64 << 10, GPU_THREAD_BYTES = 4 << 10 };

static void reach_callee_frame(struct ir_stmt *stmt, void *data)
{
    size_t *end = data;
    if (stmt->callee && stmt->callee->frame_end > *end)
        *end = stmt->callee->frame_end;
}

static size_t end_of_callee_frames(const struct ir_function *function)
{
    size_t end = 0;
    ir_visit(function->body, reach_callee_frame, &end);
    return end;
}

static void lower(struct ir_function *function, enum accrt_schedule schedule,
                  struct accrt_plan *plan)
{
    if (schedule == ACCRT_SCHEDULE_CPU)
        lower_for_cpu(function);
    else
        lower_for_gpu(function, plan);
    place_objects(function, plan,
                  schedule == ACCRT_SCHEDULE_CPU ? CPU_THREAD_BYTES : GPU_THREAD_BYTES);
    tidy(function);
}

struct scheduled_region schedule_region(struct ir_region *region, enum accrt_schedule schedule)
{
    struct accrt_plan *plan = &region->plans[schedule];
    struct scheduled_region result = {ir_clone(region->kernel), NULL, plan};
    *plan = (struct accrt_plan){.kernel = result.kernel->name,
                                .levels = region->levels & ACCRT_GANG,
                                .lane_bytes = (intptr_t)end_of_callee_frames(result.kernel)};
    result.finish = reduce_build_finish(result.kernel, plan);
    lower(result.kernel, schedule, plan);
    if (result.finish) {
        struct accrt_plan finish_plan = {.local_bytes = plan->local_bytes};
        lower(result.finish, schedule, &finish_plan);
        plan->finish = result.finish->name;
        plan->local_bytes = finish_plan.local_bytes;
    }
    return result;
}

/* No two functions share frame bytes: after inlining, a device's compiler may
   reorder accesses of different types.  */
void schedule_routine(struct ir_function *function, size_t *frame_top)
{
    struct accrt_plan plan = {.lane_bytes = (intptr_t)*frame_top};
    place_objects(function, &plan, GPU_THREAD_BYTES);
    bool has_frame = (size_t)plan.lane_bytes != *frame_top;
    *frame_top = (size_t)plan.lane_bytes;
    function->frame_end = has_frame ? *frame_top : end_of_callee_frames(function);
}
