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

static void touch(size_t index, struct range bytes, void *data)
{
    const struct footprint *f = data;
    const struct present_table *table = &f->device->present;
    const struct mapping *own = f->mappings[index];
    struct section access = {.host = bytes};
    if (own && gaps_have_all(own, &access))
        return;
    struct section argument = section_of_argument(f->call, index);
    if (argument.kind == ACCRT_MAP_FIRSTPRIVATE || argument.kind == ACCRT_MAP_FIRSTPRIVATE_INT)
        return;
    if (managed_holds(f->device, argument.host.start ? argument.host.start : argument.base))
        return;
    own = f->mappings[index] = present_find_pointer(table, argument.host.start, argument.base);
    /* The members of a structure are several mappings in one block.  */
    const struct mapping *found = present_find(table, bytes);
    if (!own || (found && gaps_have_all(found, &access) &&
                 mapping_translate(own, bytes.start) == mapping_translate(found, bytes.start)))
        return;
    section_report_outside(f->device, &argument, bytes, own);
}

void footprint_check(const struct device *device, const struct accrt_call *call,
                     const struct accrt_script *footprint)
{
    size_t count = (size_t)call->site->argument_count,
           first = (size_t)call->site->map_count - count;
    uint64_t variables[footprint->variable_count];
    const struct mapping *mappings[count];
    memset(variables, 0, sizeof variables);
    for (size_t i = 0; i < count; i++) {
        intptr_t kind = call->site->maps[first + i].kind & ACCRT_MAP_KIND_MASK;
        bool is_value = kind == ACCRT_MAP_FIRSTPRIVATE || kind == ACCRT_MAP_FIRSTPRIVATE_INT;
        variables[ACCRT_SLOT_ARGUMENTS + i] =
            (uintptr_t)(is_value ? call->addresses[first + i] : call->bases[first + i]);
        mappings[i] = NULL;
    }
    script_run_touches(footprint, variables, touch, &(struct footprint){device, call, mappings});
}
