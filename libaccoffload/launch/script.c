/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "launch/script.h"

#include <string.h>

#include "abi/multicore.h"
#include "base/settings.h"
#include "launch/chain.h"

/* In accesses to memory.  One thread of a CPU does many while others wake up; one work-group of
   a GPU does few while a launch starts.  */
enum { MULTICORE_GRAIN = 20000, CPU_GRAIN = 200000, GPU_GRAIN = 8192 };

static uint64_t grain_of(const struct device *device)
{
    if (settings()->grain >= 0)
        return (uint64_t)settings()->grain;
    if (device->backend->runs_on_host)
        return MULTICORE_GRAIN;
    return device->info.lanes_per_unit ? GPU_GRAIN : CPU_GRAIN;
}

static uint64_t fetch_on_host(uintptr_t address, size_t size)
{
    uint64_t value = 0;
    chain_before_use(range_at(address, size), false);
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): a script pushes an address first
    return *(uint64_t *)memcpy(&value, (const void *)address, size);
}

static uint64_t fetch(struct task *task, uintptr_t address, size_t size)
{
    if (task->device->backend->runs_on_host)
        return fetch_on_host(address, size);
    uint64_t value = 0;
    task_download(task, &value, address, size, "(a condition or bound)");
    queue_finish_locked(task->device, task->queue);
    device_report(task->device);
    return value;
}

static uint64_t compute(intptr_t operation, uint64_t a, uint64_t b)
{
    switch (operation) {
    case ACCRT_ADD: return a + b;
    case ACCRT_SUBTRACT: return a - b;
    case ACCRT_MULTIPLY: return a * b;
    case ACCRT_DIVIDE_SIGNED:
        return b == UINT64_MAX ? -a : b ? (uint64_t)((int64_t)a / (int64_t)b) : 0;
    case ACCRT_DIVIDE_UNSIGNED: return b ? a / b : 0;
    case ACCRT_AND: return a & b;
    case ACCRT_OR: return a | b;
    case ACCRT_XOR: return a ^ b;
    case ACCRT_EQUAL: return a == b;
    case ACCRT_LESS_SIGNED: return (int64_t)a < (int64_t)b;
    default: return a < b;
    }
}

static uint64_t extend(uint64_t value, intptr_t bits, bool is_signed)
{
    uint64_t sign = UINT64_C(1) << (bits - 1);
    value &= 2 * sign - 1;
    return is_signed ? (value ^ sign) - sign : value;
}

struct machine {
    uint64_t *top;
    intptr_t next;
};

/* Takes a STEP that only reads VARIABLES and computes.  */
static void evaluate(struct machine *m, struct accrt_step step, const uint64_t *variables)
{
    switch (step.operation) {
    case ACCRT_PUSH: *++m->top = (uint64_t)step.operand; break;
    case ACCRT_GET: *++m->top = variables[step.operand]; break;
    case ACCRT_JUMP: m->next = step.operand; break;
    case ACCRT_JUMP_UNLESS: m->next = *m->top-- ? m->next : step.operand; break;
    case ACCRT_EXTEND_SIGNED:
    case ACCRT_EXTEND_UNSIGNED:
        *m->top = extend(*m->top, step.operand, step.operation == ACCRT_EXTEND_SIGNED);
        break;
    default: m->top--; *m->top = compute(step.operation, m->top[0], m->top[1]);
    }
}

uint64_t script_value(const struct accrt_script *script, const uint64_t *slots)
{
    uint64_t stack[script->stack_depth + 1];
    memset(stack, 0, sizeof stack);
    struct machine m = {stack, 0};
    while (m.next < script->step_count)
        evaluate(&m, script->steps[m.next++], slots);
    return *m.top;
}

void script_find_room(const struct accrt_region *region, const uint64_t *slots, struct shape *asked,
                      bool *needs_room)
{
    enum { MOST_BYTES = 16 << 20 };
    if (!*needs_room || !region->room || region->needs.routine_count)
        return;
    /* The size of an array that is never reached may be anything.  */
    uint64_t bytes = script_value(region->room, slots);
    *needs_room = bytes > MOST_BYTES;
    if (!*needs_room && bytes > asked->array_bytes)
        asked->array_bytes = bytes;
}

void script_run_touches(const struct accrt_script *script, uint64_t *variables,
                        bool (*touch)(size_t argument, struct range bytes, void *data), void *data)
{
    uint64_t stack[script->stack_depth + 1];
    memset(stack, 0, sizeof stack);
    for (struct machine m = {stack, 0}; m.next < script->step_count;) {
        struct accrt_step step = script->steps[m.next++];
        size_t operand = (size_t)step.operand;
        if (step.operation == ACCRT_SET)
            variables[operand] = *m.top--;
        else if (step.operation == ACCRT_FETCH)
            *m.top = fetch_on_host(*m.top, operand);
        else if (step.operation != ACCRT_TOUCH)
            evaluate(&m, step, variables);
        else if (!touch(operand >> ACCRT_TOUCH_SIZE_BITS,
                        range_at(*m.top--, operand % (1U << ACCRT_TOUCH_SIZE_BITS)), data))
            return;
    }
}

int64_t script_run_sweep(const struct accrt_script *script, const uint64_t *slots,
                         struct streams *streams)
{
    uint64_t stack[script->stack_depth + 1], variables[script->variable_count];
    memset(stack, 0, sizeof stack);
    memcpy(variables, slots, (size_t)script->slot_count * sizeof *slots);
    int64_t rows = 0;
    streams->count = 0;
    for (struct machine m = {stack, 0}; m.next < script->step_count;) {
        struct accrt_step step = script->steps[m.next++];
        switch (step.operation) {
        case ACCRT_SET: variables[step.operand] = *m.top--; break;
        case ACCRT_FETCH: *m.top = fetch_on_host(*m.top, (size_t)step.operand); break;
        case ACCRT_ROWS: rows = (int64_t)*m.top--; break;
        case ACCRT_SWEEP:
            m.top -= 3;
            streams_add(streams, (struct stream){.row = {m.top[1], m.top[2]},
                                                 .stride = (int64_t)m.top[3],
                                                 .rows = rows,
                                                 .use = (enum accrt_sweep_use)step.operand});
            break;
        default: evaluate(&m, step, variables);
        }
    }
    return rows;
}

static void interpret(struct task *task, const struct accrt_script *script,
                      const struct script_inputs *inputs, uint64_t *variables)
{
    uint64_t stack[script->stack_depth + 1];
    memset(stack, 0, sizeof stack);
    for (struct machine m = {stack, 0}; m.next < script->step_count;) {
        struct accrt_step step = script->steps[m.next++];
        switch (step.operation) {
        case ACCRT_SET: variables[step.operand] = *m.top--; break;
        case ACCRT_LAUNCH: inputs->launch((size_t)step.operand, variables, inputs->data); break;
        case ACCRT_FETCH: *m.top = fetch(task, *m.top, (size_t)step.operand); break;
        case ACCRT_GRAIN: *++m.top = grain_of(task->device); break;
        case ACCRT_MAPPING_FIRST: *++m.top = inputs->reaches[step.operand].start; break;
        case ACCRT_MAPPING_END: *++m.top = inputs->reaches[step.operand].end; break;
        default: evaluate(&m, step, variables);
        }
    }
}

static void run_on_host(struct task *task, const struct accrt_script *script,
                        const struct script_inputs *inputs, uint64_t *variables)
{
    char *state = accrt_frame_push((size_t)script->state_bytes);
    variables[ACCRT_SLOT_ARGUMENTS + inputs->argument_count] = (uintptr_t)state;
    if (script->reaches >= 0)
        memcpy(state + script->reaches, inputs->reaches + ACCRT_SLOT_ARGUMENTS,
               inputs->argument_count * sizeof *inputs->reaches);
    interpret(task, script, inputs, variables);
    chain_finish();
    accrt_frame_pop(1);
}

static void run_on_device(struct task *task, const struct accrt_script *script,
                          const struct script_inputs *inputs, uint64_t *variables)
{
    struct block *state =
        memory_allocate(task->device, (size_t)script->state_bytes, "the region's own variables");
    variables[ACCRT_SLOT_ARGUMENTS + inputs->argument_count] = state->range.start;
    if (script->reaches >= 0)
        task_upload_value(task, state->range.start + (size_t)script->reaches,
                          inputs->reaches + ACCRT_SLOT_ARGUMENTS,
                          inputs->argument_count * sizeof *inputs->reaches, "(mapped ranges)");
    interpret(task, script, inputs, variables);
    memory_free(task->device, state);
}

void script_run(struct task *task, const struct accrt_script *script,
                const struct script_inputs *inputs)
{
    uint64_t variables[script->variable_count];
    memset(variables, 0, sizeof variables);
    memcpy(variables + ACCRT_SLOT_ARGUMENTS, inputs->arguments,
           inputs->argument_count * sizeof *variables);
    if (!script->state_bytes)
        interpret(task, script, inputs, variables);
    else if (task->device->backend->runs_on_host)
        run_on_host(task, script, inputs, variables);
    else
        run_on_device(task, script, inputs, variables);
}
