/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "launch/direct.h"

#include <inttypes.h>
#include <string.h>

#include "data/directive.h"
#include "data/mappings.h"
#include "launch/argument.h"
#include "program/direct_kernels.h"

static bool is_number(const struct accrt_type *type)
{
    return type->kind == ACCRT_SIGNED || type->kind == ACCRT_UNSIGNED || type->kind == ACCRT_REAL;
}

/* Signed and unsigned integers go together, as they do between C and OpenCL's typedefs.  A pointer
   to bytes may stand for any.  */
static bool types_differ(const struct accrt_type *ours, const struct parameter *theirs)
{
    while (ours && ours->kind == ACCRT_ARRAY && theirs->role == PARAMETER_POINTER)
        ours = ours->element;
    if (!ours || !is_number(&theirs->type))
        return false;
    if (theirs->role == PARAMETER_POINTER && (!is_number(ours) || ours->size == 1))
        return false;
    return ours->size != theirs->type.size ||
           (is_number(ours) && (ours->kind == ACCRT_REAL) != (theirs->type.kind == ACCRT_REAL));
}

static char *describe_argument(bool is_pointer, const struct accrt_type *type, size_t size)
{
    while (is_pointer && type && type->kind == ACCRT_ARRAY)
        type = type->element;
    if (!type || !is_number(type))
        return is_pointer ? xasprintf("a pointer") : xasprintf("a value of %zu bytes", size);
    const char *kind = type->kind == ACCRT_REAL ? "real" : "integer";
    return is_pointer ? xasprintf("a pointer to %" PRIdPTR "-bit %ss", 8 * type->size, kind)
                      : xasprintf("%s %" PRIdPTR "-bit %s", type->size == 1 ? "an" : "a",
                                  8 * type->size, kind);
}

static void check_prototype(const struct accrt_call *call, const struct direct_launch *launch,
                            const struct kernel_source *source)
{
    const struct direct_kernel *kernel = launch->kernel;
    if (!kernel->parameters)
        return;
    if (kernel->parameter_count != launch->argument_count)
        fatal_as(acc_error_invalid_argument,
                 "the prototype of '%s' has %zu parameters, but the kernel in %s has %zu%s",
                 launch->name, launch->argument_count, source->name, kernel->parameter_count,
                 kernel->needs_shared ? ", besides the local pointer that 'shared' stands for"
                                      : "");
    for (size_t i = 0; i < launch->argument_count; i++) {
        const struct parameter *theirs = &kernel->parameters[i];
        const struct accrt_type *type = call->site->layouts[i].type;
        bool is_pointer = section_of(call, i).kind != ACCRT_MAP_FIRSTPRIVATE;
        size_t size = launch->arguments[i].size;
        if (theirs->role == (is_pointer ? PARAMETER_VALUE : PARAMETER_POINTER) ||
            (theirs->size && theirs->size != size) || types_differ(type, theirs))
            fatal_as(acc_error_invalid_argument,
                     "parameter %zu of '%s' is %s in the prototype, but %s in %s", i + 1,
                     launch->name, describe_argument(is_pointer, type, size),
                     theirs->declaration ? xasprintf("'%s'", theirs->declaration)
                                         : xasprintf("has %zu bytes", theirs->size),
                     source->name);
    }
}

static size_t size_from(intptr_t value, intptr_t least, const char *clause)
{
    if (value < least)
        fatal_as(acc_error_invalid_argument,
                 "a size in '%s' is %" PRIdPTR ", but it must be at least %" PRIdPTR, clause, value,
                 least);
    return (size_t)value;
}

static void check_dimensions(const size_t *sizes, const size_t *limits, const char *clause,
                             const struct device *device)
{
    for (int i = 0; i < DIRECT_DIMENSIONS; i++)
        if (sizes[i] > limits[i])
            fatal_as(acc_error_invalid_argument,
                     "the %s is too large: its size along %c is %zu, but device %s allows %zu",
                     clause, "xyz"[i], sizes[i], device -> label, limits[i]);
}

static void check_shape(const struct direct_launch *launch, const struct device *device)
{
    const struct direct_kernel *kernel = launch->kernel;
    const size_t *block = launch->block, *required = kernel->required_block;
    check_dimensions(launch->grid, kernel->most_grid, "grid", device);
    check_dimensions(block, kernel->most_block, "block", device);
    if (required[0] && memcmp(block, required, sizeof launch->block) != 0)
        fatal_as(acc_error_invalid_argument,
                 "the block is (%zu, %zu, %zu), but the kernel '%s' requires (%zu, %zu, %zu)",
                 block[0], block[1], block[2], launch->name, required[0], required[1], required[2]);
    if (block[0] * block[1] * block[2] > kernel->most_threads)
        fatal_as(acc_error_invalid_argument,
                 "the block is too large: it has %zu threads, but '%s' may have %zu on device %s",
                 block[0] * block[1] * block[2], launch->name, kernel->most_threads, device->label);
    if (launch->shared_bytes > kernel->most_shared_bytes)
        fatal_as(acc_error_invalid_argument,
                 "'shared' asks for %zu bytes, but '%s' may have %zu on device %s",
                 launch->shared_bytes, launch->name, kernel->most_shared_bytes, device->label);
    if (kernel->needs_shared && !launch->shared_bytes)
        fatal_as(
            acc_error_invalid_argument,
            "the kernel '%s' has a local pointer; give the size of its memory in 'shared(bytes)'",
            launch->name);
}

/* *ADDRESS is room for a pointer.  */
static struct direct_argument pass(struct task *task, const struct accrt_call *call, size_t index,
                                   uint64_t *address)
{
    struct section argument = section_of_argument(call, index);
    if (argument.kind == ACCRT_MAP_FIRSTPRIVATE)
        return (struct direct_argument){(const void *)argument.host.start,
                                        range_size(argument.host)};
    struct block *no_copy;
    struct range reach;
    *address = argument_slot(task, call, &argument, NULL, &no_copy, &reach);
    if (argument.kind == ACCRT_MAP_USE_DEVICE_PTR)
        mapping_expose(present_find_pointer(&task->device->present, argument.base, argument.base));
    return (struct direct_argument){address, sizeof *address};
}

/* Tools count the blocks as gangs, and a block's rows as workers.  */
static void enqueue(struct task *task, const struct direct_launch *launch)
{
    const size_t *grid = launch->grid, *block = launch->block;
    struct shape shape = {grid[0] * grid[1] * grid[2], block[1] * block[2], block[0], 0};
    /* A grid that is computed from a count is empty when there is nothing to do.  */
    if (!grid[0] || !grid[1] || !grid[2])
        return;
    uint64_t slots[ACCRT_SLOT_ARGUMENTS] = {[ACCRT_SLOT_GRID] = (uint64_t)grid[1] << 32 | grid[0]};
    task_begin_launch(task, launch->name, &shape, slots);
    task->device->backend->direct->launch(queue_submit(task->device, task->queue), launch);
    task_end_operation(task, acc_ev_enqueue_launch_start);
}

void direct_run(struct device *device, const struct accrt_call *call,
                const struct accrt_direct *kernel)
{
    if (!device->backend->direct)
        fatal_as(
            acc_error_device_unavailable,
            "the hand-written kernel '%s' cannot run on device %s; set ACC_DEVICE_TYPE to nvidia "
            "or opencl",
            kernel->name, device->label);
    size_t count = (size_t)call->site->argument_count;
    struct direct_argument arguments[count + 1];
    uint64_t addresses[count + 1];
    struct direct_launch launch = {.name = kernel->name,
                                   .shared_bytes = size_from(kernel->shared_bytes, 0, "shared"),
                                   .arguments = arguments,
                                   .argument_count = count};
    for (int i = 0; i < DIRECT_DIMENSIONS; i++) {
        launch.grid[i] = size_from(kernel->grid[i], 0, "grid");
        launch.block[i] = size_from(kernel->block[i], 1, "block");
    }

    struct task task = directive_begin(device, call, call->async, acc_ev_none);
    OBSERVE(compute_begin, &task);
    const struct kernel_source *source;
    launch.kernel = direct_find(device, kernel, &source);
    for (size_t i = 0; i < count; i++)
        arguments[i] = pass(&task, call, i, &addresses[i]);
    check_prototype(call, &launch, source);
    check_shape(&launch, device);
    enqueue(&task, &launch);
    OBSERVE(compute_end, &task);
    task_end(&task);
}
