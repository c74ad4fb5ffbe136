/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* ACCOFFLOAD_COMPARE=1: the result of each region, checked against its host version's.  */

#include <stdlib.h>
#include <string.h>

#include "base/observer.h"
#include "data/clauses.h"
#include "device/needs.h"
#include "tools/compare/difference.h"
#include "tools/compare/named_data.h"
#include "tools/compare/options.h"
#include "tools/compare/replay.h"

struct comparison {
    const struct accrt_call *call;
    const struct accrt_region *region;
    struct snapshot *snapshot;
    struct replay *replay;
    struct comparison *outer;
};

/* Of the regions that this thread is running.  */
static _Thread_local struct comparison *innermost;

/* It stands in for the lock of a device whose regions would otherwise run side by side.  */
static pthread_mutex_t host_regions = PTHREAD_MUTEX_INITIALIZER;

enum note { NOTE_REGION, NOTE_LENGTH, NOTE_OVERRUN, NOTE_TYPE, NOTE_REVERSAL };

/* Whether SITE has had no note of that KIND so far.  Each kind has a byte of the site as its key.  */
static bool is_first_note(const struct accrt_site *site, enum note kind)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct ranges noted;
    pthread_mutex_lock(&lock);
    bool is_first = !ranges_holding(&noted, (uintptr_t)site + kind);
    if (is_first) {
        struct range *range = xcalloc(1, sizeof *range);
        *range = range_at((uintptr_t)site + kind, 1);
        ranges_insert(&noted, range);
    }
    pthread_mutex_unlock(&lock);
    return is_first;
}

/* Returns why REGION's host version may rightly give another result, or null.  */
static const char *variation_of(const struct accrt_region *region)
{
    intptr_t flags = needs_flags(&region->needs);
    return flags & ACCRT_VARIES_WITH_DEVICE
               ? "it calls acc_on_device, a routine of OpenMP's, or one with 'bind'"
           : flags & ACCRT_VARIES_WITH_GANGS ? "its result may depend on the number of gangs"
           : flags & ACCRT_VARIES_WITH_ORDER ? "its result may depend on the order of its atomics"
           : flags & ACCRT_VARIES_WITH_HEAP  ? "it allocates or frees memory"
           : flags & ACCRT_VARIES_WITH_ADDRESSES ? "it converts between addresses and integers"
                                                 : NULL;
}

static void begin_region(struct device *device, const struct accrt_call *call,
                         const struct accrt_region *region, accrt_host_version *host)
{
    const char *variation = device->info.shares_memory && clauses_meet_captures(device, call)
                                ? "captured data may differ from the host's"
                                : variation_of(region);
    if (variation) {
        if (is_first_note(call->site, NOTE_REGION))
            warn("note: this region is not compared, because %s", variation);
        return;
    }
    if (device->backend->runs_on_host)
        pthread_mutex_lock(&host_regions);
    named_count(call, true, COUNTER_STRUCTURED);
    struct comparison *comparison = xcalloc(1, sizeof *comparison);
    struct snapshot *snapshot = snapshot_take(device, call, region);
    *comparison = (struct comparison){call, region, snapshot, NULL, innermost};
    if (!snapshot->unreachable)
        comparison->replay = replay_begin((struct replay_subject){call, region, host, snapshot});
    innermost = comparison;
}

static const char *name_of(const struct area *area)
{
    return area->view_count ? area->views[0]->name : area->name ? area->name : "(unnamed)";
}

static const unsigned char *replayed(const struct comparison *comparison, const struct area *area,
                                     enum replay_kind kind)
{
    const unsigned char *all = replay_result(comparison->replay, kind);
    return all ? all + area->offset : NULL;
}

/* Returns whether COPIES, which are of AREA, differ by more than rounding explains.  Each margin
   takes more runs, so it is found only for a difference that the earlier ones leave.  */
static bool find_beyond_rounding(const struct comparison *comparison, const struct area *area,
                                 bool is_reversed, struct copies *copies, struct difference *found)
{
    if (!difference_find(copies, found))
        return false;
    if (compare_options()->has_tolerance)
        return true;
    copies->rounded[0] = replayed(comparison, area, REPLAY_ROUNDING_UP);
    copies->rounded[1] = replayed(comparison, area, REPLAY_ROUNDING_DOWN);
    if (!difference_find(copies, found))
        return false;
    if (comparison->region->unit->flags & ACCRT_UNIT_NO_CONTRACT)
        return true;
    /* Equal products cancel exactly however they are rounded, unless one of them is fused.  Then
       the remainder changes its sign with the direction of rounding, and its size with a nudge.  */
    copies->fused[0] = replayed(comparison, area, REPLAY_KERNELS_UP);
    copies->fused[1] = replayed(comparison, area, REPLAY_KERNELS_DOWN);
    copies->fused[2] = is_reversed ? NULL : replayed(comparison, area, REPLAY_KERNELS_NUDGED);
    return difference_find(copies, found);
}

/* Stops the program if ACTUAL, the bytes of AREA, is too far from the host version's.  */
static void check(const struct comparison *comparison, const struct area *area,
                  const unsigned char *actual, bool is_reversed)
{
    const struct device *device = comparison->snapshot->device;
    struct copies copies = {
        .range = area->host,
        .views = (const struct view *const *)area->views,
        .view_count = area->view_count,
        .actual = actual,
        .expected = replayed(comparison, area, REPLAY_HOST),
        /* Other threads of the program may be writing the rest.  */
        .unchanged = device->info.shares_memory && !is_reversed ? area->before : NULL,
    };
    /* A device with its own memory has other addresses.  */
    if (difference_is_unjudged(&copies, is_reversed || device->info.shares_memory) &&
        is_first_note(comparison->call->site, NOTE_TYPE))
        warn("note: '%s' differs from the host's in bytes that are not compared, because %s",
             name_of(area),
             area->view_count ? "they are not known to be numbers" : "its type is not known");
    struct difference difference;
    if (area->view_count &&
        find_beyond_rounding(comparison, area, is_reversed, &copies, &difference))
        difference_report(&copies, &difference,
                          is_reversed ? "when the gangs run in reverse order"
                                      : xasprintf("on device %s", device->label),
                          "on the host",
                          "Look for iterations that depend on each other in a parallel or "
                          "independent loop,\n  and for a missing private, reduction or atomic.");
}

static bool has_gangs(const struct accrt_region *region)
{
    return region->script || region->plans[ACCRT_SCHEDULE_CPU].levels & ACCRT_GANG;
}

/* A race may well go the host's way on a device with few cores, so the gangs also run in the
   order that is least like the host's.  */
static void check_all(const struct comparison *comparison)
{
    const struct snapshot *snapshot = comparison->snapshot;
    for (const struct area *area = snapshot->areas; area; area = area->next) {
        if (!area->device)
            continue;
        unsigned char *actual = snapshot_read(snapshot, area);
        check(comparison, area, actual, false);
        free(actual);
    }
    if (!has_gangs(comparison->region))
        return;
    const unsigned char *reversed = replay_result(comparison->replay, REPLAY_GANGS_REVERSED);
    if (!reversed && is_first_note(comparison->call->site, NOTE_REVERSAL))
        warn("note: this region fails when its gangs run in reverse order, so that order is not "
             "compared; look for iterations that depend on each other");
    for (const struct area *area = snapshot->areas; reversed && area; area = area->next)
        if (area->device)
            check(comparison, area, reversed + area->offset, true);
}

static void note_what_is_left_out(const struct comparison *comparison)
{
    const struct snapshot *snapshot = comparison->snapshot;
    const struct accrt_site *site = comparison->call->site;
    if (snapshot->unbounded_count && is_first_note(site, NOTE_LENGTH))
        for (size_t i = 0; i < snapshot->unbounded_count; i++)
            warn("note: '%s' is not compared, because no data clause gives its length",
                 snapshot->unbounded[i]);
    const struct area *overrun = replay_overrun(comparison->replay);
    if (overrun && is_first_note(site, NOTE_OVERRUN))
        warn("note: the region writes beyond the part of '%s' that data clauses name, and that "
             "is not compared",
             name_of(overrun));
}

static void end_region(const struct accrt_call *call)
{
    struct comparison *comparison = innermost;
    if (!comparison || comparison->call != call)
        return;
    innermost = comparison->outer;
    struct snapshot *snapshot = comparison->snapshot;
    const struct accrt_site *site = comparison->call->site;
    if (!comparison->replay) {
        if (is_first_note(site, NOTE_REGION))
            warn("note: this region is not compared, because the host has no copy of the device "
                 "memory at '%s'",
                 snapshot->unreachable);
    } else if (!replay_result(comparison->replay, REPLAY_HOST)) {
        if (is_first_note(site, NOTE_REGION))
            warn("note: this region is not compared, because its host version failed; it may use "
                 "device memory that the host cannot reach, or write to shared pages");
    } else {
        note_what_is_left_out(comparison);
        check_all(comparison);
    }
    if (comparison->replay)
        replay_end(comparison->replay);
    named_count(call, false, COUNTER_STRUCTURED);
    if (snapshot->device->backend->runs_on_host)
        pthread_mutex_unlock(&host_regions);
    snapshot_free(snapshot);
    free(comparison);
}

/* Products that cancel exactly on the host leave a remainder when one of them is fused, and no
   tolerance can tell that from an error.  */
static const struct observer observer = {
    .needs = OBSERVER_NEEDS_UNFUSED | OBSERVER_NEEDS_PROMPT_LAUNCHES,
    .region_begin = begin_region,
    .region_end = end_region,
};

static void start(void)
{
    compare_options_read();
    if (compare_options()->checks_regions)
        observer_add(&observer);
}

__attribute__((constructor)) static void offer(void)
{
    observer_offer(start);
}
