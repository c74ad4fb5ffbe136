/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "pointers/host_only.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "data/clauses.h"
#include "data/declared.h"
#include "pointers/extent.h"
#include "pointers/visits.h"

static void check(const struct device *device, const struct section *section)
{
    const struct mapping *mapping = section_find_any(device, section);
    if (mapping)
        fatal_as(acc_error_present,
                 "this loop stays on the host, but '%s' is on device %s, as '%s' from %s\n"
                 "  Remove the cause that the compiler has named, or use an ordinary 'do' between "
                 "'update' directives.",
                 section->name, device->label, mapping->name, place_text(mapping->place));
}

static void follow(struct walk *walk, const struct accrt_link *link, uintptr_t at, intptr_t level)
{
    for (intptr_t i = 0; level < link->repeat_count && i < link->repeats[level].length; i++)
        follow(walk, link, at + (uintptr_t)(i * link->repeats[level].stride), level + 1);
    if (level < link->repeat_count || !link->target ||
        !range_is_readable(range_at(at, sizeof(void *))))
        return;
    uintptr_t value = *(const uintptr_t *)at;
    struct extent extent;
    if (!value || !link_extent(link, at, &value, &extent))
        return;
    check(walk->device, &extent.section);
    size_t stride = extent.stride ? extent.stride : (size_t)link->target->element_size;
    visits_plan(walk, (struct visit){link->target, value, extent.section.host,
                                     .stride = link->kind == ACCRT_LINK_POINTER ? 0 : stride});
}

static void check_all(struct walk *walk, const struct accrt_call *call,
                      const struct accrt_needs *needs)
{
    for (const struct accrt_global *global = needs->globals;
         global < needs->globals + needs->global_count; global++) {
        struct section variable = {.name = global->name,
                                   .host =
                                       range_at((uintptr_t)global->address, (size_t)global->size)};
        if (!global->is_device_pointer)
            check(walk->device, &variable);
        if (global->use)
            visits_plan(
                walk, (struct visit){global->use, variable.host.start, variable.host, .stride = 0});
    }
    for (size_t i = 0; i < (size_t)call->site->argument_count; i++) {
        struct section argument = section_of_argument(call, i);
        const struct accrt_use *use = call->site->uses[i];
        if (!use || argument.kind == ACCRT_MAP_FIRSTPRIVATE_INT)
            continue;
        check(walk->device, &argument);
        visits_plan(walk,
                    (struct visit){use, argument.base ? argument.base : argument.host.start,
                                   argument.host,
                                   .stride = use->flags & ACCRT_USE_MANY ? use->element_size : 0});
    }
    while (walk->visit_count) {
        struct visit visit = walk->visits[--walk->visit_count];
        do {
            for (intptr_t i = 0; i < visit.use->link_count; i++)
                follow(walk, &visit.use->links[i],
                       visit.base + (uintptr_t)visit.use->links[i].offset, 0);
        } while (visit.stride && (visit.base += visit.stride) < visit.bytes.end);
    }
}

void host_only_check(struct device *device, const struct accrt_call *call,
                     const struct accrt_needs *needs)
{
    struct walk walk = {.device = device};
    device_lock(declared_map(device));
    if (device->present.by_host.root)
        check_all(&walk, call, needs);
    device_unlock(device);
    tdestroy(walk.seen, free);
    free(walk.visits);
}
