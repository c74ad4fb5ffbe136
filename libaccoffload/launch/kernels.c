/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "launch/kernels.h"

#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/poison.h"
#include "data/clauses.h"
#include "device/transfer.h"
#include "launch/argument.h"
#include "launch/script.h"
#include "launch/tuning.h"
#include "program/device_libc.h"
#include "program/program.h"
#include "program/shape.h"

static size_t scratch_bytes(const struct accrt_plan *plan, struct shape shape)
{
    return MIN(shape_scratch_bytes(plan, shape), SIZE_MAX - DEVICE_ALIGNMENT) + DEVICE_ALIGNMENT;
}

/* Leaves at least half of the free memory to the program's data, if a smaller *SHAPE allows that.  */
static struct block *allocate_scratch(struct device *device, const struct accrt_plan *plan,
                                      struct shape *shape, struct shape asked)
{
    enum { SLIGHT_BYTES = 1 << 20 };
    static const char purpose[] = "the region's private data and reductions";
    for (size_t size; (size = scratch_bytes(plan, *shape)) > SLIGHT_BYTES;) {
        struct block *block = size <= memory_available(device) / 2
                                  ? memory_try_allocate(device, size, purpose)
                                  : NULL;
        if (block)
            return block;
        if (!shape_shrink(plan, shape, asked))
            break;
    }
    return memory_allocate(device, scratch_bytes(plan, *shape), purpose);
}

/* Returns the memory for PLAN and *SHAPE, which is TASK's until its queue's next launch.  Every plan
   leaves room before it for the count of ACCRT_FINISHES_ITSELF, so that is cleared once for a block.  */
static uintptr_t scratch(struct task *task, const struct accrt_plan *plan, struct shape *shape,
                         struct shape asked)
{
    struct queue *queue = task->queue;
    if (!queue->scratch || range_size(queue->scratch->range) < scratch_bytes(plan, *shape)) {
        if (queue->scratch)
            memory_free(task->device, queue->scratch);
        queue->scratch = NULL;
        queue->scratch = allocate_scratch(task->device, plan, shape, asked);
        queue->is_count_zero = false;
    }
    if (plan->levels & ACCRT_FINISHES_ITSELF && !queue->is_count_zero) {
        task_clear(task, queue->scratch->range.start, DEVICE_ALIGNMENT);
        queue->is_count_zero = true;
    }
    return queue->scratch->range.start + DEVICE_ALIGNMENT;
}

/* Hands LAUNCH to the back end.  SLOTS are all SLOT_COUNT, whatever its parameters hold.  */
static void submit(struct task *task, const struct region_code *code, const struct launch *launch,
                   const uint64_t *slots, size_t slot_count)
{
    struct device *device = task->device;
    void *queue = queue_submit(device, task->queue);
    OBSERVE(kernel_begin, device, queue, code, slots, slot_count);
    device->backend->launch(queue, launch);
    OBSERVE(kernel_end, device, queue, code);
}

/* Queues WHOLE with the slots that its kernel's parameters do not hold in device memory.  */
static void submit_with_many_slots(struct task *task, const struct region_code *code,
                                   const struct launch *whole)
{
    struct device *device = task->device;
    size_t last = device->info.max_slots - 1;
    size_t size = (whole->slot_count - last) * sizeof *whole->slots;
    struct block *rest = memory_allocate(device, size, "the region's variables");
    transfer_value(device, task->queue, rest->range.start, whole->slots + last, size);

    uint64_t parameters[last + 1];
    memcpy(parameters, whole->slots, last * sizeof *parameters);
    parameters[last] = rest->range.start;
    struct launch launch = *whole;
    launch.slots = parameters;
    launch.slot_count = last + 1;
    submit(task, code, &launch, whole->slots, whole->slot_count);
    memory_free(device, rest);
}

/* KERNEL is one of CODE's two.  */
static void launch(struct task *task, const struct region_code *code, const struct kernel *kernel,
                   struct shape shape, const uint64_t *slots, size_t slot_count)
{
    task_begin_launch(task, kernel->name, &shape, kernel == &code->finish ? NULL : slots);
    struct launch launch = {
        .kernel = kernel->handle,
        .shape = shape,
        .local_bytes = shape.workers * shape.vector_length * (size_t)code->plan.local_bytes,
        .slots = slots,
        .slot_count = slot_count,
    };
    if (slot_count >= task->device->info.max_slots)
        submit_with_many_slots(task, code, &launch);
    else
        submit(task, code, &launch, slots, slot_count);
    task_end_operation(task, acc_ev_enqueue_launch_start);
}

/* Fills the leading SLOTS and queues REGION's kernels.  */
static void launch_plan(struct task *task, const struct accrt_call *call,
                        const struct accrt_region *region, struct shape asked, uint64_t *slots,
                        size_t slot_count)
{
    const struct device_info *info = &task->device->info;
    const struct region_code *code = program_find(task, region);
    const struct accrt_plan *plan = &code->plan;
    struct kernel_limits limits = code->kernel.limits;
    if (region->gang_iterations && info->schedule == ACCRT_SCHEDULE_GPU)
        limits.gang_iterations = MAX(script_value(region->gang_iterations, slots), 1);
    bool needs_room = code->needs.flags & ACCRT_NEEDS_ROOM;
    script_find_room(region, slots, &asked, &needs_room);
    struct tuning_choice choice = tuning_choose(&(struct tuning_request){
        task->device, region, info, plan, limits, asked, needs_room, slots});
    struct shape shape = choice.shape;
    slots[ACCRT_SLOT_FRAMES] = scratch(task, plan, &shape, asked);
    shape_fill_slots(slots, call, asked, shape);
    slots[ACCRT_SLOT_CONSTANTS] = code->constants;
    slots[ACCRT_SLOT_PARTIALS] = slots[ACCRT_SLOT_FRAMES] + shape_frame_bytes(plan, shape);
    slots[ACCRT_SLOT_TILES] = choice.tiles;
    if (info->is_in_process)
        poison_catch_faults();
    uint64_t start = 0;
    if (choice.timed) {
        queues_drain(task->device);
        start = clock_now();
    }
    launch(task, code, &code->kernel, shape, slots, slot_count);
    if (code->needs.flags & ACCRT_NEEDS_REPORTS)
        device_libc_report(task);
    if (code->finish.handle)
        launch(task, code, &code->finish, shape_of_finish(info, plan, code->finish.limits), slots,
               slot_count);
    if (choice.timed) {
        queue_finish_locked(task->device, task->queue);
        tuning_record(&choice, start);
    }
}

struct execution {
    struct task *task;
    const struct accrt_call *call;
    const struct accrt_script *script;
    struct shape asked;
};

static void launch_part(size_t number, uint64_t *slots, void *data)
{
    const struct execution *e = data;
    launch_plan(e->task, e->call, &e->script->parts[number], e->asked, slots,
                (size_t)e->script->slot_count);
}

void kernels_launch(struct task *task, const struct accrt_call *call,
                    const struct accrt_region *region, struct shape asked, bool has_poison)
{
    struct device *device = task->device;
    const struct accrt_script *script = region->script;
    size_t count = (size_t)call->site->argument_count;
    size_t slot_count = script ? (size_t)script->slot_count : ACCRT_SLOT_ARGUMENTS + count;
    OBSERVE(span_end, acc_ev_enter_data_start);
    uint64_t slots[slot_count];
    struct range reaches[slot_count];
    struct block *copies[count + 1];
    for (size_t i = 0, slot = ACCRT_SLOT_ARGUMENTS; i < count; i++, slot++) {
        struct section argument = section_of_argument(call, i);
        const struct accrt_use *use = call->site->uses ? call->site->uses[i] : NULL;
        slots[slot] = argument_slot(task, call, &argument, use, &copies[i], &reaches[slot]);
        if (has_poison)
            slots[slot] = argument_beside_poison(device, &argument, slots[slot]);
    }
    if (script)
        script_run(task, script,
                   &(struct script_inputs){slots + ACCRT_SLOT_ARGUMENTS, count, reaches,
                                           launch_part,
                                           &(struct execution){task, call, script, asked}});
    else
        launch_plan(task, call, region, asked, slots, slot_count);
    for (size_t i = 0; i < count; i++)
        if (copies[i])
            memory_free(device, copies[i]);
    if (observers_exist() && clauses_count(call->site))
        OBSERVE(span_begin, acc_ev_exit_data_start, task_scene(task), true);
}
