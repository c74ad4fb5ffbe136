/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "device/transfer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "device/pinning.h"

enum {
    /* The host copies this much in less time than it takes to wake a driver's thread.  */
    HOST_COPY_BYTES = 256 << 10,
    CHUNK_BYTES = 2 << 20, /* a queue has two */
};

char *transfer_buffer_create(struct device *device, size_t size)
{
    char *buffer = xaligned_alloc((size_t)sysconf(_SC_PAGESIZE), size);
    if (device->backend->pin)
        device->backend->pin(device->context, buffer, size);
    return buffer;
}

void transfer_buffer_destroy(struct device *device, char *buffer)
{
    if (buffer && device->backend->pin)
        device->backend->unpin(device->context, buffer);
    free(buffer);
}

static char *chunks_of(struct device *device, struct queue *queue)
{
    if (!queue->chunks)
        queue->chunks = transfer_buffer_create(device, (size_t)2 * CHUNK_BYTES);
    return queue->chunks;
}

/* Runs on a thread of the driver.  */
static void copy_and_free(void *data)
{
    const struct delivery *copy = data;
    memcpy(copy->to, copy->from, copy->size);
    free(data);
}

static void call_copy(const struct device *device, void *handle, void *to, const void *from,
                      size_t size)
{
    struct delivery *copy = xcalloc(1, sizeof *copy);
    *copy = (struct delivery){to, from, size, 0, NULL};
    device->backend->call(handle, copy_and_free, copy);
}

static char *chunk_at(char *chunks, size_t offset)
{
    return chunks + offset % ((size_t)2 * CHUNK_BYTES);
}

/* The queue itself fills and empties the buffer, so the caller goes on at once.  Its helper takes every
   other chunk, so that the host copies one while the device copies another.  */
static void copy_in_order(struct device *device, struct queue *queue, char *host, uintptr_t target,
                          size_t size, bool is_upload)
{
    const struct backend *backend = device->backend;
    char *chunks = chunks_of(device, queue);
    void *own = queue_submit(device, queue);
    if (size > CHUNK_BYTES && !queue->helper)
        queue->helper = backend->queue_create(device->context);
    if (size > CHUNK_BYTES)
        backend->follow(queue->helper, own);
    for (size_t done = 0; done < size; done += CHUNK_BYTES) {
        size_t length = MIN(size - done, CHUNK_BYTES);
        char *chunk = chunk_at(chunks, done);
        void *handle = chunk == chunks ? own : queue->helper;
        if (is_upload) {
            call_copy(device, handle, chunk, host + done, length);
            backend->upload(handle, target + done, chunk, length);
        } else {
            backend->download(handle, chunk, target + done, length);
            call_copy(device, handle, host + done, chunk, length);
        }
    }
    if (size > CHUNK_BYTES)
        backend->follow(own, queue->helper);
}

/* In these two the caller waits anyway.  It copies one chunk while the device copies another.  */

static void upload_by_turns(struct device *device, struct queue *queue, uintptr_t to,
                            const char *from, size_t size)
{
    char *chunks = chunks_of(device, queue);
    queue_finish_locked(device, queue);
    void *handle = queue_submit(device, queue);
    for (size_t done = 0; done < size; done += CHUNK_BYTES) {
        size_t length = MIN(size - done, CHUNK_BYTES);
        memcpy(chunk_at(chunks, done), from + done, length);
        if (done)
            device->backend->finish(handle);
        device->backend->upload(handle, to + done, chunk_at(chunks, done), length);
    }
}

static void download_by_turns(struct device *device, struct queue *queue, char *to, uintptr_t from,
                              size_t size)
{
    char *chunks = chunks_of(device, queue);
    void *handle = queue_submit(device, queue);
    device->backend->download(handle, chunks, from, MIN(size, CHUNK_BYTES));
    for (size_t done = 0; done < size; done += CHUNK_BYTES) {
        size_t next = done + CHUNK_BYTES;
        device->backend->finish(handle);
        if (next < size)
            device->backend->download(handle, chunk_at(chunks, next), from + next,
                                      MIN(size - next, CHUNK_BYTES));
        memcpy(to + done, chunk_at(chunks, done), MIN(size - done, CHUNK_BYTES));
    }
}

/* Whether HOST is best left to the back end: it is the device's kind of memory, or is pinned,
   or the driver copies any memory without blocking.  */
static bool goes_straight(struct device *device, const void *host, size_t size)
{
    const struct backend *backend = device->backend;
    if (backend->runs_on_host || device->info.is_host_visible)
        return true;
    return backend->pin ? pinning_holds(device, host, size) : size > BATCH_PIECE_BYTES;
}

static bool host_can_copy(const struct device *device, size_t size)
{
    return device->info.is_host_visible && size <= HOST_COPY_BYTES;
}

static void copy_on_host(void *to, const void *from, size_t size)
{
    timing_copy(timing_take_wishes(), to, from, size);
}

static bool may_write(struct device *device, struct queue *queue, struct range host)
{
    if (queue->completed >= queue->downloaded_at || !ranges_overlap(queue->downloads, host))
        return false;
    bool is_target = queue->async == acc_async_sync;
    for (const struct pending_download *t = queue->pending; t < queue->pending + PENDING_DOWNLOADS;
         t++)
        is_target |= queue->completed < t->time && ranges_overlap(t->host, host);
    return is_target && !queue_test(device, queue);
}

bool transfer_awaits_download(struct device *device, struct range host)
{
    for (int i = 0; i < device->queues.count; i++)
        if (may_write(device, &device->queues.all[i], host))
            return true;
    return false;
}

/* The host makes the downloads that it owes only after the synchronous queue.  So they must be
   done before that queue touches their bytes at HOST, or overwrites those at TARGET.  */
static void settle(struct device *device, struct queue *queue, struct range host,
                   struct range target)
{
    const struct batch *batch = &device->batch;
    if (queue->async == acc_async_sync && batch->owed.count &&
        (ranges_overlap(queue->downloads, host) || ranges_overlap(batch->owed_sources, target)))
        queue_finish_locked(device, queue);
}

void transfer_upload(struct device *device, struct queue *queue, uintptr_t to, const void *from,
                     size_t size)
{
    struct range host = range_at((uintptr_t)from, size);
    bool is_sync = queue->async == acc_async_sync;
    settle(device, queue, host, range_at(to, size));
    if (host_can_copy(device, size) && queue_test(device, queue)) {
        copy_on_host((void *)to, from, size);
        return;
    }
    /* Programs let a small local variable end before its upload has run.  The batches of other
       devices forgive that too.  */
    if (!is_sync && device->info.is_host_visible && size <= BATCH_PIECE_BYTES &&
        !transfer_awaits_download(device, host))
        from = memory_stage(device, from, size);
    bool is_straight = goes_straight(device, from, size);
    bool can_read_now = !is_straight && !transfer_awaits_download(device, host);
    if (can_read_now && size <= BATCH_BYTES)
        batch_upload(device, queue, to, from, size);
    else if (can_read_now && is_sync)
        upload_by_turns(device, queue, to, from, size);
    else if (!is_straight && device->backend->pin)
        copy_in_order(device, queue, (char *)from, to, size, true);
    else
        device->backend->upload(queue_submit(device, queue), to, from, size);
}

void transfer_value(struct device *device, struct queue *queue, uintptr_t to, const void *from,
                    size_t size)
{
    settle(device, queue, (struct range){0}, range_at(to, size));
    if (host_can_copy(device, size) && queue_test(device, queue))
        copy_on_host((void *)to, from, size);
    else if (size <= BATCH_BYTES && !goes_straight(device, from, size))
        batch_upload(device, queue, to, from, size);
    else
        transfer_upload(device, queue, to, memory_stage(device, from, size), size);
}

static void download(struct device *device, struct queue *queue, void *to, uintptr_t from,
                     size_t size)
{
    bool is_sync = queue->async == acc_async_sync;
    if (host_can_copy(device, size) && queue_test(device, queue)) {
        copy_on_host(to, (const void *)from, size);
        return;
    }
    if (host_can_copy(device, size) && is_sync) {
        batch_owe(device, to, (const void *)from, size);
        return;
    }
    bool is_straight = goes_straight(device, to, size) || (!is_sync && !device->backend->pin);
    if (!is_straight && size <= BATCH_BYTES) {
        batch_download(device, queue, to, from, size);
        return;
    }
    settle(device, queue, range_at((uintptr_t)to, size), (struct range){0});
    if (is_straight)
        device->backend->download(queue_submit(device, queue), to, from, size);
    else if (is_sync)
        download_by_turns(device, queue, to, from, size);
    else
        copy_in_order(device, queue, to, from, size, false);
}

static size_t growth(struct range range, struct range more)
{
    return range_size(range_hull(range, more)) - range_size(range);
}

/* HOST joins an entry that holds or touches it, else takes a free place, else joins the nearest.  */
static void note_pending(struct queue *queue, struct range host)
{
    struct pending_download *unused = NULL, *nearest = NULL;
    for (struct pending_download *t = queue->pending; t < queue->pending + PENDING_DOWNLOADS; t++) {
        if (t->time <= queue->completed)
            unused = t;
        else if (!nearest || growth(t->host, host) < growth(nearest->host, host))
            nearest = t;
    }
    if (nearest && (!unused || growth(nearest->host, host) <= range_size(host)))
        *nearest = (struct pending_download){range_hull(nearest->host, host), queue->submitted};
    else if (unused)
        *unused = (struct pending_download){host, queue->submitted};
}

void transfer_download(struct device *device, struct queue *queue, void *to, uintptr_t from,
                       size_t size)
{
    download(device, queue, to, from, size);
    if (queue->downloaded_at <= queue->completed)
        queue->downloads = (struct range){0};
    queue->downloads = range_hull(queue->downloads, range_at((uintptr_t)to, size));
    queue->downloaded_at = queue->submitted;
    if (queue->async != acc_async_sync)
        note_pending(queue, range_at((uintptr_t)to, size));
}
