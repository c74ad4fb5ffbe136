/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "device/needs.h"

#include <stdlib.h>

#include "device/device.h"

static void visit_new(const struct accrt_needs *needs, needs_visitor *visit, void *data, struct ranges *seen)
{
    for (intptr_t i = 0; i < needs->routine_count; i++) {
        if (ranges_holding(seen, (uintptr_t)needs->routines[i]))
            continue;
        struct range *routine = xcalloc(1, sizeof *routine);
        *routine = range_at((uintptr_t)needs->routines[i], 1);
        ranges_insert(seen, routine);
        visit(&needs->routines[i]->needs, data);
        visit_new(&needs->routines[i]->needs, visit, data, seen);
    }
}

void needs_visit_routines(const struct accrt_needs *needs, needs_visitor *visit, void *data)
{
    struct ranges seen = {0};
    visit_new(needs, visit, data, &seen);
    for (void *routine; (routine = ranges_pop(&seen));)
        free(routine);
}
