/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "program.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "task.h"

struct program {
    void *handle;
    uintptr_t constants;
    size_t region_count;
    struct region_code regions[];
};

/* A unit's state is a serial number and not a pointer, so that devices own all
   that is built and a unit may be unloaded at any time.  */
static size_t unit_number(struct accrt_unit *unit)
{
    static atomic_size_t units_seen;
    void *state = __atomic_load_n(&unit->state, __ATOMIC_RELAXED);
    if (!state) {
        void *fresh = (void *)++units_seen;
        if (__atomic_compare_exchange_n(&unit->state, &state, fresh, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
            state = fresh;
    }
    return (size_t)state - 1;
}

static uintptr_t upload_constants(struct task *task, const struct accrt_unit *unit)
{
    size_t size = (size_t)unit->constants_size;
    if (size == 0)
        return 0;
    uintptr_t address = memory_allocate(task->device, size, "the kernels' constants")->range.start;
    /* Every queue will read them, so they cannot travel on TASK's alone.  */
    struct task upload = {task->device, queue_get(task->device, acc_async_sync), acc_async_sync};
    task_upload_value(&upload, address, unit->constants, size, "(constants)");
    queue_follow(task->device, task->queue, upload.queue);
    return address;
}

static struct program *build(struct task *task, const struct accrt_unit *unit)
{
    struct device *device = task->device;
    if ((unit->flags & ACCRT_UNIT_FP64) && !device->info.fp64)
        fatal("the kernels of %s compute in double precision, which device %s (%s) lacks; use "
              "float, also in constants and math calls, or choose another device",
              unit->file, device->label, device->info.name);
    size_t count = (size_t)unit->region_count;
    struct program *program = xcalloc(1, sizeof *program + count * sizeof *program->regions);
    program->region_count = count;
    program->handle = device->backend->build(device->context, unit);
    program->constants = upload_constants(task, unit);
    return program;
}

static struct program *program_of(struct task *task, struct accrt_unit *unit)
{
    struct programs *programs = &task->device->programs;
    size_t number = unit_number(unit);
    if (number >= programs->count) {
        programs->by_unit = xreallocarray(programs->by_unit, number + 1, sizeof(struct program *));
        while (programs->count <= number)
            programs->by_unit[programs->count++] = NULL;
    }
    if (!programs->by_unit[number])
        programs->by_unit[number] = build(task, unit);
    return programs->by_unit[number];
}

static struct kernel create_kernel(struct device *device, struct program *program, const char *name)
{
    struct kernel kernel = {.name = name};
    if (name)
        kernel.handle =
            device->backend->kernel_create(device->context, program->handle, name, &kernel.limits);
    return kernel;
}

const struct region_code *program_find(struct task *task, const struct accrt_region *region)
{
    struct device *device = task->device;
    struct program *program = program_of(task, region->unit);
    struct region_code *code = &program->regions[region->index];
    if (!code->kernel.handle) {
        const struct accrt_plan *plan = &region->plans[device->info.schedule];
        code->kernel = create_kernel(device, program, plan->kernel);
        code->finish = create_kernel(device, program, plan->finish);
        code->constants = program->constants;
    }
    return code;
}

static void destroy(const struct backend *backend, struct program *program)
{
    for (size_t i = 0; i < program->region_count; i++) {
        if (program->regions[i].kernel.handle)
            backend->kernel_destroy(program->regions[i].kernel.handle);
        if (program->regions[i].finish.handle)
            backend->kernel_destroy(program->regions[i].finish.handle);
    }
    backend->program_destroy(program->handle);
    free(program);
}

void programs_close(struct device *device)
{
    struct programs *programs = &device->programs;
    for (size_t i = 0; i < programs->count; i++)
        if (programs->by_unit[i])
            destroy(device->backend, programs->by_unit[i]);
    free(programs->by_unit);
    *programs = (struct programs){0};
}
