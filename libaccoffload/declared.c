/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "declared.h"

#include <stdatomic.h>
#include <string.h>

#include "clauses.h"

/* These only ever grow at the end, so a reader needs no lock.  */
struct declared {
    struct range host;
    char *name;
    void *value; /* null for zero */
    struct declared *_Atomic next;
};

static struct declared *_Atomic first;

void accrt_declare(const struct accrt_global *global, intptr_t has_value)
{
    size_t size = (size_t)global->size;
    struct declared *entry = xcalloc(1, sizeof *entry);
    entry->host = range_at((uintptr_t)global->address, size);
    entry->name = xasprintf("%s", global->name);
    if (has_value)
        entry->value = memcpy(xreallocarray(NULL, size, 1), global->address, size);
    struct declared *_Atomic *end = &first;
    for (struct declared *seen = NULL; !atomic_compare_exchange_strong(end, &seen, entry);
         seen = NULL)
        end = &seen->next;
}

static const struct declared *next_for(const struct device *device)
{
    const struct declared *last = device->last_declared;
    return last ? last->next : first;
}

/* Several files may declare one variable, and only its own knows its value.  */
static void map(struct task *task, const struct declared *entry)
{
    struct clause clause = {.section = {.kind = ACCRT_MAP_ALLOC,
                                        .flags = entry->value ? 0 : ACCRT_MAP_ZERO,
                                        .name = entry->name,
                                        .host = entry->host}};
    clauses_enter(task, &clause, 1, COUNTER_STRUCTURED);
    if (entry->value)
        task_upload(task, mapping_translate(clause.mapping, entry->host.start), entry->value,
                    range_size(entry->host), entry->name);
}

struct device *declared_map(struct device *device)
{
    if (!next_for(device) || device->backend->shared_memory)
        return device;
    struct task task = task_begin(device, acc_async_sync);
    for (const struct declared *entry; (entry = next_for(device)); device->last_declared = entry)
        map(&task, entry);
    task_end(&task);
    return device;
}
