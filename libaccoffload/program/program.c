/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "program/program.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/progress.h"
#include "base/units.h"
#include "data/mappings.h"
#include "device/managed.h"
#include "device/task.h"
#include "program/device_libc.h"

struct program {
    void *handle;
    struct block *block; /* of the constants, or null */
    uintptr_t constants;
    struct linkage linkage;
    bool is_instrumented, has_services;
    size_t region_count;
    struct region_code regions[];
};

struct programs {
    struct program **by_unit;
    size_t count;
    bool has_built_ahead;
};

/* A unit's state is a serial number and not a pointer, so that devices own all
   that is built and a unit may be unloaded at any time.  */
size_t program_unit_number(struct accrt_unit *unit)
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

/* The address of the services and an observer's word go before them.  */
static void upload_constants(struct task *task, struct program *program)
{
    const struct linkage *linkage = &program->linkage;
    program->block = memory_allocate(task->device, DEVICE_ALIGNMENT + linkage->constants_size,
                                     "the kernels' constants");
    program->constants = program->block->range.start + DEVICE_ALIGNMENT;
    task_publish(task, program->constants, linkage->constants, linkage->constants_size,
                 "(constants)");
}

/* The caller frees its source.  MACROS may be null.  */
static struct kernel_text text_of(const struct device *device, const struct linkage *linkage,
                                  const char *macros)
{
    const struct accrt_unit *unit = linkage->units[0].unit;
    bool must_unfuse = observers_need(OBSERVER_NEEDS_UNFUSED);
    return (struct kernel_text){
        .file = unit->file,
        .source = linkage_text(linkage, must_unfuse ? device->backend->unfusing : "",
                               macros ? macros : ""),
        .is_unfused = must_unfuse || linkage->flags & ACCRT_UNIT_NO_CONTRACT,
        .unit = macros || must_unfuse ? NULL : unit};
}

struct other_texts {
    const struct device *device;
    const struct accrt_unit *built;
    struct kernel_text *at;
    size_t count;
};

static bool add_other_text(const struct accrt_unit *unit, void *data)
{
    struct other_texts *texts = data;
    if (unit == texts->built || !unit->region_count)
        return false;
    struct linkage linkage = linkage_create(unit, texts->device->info.dialect);
    texts->at = xreallocarray(texts->at, texts->count + 1, sizeof *texts->at);
    texts->at[texts->count++] = text_of(texts->device, &linkage, NULL);
    linkage_free(&linkage);
    return false;
}

/* If one unit was not in the cache, the others are unlikely to be.  */
static void build_others_ahead(struct device *device, const struct accrt_unit *built)
{
    if (!device->backend->build_ahead || device->programs->has_built_ahead || device->is_exiting)
        return;
    struct other_texts texts = {.device = device, .built = built};
    units_find(add_other_text, &texts);
    device->backend->build_ahead(device->context, texts.at, texts.count);
    device->programs->has_built_ahead = true;
}

static void compile(struct device *device, struct program *program, const struct accrt_unit *unit)
{
    const char *macros = NULL;
    bool was_compiled = false;
    OBSERVE(instrument, &program->linkage, &macros);
    program->is_instrumented = macros;
    struct kernel_text text = text_of(device, &program->linkage, macros);
    text.was_compiled = &was_compiled;
    progress_begin(unit->file);
    program->handle = device->backend->build(device->context, &text);
    progress_end();
    free((void *)text.source);
    if (was_compiled && !macros)
        build_others_ahead(device, unit);
}

static struct program *build(struct task *task, const struct accrt_unit *unit)
{
    struct device *device = task->device;
    size_t count = (size_t)unit->region_count;
    struct program *program = xcalloc(1, sizeof *program + count * sizeof *program->regions);
    program->region_count = count;
    program->linkage = linkage_create(unit, device->info.dialect);
    linkage_check(&program->linkage);
    const char *why = device_obstacle_for(device, unit->file, program->linkage.flags);
    if (why)
        fatal("device %s (%s) cannot run this region: %s", device->label, device->info.name, why);
    compile(device, program, unit);
    return program;
}

static void destroy(const struct backend *backend, struct program *program)
{
    for (size_t i = 0; i < program->region_count; i++) {
        if (program->regions[i].kernel.handle)
            backend->kernel_destroy(program->regions[i].kernel.handle);
        if (program->regions[i].finish.handle)
            backend->kernel_destroy(program->regions[i].finish.handle);
        free(program->regions[i].needs.globals);
    }
    backend->program_destroy(program->handle);
    linkage_free(&program->linkage);
    free(program);
}

static void forget_library(struct device *device, struct range library)
{
    for (size_t i = 0; i < device->programs->count; i++) {
        struct program *program = device->programs->by_unit[i];
        if (!program ||
            !range_contains(library, range_at((uintptr_t)program->linkage.units->unit, 1)))
            continue;
        if (program->block)
            memory_free(device, program->block);
        destroy(device->backend, program);
        device->programs->by_unit[i] = NULL;
    }
}

static void close_programs(struct device *device)
{
    struct programs *programs = device->programs;
    for (size_t i = 0; i < programs->count; i++)
        if (programs->by_unit[i])
            destroy(device->backend, programs->by_unit[i]);
    free(programs->by_unit);
    free(programs);
    device->programs = NULL;
    device->forget_library = NULL;
}

static struct programs *programs_of(struct device *device)
{
    if (!device->programs) {
        device->programs = xcalloc(1, sizeof *device->programs);
        device->forget_library = forget_library;
        device_at_shutdown(device, close_programs);
    }
    return device->programs;
}

static struct program *program_of(struct task *task, struct accrt_unit *unit)
{
    struct programs *programs = programs_of(task->device);
    size_t number = program_unit_number(unit);
    if (number >= programs->count) {
        programs->by_unit = xreallocarray(programs->by_unit, number + 1, sizeof(struct program *));
        while (programs->count <= number)
            programs->by_unit[programs->count++] = NULL;
    }
    if (!programs->by_unit[number])
        programs->by_unit[number] = build(task, unit);
    return programs->by_unit[number];
}

static struct kernel create_kernel(struct device *device, struct program *program, const char *name,
                                   const struct accrt_plan *plan)
{
    struct kernel kernel = {.name = name};
    if (name)
        kernel.handle = device->backend->kernel_create(device->context, program->handle, name,
                                                       (size_t)plan->local_bytes, &kernel.limits);
    return kernel;
}

static void prepare(struct task *task, struct program *program, const struct accrt_region *region,
                    struct region_code *code)
{
    struct device *device = task->device;
    code->needs = linkage_needs(&program->linkage, &region->needs);
    code->linkage = &program->linkage;
    code->is_instrumented = program->is_instrumented;
    code->plan = region->plans[device->info.schedule];
    for (int i = 0; region->needs.routine_count && i < ACCRT_FRAME_COUNT; i++)
        code->plan.frames[i] += program->linkage.frames[i];
    if (!device->info.finishes_reductions)
        code->plan.levels &= ~(intptr_t)ACCRT_FINISHES_ITSELF;
    if (code->plan.levels & ACCRT_FINISHES_ITSELF)
        code->plan.finish = NULL;
    code->kernel = create_kernel(device, program, code->plan.kernel, &code->plan);
    code->finish = create_kernel(device, program, code->plan.finish, &code->plan);
    bool needs_services = code->needs.flags & (ACCRT_NEEDS_REPORTS | ACCRT_NEEDS_HEAP);
    if (!program->constants &&
        (program->linkage.constants_size || needs_services || program->is_instrumented))
        upload_constants(task, program);
    code->constants = program->constants;
    uint64_t services = needs_services ? device_libc_prepare(task, code->needs.flags) : 0;
    if (services && !program->has_services) {
        task_publish(task, program->constants - sizeof services, &services, sizeof services,
                     "(constants)");
        program->has_services = true;
    }
}

static uint64_t slot_value(struct task *task, const struct accrt_global *global)
{
    const struct device *device = task->device;
    uintptr_t address = (uintptr_t)global->address;
    if (global->is_device_pointer)
        return *(const uintptr_t *)address;
    if (managed_holds(device, address))
        return address;
    struct mapping *mapping = present_find_pointer(&device->present, address, address);
    struct section variable = {.name = global->name,
                               .host = range_at(address, (size_t)global->size)};
    if (!mapping || mapping->host.end <= address)
        mapping = section_require(device, &variable);
    mapping_note_use(task, mapping);
    return mapping_translate(mapping, address);
}

static void update_global(struct task *task, struct program *program, struct linked_global linked)
{
    uint64_t old, value = slot_value(task, linked.global);
    char *slot = program->linkage.constants + linked.slot;
    memcpy(&old, slot, sizeof old);
    if (old == value)
        return;
    /* Kernels in the queues still mean the old one.  */
    if (old)
        queues_drain(task->device);
    memcpy(slot, &value, sizeof value);
    task_publish(task, program->constants + linked.slot, slot, sizeof value, "(constants)");
}

const struct region_code *program_find(struct task *task, const struct accrt_region *region)
{
    struct program *program = program_of(task, region->unit);
    struct region_code *code = &program->regions[region->index];
    if (!code->kernel.handle)
        prepare(task, program, region, code);
    for (size_t i = 0; i < code->needs.global_count; i++)
        update_global(task, program, code->needs.globals[i]);
    return code;
}
