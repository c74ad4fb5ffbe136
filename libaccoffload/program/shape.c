/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "program/shape.h"

#include <inttypes.h>
#include <sys/param.h>

#include "base/report.h"
#include "base/settings.h"

enum {
    DEFAULT_LANES = 128,
    FINISH_LANES = 128,
    CPU_GANGS_PER_UNIT = 4,
    GPU_WAVES = 2, /* how many times the default gangs fill a GPU */
    SIMULATOR_GANGS = 3,
    LEAST_ROOM = 16 << 10, /* for an array of unknown size, unless memory is short */
    ALL_ROOM = 256 << 20,  /* for all of them, if that is more */
    SCRATCH_SHARE = 8,     /* of device memory, for a default shape */
};

/* Each queue has scratch memory of its own.  */
static const size_t MOST_SCRATCH = (size_t)2 << 30;

/* Returns A * B + C, or SIZE_MAX on overflow.  */
static size_t multiply_add(size_t a, size_t b, size_t c)
{
    size_t result;
    if (__builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result))
        return SIZE_MAX;
    return result;
}

static size_t frame_bytes(const struct accrt_plan *plan, struct shape shape, enum accrt_frame frame)
{
    return multiply_add((size_t)plan->frames[ACCRT_GANG_ARRAYS + frame], shape.array_bytes,
                        (size_t)plan->frames[frame]);
}

size_t shape_frame_bytes(const struct accrt_plan *plan, struct shape shape)
{
    size_t worker = multiply_add(shape.vector_length, frame_bytes(plan, shape, ACCRT_LANE_BYTES),
                                 frame_bytes(plan, shape, ACCRT_WORKER_BYTES));
    size_t gang = multiply_add(shape.workers, worker, frame_bytes(plan, shape, ACCRT_GANG_BYTES));
    size_t padded = multiply_add(shape.gangs, gang, DEVICE_ALIGNMENT - 1);
    return padded == SIZE_MAX ? SIZE_MAX : padded - padded % DEVICE_ALIGNMENT;
}

size_t shape_scratch_bytes(const struct accrt_plan *plan, struct shape shape)
{
    size_t partials =
        multiply_add((size_t)plan->partial_arrays, shape.array_bytes, (size_t)plan->partial_bytes);
    return multiply_add(shape.gangs, partials, shape_frame_bytes(plan, shape));
}

static size_t lane_limit(const struct accrt_plan *plan, struct kernel_limits limits)
{
    size_t local_bytes = (size_t)plan->local_bytes;
    if (local_bytes > limits.local_bytes)
        fatal("this region needs %zu bytes of work-group memory per lane, but the device has %zu "
              "in all; use fewer or smaller reduction variables",
              local_bytes, limits.local_bytes);
    return local_bytes ? MIN(limits.lanes, limits.local_bytes / local_bytes) : limits.lanes;
}

/* How many groups of LANES a compute unit holds at once, or 0 if the driver has not told.  */
static size_t resident_groups(const struct device_info *info, const struct kernel_limits *limits,
                              size_t lanes)
{
    size_t warps = howmany(lanes, info->warp_lanes);
    return warps <= MOST_WARPS ? limits->resident[warps - 1] : 0;
}

/* The size of group that keeps most lanes resident.  Another size has to beat those before it by
   an eighth, since large groups wait longer at barriers and share out a short loop less evenly.  */
static size_t default_lanes(const struct device_info *info, const struct kernel_limits *limits)
{
    static const size_t sizes[] = {DEFAULT_LANES, 256, 64, 512, 1024};
    size_t best = DEFAULT_LANES, most = 0;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        size_t resident = sizes[i] * resident_groups(info, limits, sizes[i]);
        if (resident > most + most / 8) {
            best = sizes[i];
            most = resident;
        }
    }
    return best;
}

/* With several workers, each is one warp wide.  When the limit of LANES binds, a default gives way
   before a clause does, and workers before vector lanes.  */
static struct shape work_group(const struct device_info *info, const struct accrt_plan *plan,
                               size_t lanes, size_t usual_lanes, struct shape asked)
{
    size_t max_workers = MIN(lanes, info->max_workers);
    size_t width = asked.vector_length;
    if (!width && asked.workers)
        width = MIN(info->warp_lanes, lanes / MIN(asked.workers, max_workers));
    else if (!width)
        width = plan->levels & ACCRT_WORKER ? info->warp_lanes : usual_lanes;
    width = MIN(width, MIN(lanes, info->max_vector_length));

    size_t height = asked.workers;
    if (!height && plan->levels & ACCRT_WORKER)
        height = (asked.vector_length ? DEFAULT_LANES : usual_lanes) / info->warp_lanes;
    height = MIN(MAX(height, 1), MIN(max_workers, lanes / width));
    return (struct shape){1, height, width, 0};
}

/* On a GPU the gangs come in whole waves, so that none runs while most of the device is idle.
   None is launched that would have no iteration.  */
static size_t default_gangs(const struct device_info *info, const struct accrt_plan *plan,
                            const struct kernel_limits *limits, struct shape group)
{
    if (info->simulator)
        return SIMULATOR_GANGS;
    if (plan->levels & ACCRT_KEEPS_SUMS)
        return info->compute_units;
    /* More gangs would balance nothing, and move more data between the cores' caches.  */
    if (info->scatters_gangs && plan->levels & ACCRT_EVEN_WORK)
        return MAX(info->compute_units, 2);
    if (info->lanes_per_unit == 0)
        return info->compute_units * CPU_GANGS_PER_UNIT;
    size_t lanes = MAX(group.workers * group.vector_length, info->warp_lanes);
    size_t resident = resident_groups(info, limits, lanes);
    if (!resident)
        resident = MAX(info->lanes_per_unit / lanes, 1);
    size_t gangs = info->compute_units * resident * GPU_WAVES;
    size_t share = plan->levels & ACCRT_LANES_SHARE_GANGS ? group.workers * group.vector_length : 1;
    return limits->gang_iterations ? MIN(gangs, (limits->gang_iterations - 1) / share + 1) : gangs;
}

static size_t scratch_budget(const struct device_info *info)
{
    return MIN(MIN(info->memory / SCRATCH_SHARE, MOST_SCRATCH), info->max_allocation);
}

bool shape_fits(const struct device_info *info, const struct accrt_plan *plan, struct shape shape)
{
    return shape_scratch_bytes(plan, shape) <= scratch_budget(info);
}

bool shape_shrink(const struct accrt_plan *plan, struct shape *shape, struct shape asked)
{
    size_t lane_bytes = frame_bytes(plan, *shape, ACCRT_LANE_BYTES);
    if (!asked.gangs && shape->gangs > 1)
        shape->gangs /= 2;
    else if (!asked.workers && shape->workers > 1 &&
             (frame_bytes(plan, *shape, ACCRT_WORKER_BYTES) || lane_bytes))
        shape->workers /= 2;
    else if (!asked.vector_length && shape->vector_length > 1 && lane_bytes)
        shape->vector_length /= 2;
    else
        return false;
    return true;
}

/* The room that SHAPE leaves for each array whose size only the kernel knows.  */
static size_t room_for_arrays(const struct device_info *info, const struct accrt_plan *plan,
                              struct shape shape)
{
    size_t fixed = shape_scratch_bytes(
        plan, (struct shape){shape.gangs, shape.workers, shape.vector_length, 0});
    shape.array_bytes = DEVICE_ALIGNMENT;
    size_t growth = shape_scratch_bytes(plan, shape) - fixed;
    size_t arrays = MAX(growth / DEVICE_ALIGNMENT, 1);
    size_t room = MIN(MAX(ALL_ROOM / arrays, LEAST_ROOM), scratch_budget(info) / arrays);
    return room - room % DEVICE_ALIGNMENT;
}

/* Only what the gangs use of it takes memory on a CPU.  */
static size_t room_for_sums(const struct device_info *info, const struct accrt_plan *plan,
                            struct shape shape)
{
    enum { ROOM = 32 << 20, SIMULATOR_ROOM = 8 << 10 };
    size_t room =
        MIN(info->simulator ? SIMULATOR_ROOM : ROOM,
            scratch_budget(info) / 4 / shape.gangs / (size_t)plan->frames[ACCRT_LANE_ARRAYS]);
    return room - room % DEVICE_ALIGNMENT;
}

struct shape shape_of_kernel(const struct device_info *info, const struct accrt_plan *plan,
                             struct kernel_limits limits, struct shape asked, bool needs_room)
{
    size_t lanes = lane_limit(plan, limits);
    struct shape shape = {1, 1, 1, 0};
    if (info->schedule == ACCRT_SCHEDULE_GPU && (plan->levels & (ACCRT_WORKER | ACCRT_VECTOR)))
        shape = work_group(info, plan, lanes, default_lanes(info, &limits), asked);

    if (plan->levels & ACCRT_ONE_GANG)
        asked.gangs = 1;
    if (asked.gangs > info->max_gangs)
        fatal_as(acc_error_invalid_argument, "num_gangs is %zu, but the device takes at most %zu",
                 asked.gangs, info->max_gangs);
    if (asked.gangs)
        shape.gangs = asked.gangs;
    else if (plan->levels & ACCRT_GANG)
        shape.gangs = default_gangs(info, plan, &limits, shape);
    needs_room &= !settings()->array_size;
    size_t known = roundup(asked.array_bytes, DEVICE_ALIGNMENT);
    shape.array_bytes = MAX(known, needs_room ? LEAST_ROOM : 0);
    bool keeps_sums = plan->levels & ACCRT_KEEPS_SUMS;
    shape.array_bytes = MAX(shape.array_bytes, keeps_sums ? DEVICE_ALIGNMENT : 0);
    while (!shape_fits(info, plan, shape) && shape_shrink(plan, &shape, asked))
        continue;
    if (needs_room)
        shape.array_bytes = MAX(known, room_for_arrays(info, plan, shape));
    else if (keeps_sums)
        shape.array_bytes = MAX(shape.array_bytes, room_for_sums(info, plan, shape));
    return shape;
}

struct shape shape_of_finish(const struct device_info *info, const struct accrt_plan *plan,
                             struct kernel_limits limits)
{
    size_t lanes = MIN(lane_limit(plan, limits), MIN(FINISH_LANES, info->max_vector_length));
    return (struct shape){1, 1, info->schedule == ACCRT_SCHEDULE_GPU ? lanes : 1, 0};
}

static size_t asked_size(intptr_t value, const char *clause)
{
    if (value == ACCRT_SIZE_DEFAULT)
        return 0;
    if (value < 0)
        fatal_as(acc_error_invalid_argument, "%s is %" PRIdPTR ", but it must be at least 1",
                 clause, value);
    /* A size that is computed from a trip count is zero when the loop is empty.  */
    return (size_t)MAX(value, 1);
}

struct shape shape_asked(const struct accrt_call *call)
{
    struct shape asked;
    asked.gangs = asked_size(call->gangs, "num_gangs");
    for (int i = 0; i < 2; i++) {
        intptr_t more = i ? call->gangs_3 : call->gangs_2;
        if (more &&
            __builtin_mul_overflow(asked.gangs, asked_size(more, "num_gangs"), &asked.gangs))
            asked.gangs = SIZE_MAX;
    }
    if (call->array_bytes < 0)
        fatal_as(acc_error_invalid_data_section,
                 "a private section has a negative length; a section is [first:length]");
    asked.array_bytes = MAX((size_t)call->array_bytes, settings()->array_size);
    asked.workers = asked_size(call->workers, "num_workers");
    asked.vector_length = asked_size(call->vector_length, "vector_length");
    return asked;
}

void shape_fill_slots(uint64_t *slots, const struct accrt_call *call, struct shape asked,
                      struct shape shape)
{
    bool is_grid = asked.gangs == shape.gangs && call->gangs_2;
    slots[ACCRT_SLOT_GANGS] = shape.gangs;
    slots[ACCRT_SLOT_GRID] = is_grid ? (uint64_t)call->gangs_2 << 32 | (uint64_t)MAX(call->gangs, 1)
                                     : UINT64_C(1) << 32 | shape.gangs;
    slots[ACCRT_SLOT_ARRAY_BYTES] = shape.array_bytes;
}
