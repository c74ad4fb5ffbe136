/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "launch/footprint.h"

#include <string.h>

#include "data/gaps.h"
#include "data/section.h"
#include "device/managed.h"
#include "launch/script.h"

struct footprint {
    const struct device *device;
    const struct accrt_call *call;
    const struct mapping **mappings; /* of each argument, once it has been looked up */
};

static bool touch(size_t index, struct range bytes, void *data)
{
    const struct footprint *f = data;
    const struct present_table *table = &f->device->present;
    const struct mapping *own = f->mappings[index];
    struct section access = {.host = bytes};
    if (own && gaps_have_all(own, &access))
        return true;
    struct section argument = section_of_argument(f->call, index);
    if (argument.kind == ACCRT_MAP_FIRSTPRIVATE || argument.kind == ACCRT_MAP_FIRSTPRIVATE_INT)
        return true;
    if (managed_holds(f->device, argument.host.start ? argument.host.start : argument.base))
        return true;
    own = f->mappings[index] = present_find_pointer(table, argument.host.start, argument.base);
    /* The members of a structure are several mappings in one block.  */
    const struct mapping *found = present_find(table, bytes);
    if (!own || (found && gaps_have_all(found, &access) &&
                 mapping_translate(own, bytes.start) == mapping_translate(found, bytes.start)))
        return true;
    section_report_outside(f->device, &argument, bytes, own);
}

static void run_touches(const struct accrt_call *call, const struct accrt_script *script,
                        bool (*on_touch)(size_t, struct range, void *), void *data)
{
    size_t count = (size_t)call->site->argument_count,
           first = (size_t)call->site->map_count - count;
    uint64_t variables[script->variable_count];
    memset(variables, 0, sizeof variables);
    for (size_t i = 0; i < count; i++) {
        intptr_t kind = call->site->maps[first + i].kind & ACCRT_MAP_KIND_MASK;
        bool is_value = kind == ACCRT_MAP_FIRSTPRIVATE || kind == ACCRT_MAP_FIRSTPRIVATE_INT;
        variables[ACCRT_SLOT_ARGUMENTS + i] =
            (uintptr_t)(is_value ? call->addresses[first + i] : call->bases[first + i]);
    }
    script_run_touches(script, variables, on_touch, data);
}

void footprint_check(const struct device *device, const struct accrt_call *call,
                     const struct accrt_script *footprint)
{
    const struct mapping *mappings[call->site->argument_count];
    memset(mappings, 0, sizeof mappings);
    run_touches(call, footprint, touch, &(struct footprint){device, call, mappings});
}

struct extents {
    const struct device *device;
    struct range *hulls; /* by the number of a touch */
    bool is_unknown;
};

static bool extend(size_t number, struct range bytes, void *data)
{
    struct extents *e = data;
    if (number == ACCRT_EXTENT_SCALAR)
        e->is_unknown |= !bytes.start || managed_holds(e->device, bytes.start) ||
                         ranges_first(&e->device->present.by_host, bytes) ||
                         e->device->backend->is_device_address(e->device->context, bytes.start);
    else
        e->hulls[number] = range_hull(e->hulls[number], bytes);
    return !e->is_unknown;
}

void footprint_add_extents(const struct device *device, const struct accrt_call *call,
                           const struct accrt_script *extents, struct clause_list *clauses)
{
    size_t count = (size_t)call->site->argument_count;
    struct range hulls[count][ACCRT_EXTENT_KINDS];
    memset(hulls, 0, sizeof hulls);
    struct extents found = {device, hulls[0], false};
    run_touches(call, extents, extend, &found);
    for (size_t i = 0; i < count && !found.is_unknown; i++) {
        struct range certain = hulls[i][ACCRT_EXTENT_CERTAIN],
                     doubtful = hulls[i][ACCRT_EXTENT_DOUBTFUL];
        struct section argument = section_of_argument(call, i);
        if (!argument.base || !range_size(certain) ||
            (range_size(doubtful) && !range_contains(certain, doubtful)) ||
            ranges_first(&device->present.by_host, certain))
            continue;
        struct section used = {ACCRT_MAP_TO, ACCRT_MAP_IMPLICIT | ACCRT_MAP_IF_ABSENT,
                               argument.name, certain, .base = argument.base};
        clauses_add(clauses, (struct clause){.section = used});
        clauses_sort(*clauses);
    }
}
