/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "device/needs.h"

#include <stdlib.h>

#include "base/report.h"

void needs_visit(const struct accrt_needs *needs,
                 void (*visit)(const struct accrt_needs *needs, void *data), void *data)
{
    if (!needs->routine_count) {
        visit(needs, data);
        return;
    }
    const struct accrt_needs **all = xcalloc(1, sizeof(struct accrt_needs *));
    all[0] = needs;
    for (size_t done = 0, count = 1; done < count; done++) {
        visit(all[done], data);
        for (intptr_t i = 0; i < all[done]->routine_count; i++) {
            const struct accrt_needs *callee = &all[done]->routines[i]->needs;
            size_t seen = 0;
            while (seen < count && all[seen] != callee)
                seen++;
            if (seen == count) {
                all = xreallocarray(all, ++count, sizeof(struct accrt_needs *));
                all[seen] = callee;
            }
        }
    }
    free(all);
}

static void add_flags(const struct accrt_needs *needs, void *flags)
{
    *(intptr_t *)flags |= needs->flags;
}

intptr_t needs_flags(const struct accrt_needs *needs)
{
    intptr_t flags = 0;
    needs_visit(needs, add_flags, &flags);
    return flags;
}
