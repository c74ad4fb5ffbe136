/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "pointers/deep_copy.h"

#include <stdlib.h>
#include <string.h>

#include "data/gaps.h"
#include "device/managed.h"
#include "device/needs.h"
#include "pointers/stored.h"
#include "pointers/walk.h"

static bool is_implicit(const struct clause *clause)
{
    return clause->section.flags & ACCRT_MAP_IMPLICIT && clause->section.kind <= ACCRT_MAP_TOFROM;
}

/* Data that is left alone if any of it is present still needs a place beside what only lies around
   it.  So such a clause stays, and is found to be partly present.  */
static void drop_needless(struct deep_copy *copy)
{
    const struct device *device = copy->task->device;
    struct clause_list *list = &copy->clauses;
    size_t kept = 0;
    for (const struct clause *clause = list->at; clause < list->at + list->count; clause++) {
        const struct section *section = &clause->section;
        if (!(section->flags & ACCRT_MAP_IF_ABSENT) ||
            (!section_find_any(device, section) &&
             !device->backend->is_device_address(device->context, section->host.start)))
            list->at[kept++] = *clause;
    }
    list->count = kept;
}

/* A cast from a base class shows that there is more to an object than its variable's type.  */
static void widen_objects(struct deep_copy *copy)
{
    const struct accrt_site *site = copy->call->site;
    struct clause_list *list = &copy->clauses;
    for (size_t i = 0; site->uses && i < (size_t)site->argument_count; i++) {
        const struct accrt_use *use = site->uses[i];
        if (!use || !(use->flags & ACCRT_USE_CAST))
            continue;
        uintptr_t base = section_of_argument(copy->call, i).base;
        struct range used = {base + (uintptr_t)use->first, base + (uintptr_t)use->end};
        if (ranges_first(&copy->task->device->present.by_host, used) || !range_is_readable(used))
            continue;
        for (struct clause *clause = list->at; clause < list->at + list->count; clause++)
            if (is_implicit(clause) && clause->section.host.start == base)
                clause->section.host = range_hull(clause->section.host, used);
        clauses_sort(*list);
    }
}

static void enter(struct deep_copy *copy, struct clause_list list)
{
    clauses_enter(copy->task, list.at, list.count, COUNTER_STRUCTURED);
    for (const struct clause *clause = list.at; clause < list.at + list.count; clause++) {
        if (clause->is_new)
            clause->mapping->made_by = copy->stamp;
        copy->has_bases |= clause->mapping && clause->section.base &&
                           !range_holds(clause->section.host, clause->section.base);
    }
}

/* Undoes the entry actions, and copies nothing back.  */
static void abandon(struct deep_copy *copy)
{
    struct clause_list *list = &copy->clauses;
    struct clause *unmoved = xcalloc(list->count, sizeof *unmoved);
    for (size_t i = 0; i < list->count; i++) {
        unmoved[i] = list->at[i];
        if (unmoved[i].section.kind <= ACCRT_MAP_TOFROM)
            unmoved[i].section.kind = ACCRT_MAP_ALLOC;
        list->at[i] = (struct clause){.section = list->at[i].section};
    }
    clauses_leave(copy->task, unmoved, list->count);
    free(unmoved);
}

/* Overlapping data must become one mapping, so what the region has already made is made again.  */
static void enter_absent(struct deep_copy *copy, struct walk_result *found)
{
    clauses_sort(found->absent);
    if (found->overlaps_new_data)
        abandon(copy);
    else
        enter(copy, found->absent);
    for (size_t i = 0; i < found->absent.count; i++)
        clauses_add(&copy->clauses, found->absent.at[i]);
    clauses_sort(copy->clauses);
    if (found->overlaps_new_data)
        enter(copy, copy->clauses);
    clauses_free(found->absent);
}

/* The compiler copies back only what the region writes under that name.  */
static void copy_back_written(struct deep_copy *copy)
{
    struct clause_list list = copy->clauses;
    for (struct clause *clause = list.at; clause < list.at + list.count; clause++)
        if (is_implicit(clause) && clause->section.kind == ACCRT_MAP_TO && clause->mapping &&
            clause->mapping->written_by == copy->stamp)
            clause->section.kind = ACCRT_MAP_TOFROM;
}

/* Adds clauses for the variables that routines use without a declare directive.  */
static void add_globals(const struct accrt_needs *needs, void *data)
{
    struct deep_copy *copy = data;
    for (const struct accrt_global *global = needs->globals;
         global < needs->globals + needs->global_count; global++)
        if (global->implicit_kind)
            clauses_add(&copy->clauses,
                        (struct clause){.section = {(enum accrt_map_kind)global->implicit_kind,
                                                    ACCRT_MAP_IMPLICIT, global->name,
                                                    range_at((uintptr_t)global->address,
                                                             (size_t)global->size)}});
}

static void add_implicit_globals(struct deep_copy *copy)
{
    size_t count = copy->clauses.count;
    needs_visit(&copy->region->needs, add_globals, copy);
    if (copy->clauses.count > count)
        clauses_sort(copy->clauses);
}

void deep_copy_enter(struct deep_copy *copy)
{
    copy->stamp = ++copy->task->device->present.stamps;
    add_implicit_globals(copy);
    copy->must_finish = clauses_drop_shared(copy->task, &copy->clauses, true);
    if (managed_is_unified(copy->task->device) && !copy->task->device->present.by_host.root)
        return;
    drop_needless(copy);
    widen_objects(copy);
    enter(copy, copy->clauses);
    for (struct walk_result found; (found = pointers_walk(copy)).absent.count;)
        enter_absent(copy, &found);
    copy_back_written(copy);
}

static void swap_images(struct deep_copy *copy)
{
    const struct accrt_site *site = copy->call->site;
    void **addresses = copy->call->addresses + clauses_count(site);
    for (size_t i = 0; copy->images && i < (size_t)site->argument_count; i++) {
        void *image = copy->images[i];
        if (image) {
            copy->images[i] = addresses[i];
            addresses[i] = image;
        }
    }
}

void deep_copy_before_launch(struct deep_copy *copy)
{
    swap_images(copy);
    managed_note_launch(copy->task);
    if (copy->patch_count)
        queues_drain(copy->task->device);
    for (const struct patch *patch = copy->patches; patch < copy->patches + copy->patch_count;
         patch++)
        memcpy((void *)patch->at, &patch->device, sizeof patch->device);
}

void deep_copy_after_launch(struct deep_copy *copy)
{
    swap_images(copy);
    if (copy->patch_count || copy->must_finish)
        queue_finish_locked(copy->task->device, copy->task->queue);
    for (const struct patch *patch = copy->patches; patch < copy->patches + copy->patch_count;
         patch++)
        if (memcmp((void *)patch->at, &patch->device, sizeof patch->device) == 0)
            memcpy((void *)patch->at, &patch->host, sizeof patch->host);
}

void deep_copy_leave(struct deep_copy *copy)
{
    if (copy->stored.count)
        stored_pointers_fetch(copy);
    clauses_leave(copy->task, copy->clauses.at, copy->clauses.count);
    /* The caller reads stored pointers at once, and a synchronous upload may yet read an image.  */
    if (copy->stored.count || (copy->images && copy->task->async == acc_async_sync))
        queue_finish(copy->task->device, copy->task->queue);
    for (size_t i = 0; copy->images && i < (size_t)copy->call->site->argument_count; i++)
        free(copy->images[i]);
    free(copy->images);
    free(copy->stored.at);
    free(copy->patches);
    for (size_t i = 0; i < copy->clauses.count; i++)
        free(copy->clauses.at[i].dimensions);
    clauses_free(copy->clauses);
}
