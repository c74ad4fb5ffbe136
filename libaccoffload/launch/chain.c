/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "launch/chain.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/settings.h"
#include "launch/script.h"
#include "launch/streams.h"

enum {
    MOST_LAUNCHES = 64,
    MOST_TILES_PER_THREAD = 4,
    /* A tile has this many times the rows that the widest margin takes from it.  */
    ROWS_PER_MARGIN = 4,
    /* A wave takes this part of a core's own cache.  */
    WAVES_PER_CACHE = 4,
    /* A wavefront that has fewer rows in that cache is too shallow, and uses the shared one.  */
    LEAST_CACHED_ROWS = 12,
    /* Of that, a core gets at most this many times its own: it may reach only a part.  */
    MOST_SHARE = 32,
    /* Of a launch that one thread may run, beside those of the chain's first.  */
    SLIGHT_WORK = 64,
};

struct stage {
    const struct accrt_region *region;
    struct place place;
    uint64_t *slots;
    size_t gangs; /* without a chain */
    int64_t rows;
    struct margins margins;
};

struct chain {
    struct scene scene;
    size_t threads;
    int64_t rows;        /* of the first launch, which all but those of one row about have */
    uint64_t iterations; /* likewise; 0 if unknown */
    int64_t reach;       /* the widest margin */
    size_t row_bytes;
    size_t count, sweeps; /* its launches, and those with several rows */
    struct stage stages[MOST_LAUNCHES];
    int64_t tiles, waves, wave_rows; /* once it runs */
    struct streams streams;
};

static _Thread_local struct chain *pending;

/* With a grain of zero, chains are made whether or not they pay.  */
static bool is_forced(void)
{
    return settings()->grain == 0;
}

/* Running a chain.  */

static accrt_gang_function *kernel_of(const struct chain *chain, const struct stage *stage)
{
    return stage->region->multicore->kernel[chain->scene.device->info.isa];
}

/* Runs the rows of STAGE from FIRST up to END, as one of its gangs.  */
static void run_piece(const struct chain *chain, const struct stage *stage, int64_t first,
                      int64_t end, int64_t gang)
{
    first = MAX(first, 0);
    end = MIN(end, stage->rows);
    bool has_partials = stage->region->multicore->finish && stage->rows > 1;
    /* Every gang must leave its partial result.  */
    if (first >= end && !has_partials)
        return;
    if (first >= end)
        first = end = 1;
    uint64_t slots[stage->region->sweep->slot_count];
    memcpy(slots, stage->slots, sizeof slots);
    slots[ACCRT_SLOT_WINDOW] = stage->rows > 1 ? (uint64_t)end << 32 | (uint64_t)first : 0;
    place_set(stage->place);
    kernel_of(chain, stage)(slots, has_partials ? (uint32_t)gang : 0);
}

/* There are TILES borders, and a half tile at each end, whose outer border lies beyond all rows.  */
static int64_t border(const struct chain *chain, int64_t number)
{
    enum { FAR = 40 };
    if (number == 0 || number > chain->tiles)
        return (number ? 1 : -1) * (INT64_C(1) << FAR);
    return chain->rows * (2 * number - 1) / (2 * chain->tiles);
}

static void run_waves(const struct chain *chain, int64_t tile)
{
    int64_t left = border(chain, tile), right = border(chain, tile + 1), done = left;
    for (int64_t wave = 0; wave < chain->waves; wave++) {
        int64_t front = MAX(left, 0) + (wave + 1) * chain->wave_rows;
        front = wave + 1 < chain->waves ? MIN(front, right) : right;
        for (const struct stage *s = chain->stages; s < chain->stages + chain->count; s++)
            run_piece(chain, s, MAX(done + s->margins.end, left + s->margins.first),
                      front + s->margins.end, chain->tiles + tile * chain->waves + wave);
        done = front;
    }
}

/* These two are gangs to the team, whose only slot is the chain.  */

static void run_tile(const uint64_t *data, uint32_t tile)
{
    const struct chain *chain = (const struct chain *)*data;
    run_waves(chain, tile);
    if (tile == 0)
        run_waves(chain, chain->tiles);
}

static void run_seam(const uint64_t *data, uint32_t seam)
{
    const struct chain *chain = (const struct chain *)*data;
    int64_t middle = border(chain, seam + 1);
    for (const struct stage *s = chain->stages; s < chain->stages + chain->count; s++)
        run_piece(chain, s, middle + s->margins.end, middle + s->margins.first, seam);
}

static void prepare_stage(struct stage *stage, size_t gangs)
{
    const struct accrt_plan *plan = &stage->region->plans[ACCRT_SCHEDULE_CPU];
    if (!stage->region->multicore->finish && gangs > stage->gangs)
        gangs = stage->gangs;
    stage->slots[ACCRT_SLOT_GANGS] = gangs;
    stage->slots[ACCRT_SLOT_GRID] = UINT64_C(1) << 32 | gangs;
    stage->slots[ACCRT_SLOT_PARTIALS] =
        (uintptr_t)accrt_frame_push(gangs * (size_t)plan->partial_bytes);
}

static void finish_stage(const struct chain *chain, const struct stage *stage)
{
    accrt_gang_function *finish = stage->region->multicore->finish;
    if (finish)
        chain->scene.device->backend->team_run(finish, stage->slots, 1, 1, false);
}

static int64_t wave_rows(const struct chain *chain)
{
    size_t bytes = chain->scene.device->info.core_cache_bytes / WAVES_PER_CACHE;
    int64_t rows = (int64_t)MAX(bytes / chain->row_bytes, 1);
    return is_forced() ? MIN(rows, 1 + chain->rows / 16) : rows;
}

static void run_in_tiles(struct chain *chain)
{
    int64_t threads = (int64_t)chain->threads;
    int64_t room = chain->rows / MAX(chain->reach * (is_forced() ? 2 : ROWS_PER_MARGIN), 1);
    chain->tiles =
        MIN(room > threads ? room - room % threads : room, threads * MOST_TILES_PER_THREAD);
    chain->wave_rows = wave_rows(chain);
    chain->waves = howmany(howmany(chain->rows, chain->tiles), chain->wave_rows);
    size_t pieces = (size_t)(chain->tiles + (chain->tiles + 1) * chain->waves);
    OBSERVE(chain_begin, chain->scene, chain->count, (size_t)chain->tiles);
    for (struct stage *s = chain->stages; s < chain->stages + chain->count; s++)
        prepare_stage(s, s->rows > 1 ? pieces : 1);
    const struct backend *backend = chain->scene.device->backend;
    uint64_t data = (uintptr_t)chain;
    backend->team_run(run_tile, &data, (size_t)chain->tiles, chain->threads, false);
    /* Without margins the seams are empty, and only leave their partial results.  */
    backend->team_run(run_seam, &data, (size_t)chain->tiles, chain->reach ? chain->threads : 1,
                      false);
    for (size_t i = 0; i < chain->count; i++)
        finish_stage(chain, &chain->stages[i]);
}

static void run_in_turn(struct chain *chain)
{
    for (struct stage *s = chain->stages; s < chain->stages + chain->count; s++) {
        prepare_stage(s, s->gangs);
        place_set(s->place);
        chain->scene.device->backend->team_run(kernel_of(chain, s), s->slots, s->gangs,
                                               chain->threads, false);
        finish_stage(chain, s);
    }
}

void chain_finish(void)
{
    struct chain *chain = pending;
    if (!chain)
        return;
    pending = NULL;
    struct place place = place_current();
    place_set(chain->stages[0].place);
    (chain->sweeps > 1 ? run_in_tiles : run_in_turn)(chain);
    place_set(place);
    accrt_frame_pop(chain->count);
    for (size_t i = 0; i < chain->count; i++)
        free(chain->stages[i].slots);
    free(chain);
}

void chain_before_use(struct range bytes, bool is_write)
{
    if (pending && streams_conflict(&pending->streams, bytes, is_write))
        chain_finish();
}

/* Making a chain.  */

struct candidate {
    const struct chain_launch *launch;
    int64_t rows;
    uint64_t iterations;
    struct margins margins;
    struct streams streams;
};

static int64_t reach_of(const struct candidate *new)
{
    struct margins margins = new->margins;
    return new->rows > 1 ? MAX(llabs(margins.first), llabs(margins.end))
                         : howmany(margins.first - margins.end, 2);
}

static size_t shared_cache(const struct device_info *info, size_t threads)
{
    return MIN(info->shared_cache_bytes, threads * MOST_SHARE * info->core_cache_bytes);
}

static bool needs_shared_cache(const struct device_info *info, size_t row_bytes)
{
    return info->core_cache_bytes < LEAST_CACHED_ROWS * row_bytes;
}

/* Whether tiles with margins of that REACH would still be enough for all threads, and their
   wavefronts fit in a cache.  */
static bool has_room_for(const struct chain *chain, int64_t reach)
{
    if (is_forced())
        return 4 * reach <= chain->rows;
    const struct device_info *info = &chain->scene.device->info;
    size_t cache = needs_shared_cache(info, chain->row_bytes)
                       ? shared_cache(info, chain->threads) / 2 / chain->threads
                       : info->core_cache_bytes;
    return reach <= chain->reach ||
           ((int64_t)chain->threads * ROWS_PER_MARGIN * reach <= chain->rows &&
            (size_t)(reach + wave_rows(chain)) * chain->row_bytes <= cache);
}

static bool fits(const struct chain *chain, struct candidate *new)
{
    return (new->rows == 1 || is_forced() || llabs(new->rows - chain->rows) <= chain->rows / 8) &&
           streams_follow(&chain->streams, &new->streams, &new->margins) &&
           has_room_for(chain, reach_of(new));
}

static bool is_slight(const struct chain *chain, const struct candidate *new)
{
    return is_forced() ||
           (new->iterations &&new->iterations * chain->threads <= chain->iterations / SLIGHT_WORK);
}

/* A launch along an edge of the arrays joins as one row.  */
static bool may_append(const struct chain *chain, struct candidate *new)
{
    if (chain->count == MOST_LAUNCHES || chain->streams.count + new->streams.count > MOST_STREAMS)
        return false;
    if (fits(chain, new))
        return true;
    if (new->rows == 1 || !is_slight(chain, new))
        return false;
    struct candidate flat = *new;
    flat.rows = 1;
    streams_flatten(&flat.streams);
    if (!fits(chain, &flat))
        return false;
    *new = flat;
    return true;
}

/* Data gains nothing if all of it is in the cache that its wavefronts would use.  */
static bool may_start(const struct candidate *new)
{
    const struct device_info *info = &new->launch->task->device->info;
    size_t threads = new->launch->threads, bytes = streams_bytes(&new->streams);
    if (new->launch->is_last || new->rows == 1)
        return false;
    size_t cache = needs_shared_cache(info, bytes / (size_t) new->rows)
                       ? shared_cache(info, threads)
                       : threads * info->core_cache_bytes;
    return is_forced() || (new->rows >= (int64_t)threads *MOST_TILES_PER_THREAD &&bytes > cache);
}

static void start(const struct candidate *first)
{
    pending = xreallocarray(NULL, 1, sizeof *pending);
    memset(pending, 0, offsetof(struct chain, streams.at));
    pending->scene = task_scene(first->launch->task);
    pending->threads = first->launch->threads;
    pending->rows = first->rows;
    pending->iterations = first->iterations;
}

static void append(struct chain *chain, struct candidate *new)
{
    const struct chain_launch *launch = new->launch;
    size_t slot_count = (size_t)launch->region->sweep->slot_count;
    uint64_t *slots = xreallocarray(NULL, slot_count, sizeof *slots);
    memcpy(slots, launch->slots, slot_count * sizeof *slots);
    chain->stages[chain->count++] = (struct stage){launch->region, place_current(), slots,
                                                   launch->gangs,  new->rows,       new->margins};
    chain->sweeps += new->rows > 1;
    chain->reach = MAX(chain->reach, reach_of(new));
    size_t known = chain->streams.count;
    for (size_t i = 0; i < new->streams.count; i++) {
        new->streams.at[i].margins = new->margins;
        streams_add(&chain->streams, new->streams.at[i]);
    }
    if (chain->streams.count != known || !chain->row_bytes)
        chain->row_bytes = streams_bytes(&chain->streams) / (size_t)chain->rows + 1;
}

static bool may_defer(const struct chain_launch *launch)
{
    if (!launch->region->sweep ||
        (!pending && (launch->is_last || (launch->is_brief && !is_forced()))))
        return false;
    return !settings()->is_synchronous && !settings()->tuning_log &&
           !observers_need(OBSERVER_NEEDS_PROMPT_LAUNCHES);
}

static bool describe(struct candidate *new, const struct chain_launch *launch)
{
    const struct accrt_region *region = launch->region;
    new->launch = launch;
    new->iterations = region->iterations ? script_value(region->iterations, launch->slots) : 0;
    new->rows = script_run_sweep(region->sweep, launch->slots, &new->streams);
    return new->rows > 0 && new->rows <= UINT32_MAX;
}

bool chain_take(const struct chain_launch *launch)
{
    struct candidate new;
    bool is_described = may_defer(launch) && describe(&new, launch);
    if (!is_described || !pending || !may_append(pending, &new)) {
        chain_finish();
        if (!is_described || !may_start(&new))
            return false;
        new.margins = (struct margins){0};
        start(&new);
    }
    append(pending, &new);
    return true;
}
