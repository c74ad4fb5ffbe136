/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "launch/multicore.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "data/section.h"
#include "launch/chain.h"
#include "launch/script.h"
#include "launch/tuning.h"
#include "program/linker.h"
#include "program/shape.h"

/* What accrt_multicore's state says of a kernel's last launch.  */
enum { NEVER_LAUNCHED, LAUNCHED, BRIEF };

struct execution {
    const struct task *task;
    const struct accrt_call *call;
    const struct accrt_region *region;
    struct shape asked;
    bool may_continue;
};

/* The linker has joined the routines, but has not compared their signatures.  */
static void check_imports(const struct accrt_region *region)
{
    struct linkage linkage = linkage_create(region->unit, ACCRT_OPENCL_CPU);
    linkage_check(&linkage);
    linkage_free(&linkage);
}

static void run_kernels(const struct execution *e, const struct accrt_region *region,
                        const uint64_t *slots, struct shape shape, size_t threads)
{
    const struct accrt_plan *plan = &region->plans[ACCRT_SCHEDULE_CPU];
    const struct device *device = e->task->device;
    struct accrt_multicore *code = (struct accrt_multicore *)region->multicore;
    intptr_t state = __atomic_load_n(&code->state, __ATOMIC_RELAXED);
    if (state == NEVER_LAUNCHED && region->unit->import_count)
        check_imports(region);
    task_begin_launch(e->task, plan->kernel, &shape, slots);
    bool is_brief = device->backend->team_run(code->kernel[device->info.isa], slots, shape.gangs,
                                              threads, state == BRIEF);
    task_end_operation(e->task, acc_ev_enqueue_launch_start);
    if (state != (is_brief ? BRIEF : LAUNCHED))
        __atomic_store_n(&code->state, is_brief ? BRIEF : LAUNCHED, __ATOMIC_RELAXED);
    if (code->finish) {
        task_begin_launch(e->task, plan->finish, &(struct shape){1, 1, 1, 0}, NULL);
        device->backend->team_run(code->finish, slots, 1, 1, false);
        task_end_operation(e->task, acc_ev_enqueue_launch_start);
    }
}

/* For a launch that runs later.  */
static void announce_kernels(const struct task *task, const struct accrt_region *region,
                             const uint64_t *slots, struct shape shape)
{
    const struct accrt_plan *plan = &region->plans[ACCRT_SCHEDULE_CPU];
    task_begin_launch(task, plan->kernel, &shape, slots);
    task_end_operation(task, acc_ev_enqueue_launch_start);
    if (plan->finish) {
        task_begin_launch(task, plan->finish, &(struct shape){1, 1, 1, 0}, NULL);
        task_end_operation(task, acc_ev_enqueue_launch_start);
    }
}

static void launch(const struct execution *e, const struct accrt_region *region, uint64_t *slots)
{
    const struct accrt_plan *plan = &region->plans[ACCRT_SCHEDULE_CPU];
    struct device_info info = e->task->device->info;
    info.compute_units = e->task->device->backend->team_size();
    /* Room that nothing touches costs nothing, so the routines of other units always get it.  */
    bool needs_room = region->needs.flags & ACCRT_NEEDS_ROOM || region->needs.routine_count;
    struct shape asked = e->asked;
    script_find_room(region, slots, &asked, &needs_room);
    struct tuning_choice choice = tuning_choose(&(struct tuning_request){
        e->task->device, region, &info, plan, {.lanes = 1}, asked, needs_room, slots});
    struct shape shape = choice.shape;
    shape_fill_slots(slots, e->call, e->asked, shape);
    slots[ACCRT_SLOT_TILES] = choice.tiles;
    bool is_brief = __atomic_load_n(&region->multicore->state, __ATOMIC_RELAXED) == BRIEF;
    if (chain_take(&(struct chain_launch){e->task, region, slots, shape.gangs, info.compute_units,
                                          is_brief, !e->may_continue})) {
        announce_kernels(e->task, region, slots, shape);
        return;
    }
    slots[ACCRT_SLOT_PARTIALS] = (uintptr_t)accrt_frame_push(shape_scratch_bytes(plan, shape) -
                                                             shape_frame_bytes(plan, shape));
    uint64_t start = choice.timed ? clock_now() : 0;
    run_kernels(e, region, slots, shape, info.compute_units);
    if (choice.timed)
        tuning_record(&choice, start);
    accrt_frame_pop(1);
}

static void launch_part(size_t number, uint64_t *slots, void *data)
{
    const struct execution *e = data;
    launch(e, &e->region->script->parts[number], slots);
}

/* No table tells what a pointer is mapped with.  An argument has a size only if it is a whole
   variable, or all that the region uses of an array.  */
static struct range reach_of(const struct section *argument, uint64_t slot)
{
    if (argument->kind == ACCRT_MAP_USE_DEVICE_PTR && range_size(argument->host) > 1)
        return range_at(argument->host.start + (slot - argument->base), range_size(argument->host));
    return script_any_reach(slot);
}

void multicore_run(struct task *task, const struct accrt_call *call,
                   const struct accrt_region *region, struct shape asked, uint64_t *slots,
                   bool may_continue)
{
    struct execution execution = {task, call, region, asked, may_continue || region->script};
    if (!region->script) {
        launch(&execution, region, slots);
        return;
    }
    size_t count = (size_t)call->site->argument_count;
    struct range reaches[ACCRT_SLOT_ARGUMENTS + count];
    for (size_t i = 0, slot = ACCRT_SLOT_ARGUMENTS; i < count; i++, slot++) {
        struct section argument = section_of_argument(call, i);
        reaches[slot] = reach_of(&argument, slots[slot]);
    }
    script_run(task, region->script,
               &(struct script_inputs){slots + ACCRT_SLOT_ARGUMENTS, count, reaches, launch_part,
                                       &execution});
}
