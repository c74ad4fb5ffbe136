/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "program/device_libc.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/printf_records.h"
#include "base/settings.h"
#include "device/task.h"

#define FIELD(services, name) ((services) + offsetof(struct accrt_services, name))

enum {
    LEAST_HEAP = 256 << 20,
    HEAP_PER_LANE = 8 << 10,
    MOST_UNREPORTED = 256, /* launches of a queue, which share the room for records */
};

struct device_libc {
    uintptr_t services; /* its memory goes with the device's */
    bool has_heap;
};

static void close_libc(struct device *device)
{
    free(device->libc);
    device->libc = NULL;
    device->report = NULL;
}

static void open_libc(struct task *task)
{
    struct device *device = task->device;
    struct accrt_services start = {.print_size = settings()->print_size};
    uintptr_t services =
        memory_allocate(device, sizeof start + start.print_size, "the kernels' output")
            ->range.start;
    task_publish(task, services, &start, sizeof start, "(output)");
    device->libc = xcalloc(1, sizeof *device->libc);
    device->libc->services = services;
    device_at_shutdown(device, close_libc);
}

uintptr_t device_libc_prepare(struct task *task, intptr_t needs)
{
    struct device *device = task->device;
    if (!device->libc)
        open_libc(task);
    struct device_libc *libc = device->libc;
    if (needs & ACCRT_NEEDS_HEAP && !libc->has_heap) {
        size_t size = settings()->heap_size;
        size_t lanes =
            device->info.simulator ? 0 : device->info.compute_units * device->info.lanes_per_unit;
        if (!size)
            size = MIN(MIN(device->info.memory / 16, device->info.max_allocation),
                       MAX(LEAST_HEAP, lanes * HEAP_PER_LANE));
        uint64_t heap[] = {memory_allocate(device, size, "the kernels' heap")->range.start, size};
        task_clear(&(struct task){device, queue_get(device, acc_async_sync), acc_async_sync},
                   heap[0], MIN(size, size / 128 + 1024));
        task_publish(task, FIELD(libc->services, heap), heap, sizeof heap, "(heap)");
        libc->has_heap = true;
    }
    return libc->services;
}

/* No other thread may launch before the records are read, so the lock is kept.  */
static void fetch(struct task *task, void *to, uintptr_t from, size_t size)
{
    task->device->backend->download(queue_submit(task->device, task->queue), to, from, size);
    queue_finish_locked(task->device, task->queue);
}

static void write_prints(struct task *task, uintptr_t services, size_t printed)
{
    size_t size = MIN(printed, settings()->print_size);
    char *records = xcalloc(size + 1, 1);
    fetch(task, records, FIELD(services, prints), size);
    printf_records_write(records, records + size);
    free(records);
    task_clear(task, FIELD(services, printed), sizeof(uint32_t));
    queue_finish_locked(task->device, task->queue);
}

static _Noreturn void report_failure(struct task *task, uintptr_t services)
{
    struct accrt_services state;
    fetch(task, &state, services, sizeof state);
    printf_records_fail(task->device->label, state.failure);
}

/* If the region HAS_FAILED too, that is what stops the program.  */
static void report_overflow(bool has_failed)
{
    char *message = xasprintf("the region printed more than %zu bytes of records, and the rest "
                              "found no room; raise ACCOFFLOAD_PRINTF_SIZE",
                              settings()->print_size);
    if (!has_failed)
        fatal_as(acc_error_execution, "%s", message);
    warn("%s", message);
    free(message);
}

static bool has_news(struct task *task, struct accrt_services *state)
{
    fetch(task, state, task->device->libc->services, offsetof(struct accrt_services, print_size));
    return state->printed || state->has_failed;
}

/* All queues write to the same records, so they can only be read while none does.  */
static void report(struct task *task)
{
    struct device *device = task->device;
    uintptr_t services = device->libc->services;
    struct accrt_services state;
    if (!has_news(task, &state))
        return;
    bool has_waited = false;
    for (struct queue *queue = device->queues.all;
         queue < device->queues.all + device->queues.count; queue++) {
        if (queue->unreported)
            queue_finish_locked(device, queue);
        has_waited |= queue->unreported;
        queue->unreported = 0;
    }
    if (has_waited)
        has_news(task, &state);
    if (state.printed)
        write_prints(task, services, state.printed);
    if (state.printed > settings()->print_size)
        report_overflow(state.has_failed);
    if (state.has_failed)
        report_failure(task, services);
}

static void report_finished(struct device *device)
{
    for (struct queue *queue = device->queues.all;
         queue < device->queues.all + device->queues.count; queue++) {
        if (!queue->unreported || queue->completed < queue->report_time)
            continue;
        queue->unreported = 0;
        struct place place = place_current();
        place_set(queue->report_place);
        report(&(struct task){device, queue_get(device, acc_async_sync), acc_async_sync});
        place_set(place);
    }
}

void device_libc_report(struct task *task)
{
    struct queue *queue = task->queue;
    if (task->async == acc_async_sync || queue->unreported == MOST_UNREPORTED ||
        observers_need(OBSERVER_NEEDS_PROMPT_LAUNCHES)) {
        queue->unreported = 0;
        report(task);
        return;
    }
    queue->unreported++;
    queue->report_time = queue->submitted;
    queue->report_place = place_current();
    task->device->report = report_finished;
}
