/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "directive.h"

#include <inttypes.h>
#include <stdlib.h>

#include "clauses.h"
#include "selection.h"

/* What a data region keeps from its beginning to its end.  */
struct data_region {
    struct device *device;
    unsigned shutdowns;
    int async;
    size_t count;
    struct clause clauses[];
};

void directive_announce(const struct accrt_call *call)
{
    const struct accrt_site *site = call->site;
    place_set((struct place){site->file, site->line, site->directive});
    if (site->version > ACCRT_ABI_VERSION)
        fatal("this code was compiled for version %" PRIdPTR " of the runtime's interface, but the "
              "library has version %d; install a newer libaccoffload",
              site->version, ACCRT_ABI_VERSION);
}

void directive_wait(struct task *task, const struct accrt_call *call)
{
    if (call->wait_count == ACCRT_WAIT_ALL)
        task_wait_all(task);
    for (intptr_t i = 0; i < call->wait_count; i++)
        task_wait(task, call->waits[i]);
}

struct task directive_begin(struct device *device, const struct accrt_call *call)
{
    struct task task = task_begin(device, call->async);
    directive_wait(&task, call);
    return task;
}

void directive_emit(const struct task *task, enum event_kind kind)
{
    event_emit(&(struct event){.kind = kind, .device = task->device, .async = task->async});
}

void accrt_data_begin(struct accrt_call *call)
{
    directive_announce(call);
    call->state = NULL;
    if (!call->enabled)
        return;
    size_t count = clauses_count(call->site);
    struct data_region *region = xcalloc(1, sizeof *region + count * sizeof *region->clauses);
    clauses_read(call, region->clauses);

    struct task task = directive_begin(selection_current(), call);
    region->device = task.device;
    region->shutdowns = task.device->shutdowns;
    region->async = task.async;
    region->count = task.device->backend->shared_memory ? 0 : count;
    directive_emit(&task, EVENT_ENTER);
    clauses_enter(&task, region->clauses, region->count, COUNTER_STRUCTURED);
    clauses_note_bases(&task, region->clauses, region->count);
    task_end(&task);
    call->state = region;
}

void accrt_data_end(struct accrt_call *call)
{
    struct data_region *region = call->state;
    if (!region)
        return;
    directive_announce(call);
    struct task task = task_begin(region->device, region->async);
    if (region->count > 0 && task.device->shutdowns != region->shutdowns)
        fatal("device %s was shut down inside this data region, and its data is lost; shut it "
              "down after the region",
              task.device->label);
    clauses_leave(&task, region->clauses, region->count);
    directive_emit(&task, EVENT_LEAVE);
    task_end(&task);
    free(region);
    call->state = NULL;
}

static void enter_data(struct task *task, const struct accrt_call *call)
{
    size_t count = clauses_count(call->site);
    struct clause clauses[count + 1];
    clauses_read(call, clauses);
    clauses_enter(task, clauses, count, COUNTER_DYNAMIC);
    clauses_note_bases(task, clauses, count);
}

static void exit_data(struct task *task, const struct accrt_call *call)
{
    size_t count = clauses_count(call->site);
    struct clause clauses[count + 1];
    clauses_read(call, clauses);
    clauses_exit(task, clauses, count, call->site->flags & ACCRT_SITE_FINALIZE);
}

static void execute(const struct accrt_call *call,
                    void (*action)(struct task *task, const struct accrt_call *call))
{
    directive_announce(call);
    if (!call->enabled)
        return;
    struct task task = directive_begin(selection_current(), call);
    if (task.device->backend->shared_memory)
        clauses_check(call);
    else
        action(&task, call);
    task_end(&task);
}

void accrt_enter_data(struct accrt_call *call)
{
    execute(call, enter_data);
}

void accrt_exit_data(struct accrt_call *call)
{
    execute(call, exit_data);
}

void accrt_update(struct accrt_call *call)
{
    execute(call, clauses_update);
}

void accrt_wait(struct accrt_call *call)
{
    directive_announce(call);
    if (!call->enabled)
        return;
    struct task task = directive_begin(selection_current(), call);
    /* A wait directive that lists no queue means all of them.  */
    if (call->wait_count == 0)
        task_wait_all(&task);
    task_end(&task);
}
