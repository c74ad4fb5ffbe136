/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "device/queue.h"

#include "base/loader.h"
#include "device/transfer.h"

static struct queue *add_queue(struct device *device, int async)
{
    struct queue *queue = &device->queues.all[device->queues.count++];
    *queue =
        (struct queue){.handle = device->backend->queue_create(device->context), .async = async};
    return queue;
}

struct queue *queue_find(struct device *device, int async)
{
    struct queues *queues = &device->queues;
    for (int i = 0; i < queues->count; i++)
        if (queues->all[i].async == async)
            return &queues->all[i];
    return queues->count > ASYNC_QUEUE_LIMIT ? &queues->all[1 + async % ASYNC_QUEUE_LIMIT] : NULL;
}

struct queue *queue_get(struct device *device, int async)
{
    if (device->queues.count == 0)
        add_queue(device, acc_async_sync);
    struct queue *queue = queue_find(device, async);
    return queue ? queue : add_queue(device, async);
}

void queue_account(struct device *device, struct queue *queue)
{
    if (!queue_is_busy(queue))
        queue->completed = device->queues.clock;
    queue->submitted = ++device->queues.clock;
}

void *queue_submit(struct device *device, struct queue *queue)
{
    batch_flush(device, queue);
    queue_account(device, queue);
    if (device->info.is_timed)
        timing_start(device, queue);
    return queue->handle;
}

void queue_flush(struct device *device, struct queue *queue)
{
    batch_flush(device, queue);
    device->backend->flush(queue->handle);
}

static void complete(struct device *device, struct queue *queue, uint64_t time)
{
    queue->completed = time;
    if (device->info.needs_loader)
        loader_note_progress();
    if (queue->timing.first)
        timing_collect(device, queue);
    batch_deliver(device);
}

bool queue_test(struct device *device, struct queue *queue)
{
    batch_flush(device, queue);
    if (queue_is_busy(queue) && device->backend->is_idle(queue->handle))
        complete(device, queue, queue->submitted);
    return !queue_is_busy(queue);
}

static void notice(struct device *device, struct queue *queue, bool is_patient)
{
    if (!queue->is_exposed)
        return;
    batch_flush(device, queue);
    queue_account(device, queue);
    if (device->backend->notice)
        device->backend->notice(queue->handle, is_patient);
}

bool queue_poll(struct device *device, struct queue *queue)
{
    notice(device, queue, true);
    bool is_done = queue_test(device, queue);
    if (!is_done && device->info.needs_loader)
        loader_note_poll();
    return is_done;
}

void queue_expose(struct device *device, struct queue *queue)
{
    queue->is_exposed = device->queues.has_exposed = true;
}

void queues_notice(struct device *device)
{
    for (int i = 0; device->queues.has_exposed && i < device->queues.count; i++)
        notice(device, &device->queues.all[i], false);
}

static void finish(struct device *device, struct queue *queue, bool keep_lock)
{
    if (!queue_is_busy(queue))
        return;
    OBSERVE(span_begin, acc_ev_wait_start, (struct scene){device, queue, queue->async}, true);
    batch_flush(device, queue);
    uint64_t awaited = queue->submitted;
    if (!keep_lock)
        device_unlock(device);
    device->backend->finish(queue->handle);
    if (!keep_lock)
        device_lock(device);
    /* Some drivers admit that work has failed only when asked.  */
    if (!queue_test(device, queue) && queue->completed < awaited)
        complete(device, queue, awaited);
    OBSERVE(span_end, acc_ev_wait_start);
}

void queue_finish(struct device *device, struct queue *queue)
{
    finish(device, queue, device->info.simulator);
}

void queue_finish_locked(struct device *device, struct queue *queue)
{
    finish(device, queue, true);
}

void queue_follow(struct device *device, struct queue *queue, struct queue *other)
{
    if (other != queue && !queue_test(device, other))
        device->backend->follow(queue_submit(device, queue), other->handle);
}

uint64_t queues_horizon(const struct device *device)
{
    const struct queues *queues = &device->queues;
    uint64_t horizon = queues->clock;
    for (int i = 0; i < queues->count; i++)
        if (queue_is_busy(&queues->all[i]) && queues->all[i].completed < horizon)
            horizon = queues->all[i].completed;
    return horizon;
}

bool queues_are_idle(const struct device *device)
{
    return queues_horizon(device) == device->queues.clock;
}

bool queues_test(struct device *device)
{
    for (int i = 0; i < device->queues.count; i++)
        queue_test(device, &device->queues.all[i]);
    return queues_are_idle(device);
}

void queues_drain(struct device *device)
{
    for (int i = 0; i < device->queues.count; i++)
        finish(device, &device->queues.all[i], true);
}

void queues_close(struct device *device)
{
    batch_close(device);
    for (int i = 0; i < device->queues.count; i++) {
        transfer_buffer_destroy(device, device->queues.all[i].chunks);
        if (device->queues.all[i].helper)
            device->backend->queue_destroy(device->queues.all[i].helper);
        device->backend->queue_destroy(device->queues.all[i].handle);
    }
    device->queues.count = 0;
    device->queues.has_exposed = false;
}
