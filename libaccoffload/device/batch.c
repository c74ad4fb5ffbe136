/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "device/batch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "device/transfer.h"

/* One work-group's task.  */
struct move {
    uint64_t to, from, size;
};

enum {
    /* The bytes of a batch, and then its moves.  */
    WHOLE_BYTES = BATCH_BYTES + BATCH_PIECES * sizeof(struct move),
    BUFFER_BYTES = 512 << 10,
    /* A launch costs about as much as a small copy, and this one needs up to two copies.  */
    LEAST_MOVES = 5,
    MOST_LANES = 128,
};

#define MOVE_KERNEL(head, space, group, lane, lanes)                                               \
    "typedef struct { unsigned long slots[1]; } arguments;\n" head "\n{\n"                         \
    "    " space " unsigned long *move = (" space " unsigned long *)a.slots[0] + 3 * " group ";\n" \
    "    for (unsigned long i = " lane "; i < move[2]; i += " lanes ")\n"                          \
    "        ((" space " char *)move[0])[i] = ((" space " char *)move[1])[i];\n}\n"

static const char opencl_text[] =
    MOVE_KERNEL("__kernel void acc_move(arguments a, __local char *unused)", "__global",
                "get_group_id(0)", "get_local_id(0)", "get_local_size(0)");
static const char cuda_text[] = MOVE_KERNEL("extern \"C\" __global__ void acc_move(arguments a)",
                                            "", "blockIdx.x", "threadIdx.x", "blockDim.x");

static void build_kernel(struct device *device)
{
    static const char *const texts[ACCRT_DIALECT_COUNT] = {[ACCRT_OPENCL_CPU] = opencl_text,
                                                           [ACCRT_OPENCL_GPU] = opencl_text,
                                                           [ACCRT_CUDA] = cuda_text};
    struct kernel_text text = {.file = "the runtime", .source = texts[device->info.dialect]};
    struct batch *batch = &device->batch;
    struct kernel_limits limits = {0};
    batch->program = device->backend->build(device->context, &text);
    batch->kernel =
        device->backend->kernel_create(device->context, batch->program, "acc_move", 0, &limits);
    batch->lanes = MIN(MIN(limits.lanes, device->info.max_vector_length), MOST_LANES);
}

/* The buffer is not from the pool, which tests the queues and so flushes the batch.  At exit, the
   driver may have gone.  */
static bool prepare_kernel(struct device *device, struct batch_buffer *buffer)
{
    const struct backend *backend = device->backend;
    if (device->is_exiting ||
        (!device->batch.kernel && backend->has_compiler && !backend->has_compiler(device->context)))
        return false;
    if (!buffer->device)
        buffer->device = device->backend->allocate(device->context, WHOLE_BYTES);
    if (buffer->device && !device->batch.kernel)
        build_kernel(device);
    return buffer->device;
}

static void copy_each(const struct device *device, void *handle, char *data)
{
    const struct batch *batch = &device->batch;
    for (size_t i = 0; i < batch->count; data += range_size(batch->pieces[i++])) {
        struct range piece = batch->pieces[i];
        if (batch->is_download)
            device->backend->download(handle, data, piece.start, range_size(piece));
        else
            device->backend->upload(handle, piece.start, data, range_size(piece));
    }
}

/* Has a kernel move the pieces to or from a copy of DATA at TWIN.  Returns the bytes that this
   takes at DATA.  */
static size_t move_all(const struct device *device, void *handle, char *data, uintptr_t twin)
{
    const struct batch *batch = &device->batch;
    size_t moves_at = roundup(batch->bytes, sizeof(uint64_t)), offset = 0, longest = 1;
    struct move *moves = (struct move *)(data + moves_at);
    for (size_t i = 0; i < batch->count; offset += moves[i++].size) {
        struct range piece = batch->pieces[i];
        moves[i] = batch->is_download
                       ? (struct move){twin + offset, piece.start, range_size(piece)}
                       : (struct move){piece.start, twin + offset, range_size(piece)};
        longest = MAX(longest, range_size(piece));
    }
    size_t end = moves_at + batch->count * sizeof *moves, first = batch->is_download ? moves_at : 0;
    device->backend->upload(handle, twin + first, data + first, end - first);
    struct launch launch = {.kernel = batch->kernel,
                            .shape = {batch->count, 1, MIN(longest, batch->lanes), 0},
                            .slots = &(uint64_t){twin + moves_at},
                            .slot_count = 1};
    device->backend->launch(handle, &launch);
    if (batch->is_download)
        device->backend->download(handle, data, twin, batch->bytes);
    return end;
}

/* Runs on a thread of the driver.  */
static void deliver_and_free(void *data)
{
    struct deliveries *list = data;
    for (size_t i = 0; i < list->count; i++)
        memcpy(list->at[i].to, list->at[i].from, list->at[i].size);
    free(list->at);
    free(list);
}

void batch_flush(struct device *device, const struct queue *queue)
{
    struct batch *batch = &device->batch;
    if (batch->queue != queue)
        return;
    struct batch_buffer *buffer = &batch->queue->small;
    char *data = buffer->host + buffer->used;
    size_t taken = batch->bytes;
    bool has_kernel = batch->count >= LEAST_MOVES && prepare_kernel(device, buffer);
    if (queue->timing.batched)
        timing_start_batch(device, batch->queue);
    if (has_kernel)
        taken = move_all(device, queue->handle, data, buffer->device);
    else
        copy_each(device, queue->handle, data);
    buffer->used += roundup(taken, DEVICE_ALIGNMENT);
    if (batch->own.count) {
        struct deliveries *list = xcalloc(1, sizeof *list);
        *list = batch->own;
        batch->own = (struct deliveries){0};
        device->backend->call(queue->handle, deliver_and_free, list);
    }
    if (queue->timing.batched)
        timing_stop_batch(device, batch->queue);
    batch->queue = NULL;
    batch->count = batch->bytes = 0;
}

static void open_batch(struct device *device, struct queue *queue, bool is_download)
{
    struct batch *batch = &device->batch;
    struct batch_buffer *buffer = &queue->small;
    if (batch->count)
        batch_flush(device, batch->queue);
    if (!buffer->host)
        buffer->host = transfer_buffer_create(device, BUFFER_BYTES);
    if (buffer->used + WHOLE_BYTES > BUFFER_BYTES)
        queue_finish_locked(device, queue);
    if (!queue_is_busy(queue))
        buffer->used = 0;
    batch->queue = queue;
    batch->is_download = is_download;
    batch->hull = (struct range){0};
}

static bool can_join(const struct batch *batch, const struct queue *queue, bool is_download,
                     size_t size)
{
    return batch->queue == queue && batch->is_download == is_download &&
           size <= BATCH_PIECE_BYTES && batch->count < BATCH_PIECES &&
           batch->bytes + size <= BATCH_BYTES;
}

static char *data_of(const struct batch *batch)
{
    return batch->queue->small.host + batch->queue->small.used;
}

/* No copy may span two of the back end's allocations.  */
static bool continues(const struct device *device, struct range last, struct range piece)
{
    if (last.end != piece.start)
        return false;
    const struct block *whole = ranges_holding(&device->memory.reservations, last.start);
    return whole && range_contains(whole->range, piece);
}

/* Returns the place on the host for PIECE.  */
static char *add_piece(struct device *device, struct range piece)
{
    struct batch *batch = &device->batch;
    if (batch->count && continues(device, batch->pieces[batch->count - 1], piece))
        batch->pieces[batch->count - 1].end = piece.end;
    else
        batch->pieces[batch->count++] = piece;
    batch->hull = range_hull(batch->hull, piece);
    batch->bytes += range_size(piece);
    return data_of(batch) + batch->bytes - range_size(piece);
}

/* Whether some of PIECE is in BATCH.  If all is, *PLACE is set to where.  */
static bool is_in_batch(const struct batch *batch, struct range piece, char **place)
{
    if (!ranges_overlap(batch->hull, piece))
        return false;
    char *data = data_of(batch);
    for (size_t i = 0; i < batch->count; data += range_size(batch->pieces[i++])) {
        if (range_contains(batch->pieces[i], piece))
            *place = data + (piece.start - batch->pieces[i].start);
        if (ranges_overlap(batch->pieces[i], piece))
            return true;
    }
    return false;
}

static void account(struct device *device, struct queue *queue, size_t size)
{
    queue_account(device, queue);
    if (device->info.is_timed)
        timing_join_batch(queue, size);
}

/* The moves of a batch have no order.  So a pointer that is attached in a structure on its way
   replaces those bytes, and any other overlap starts a new batch.  */
void batch_upload(struct device *device, struct queue *queue, uintptr_t to, const void *from,
                  size_t size)
{
    struct batch *batch = &device->batch;
    struct range piece = range_at(to, size);
    char *place = NULL;
    if (!can_join(batch, queue, false, size) || (is_in_batch(batch, piece, &place) && !place))
        open_batch(device, queue, false);
    memcpy(place ? place : add_piece(device, piece), from, size);
    account(device, queue, size);
    if (size > BATCH_PIECE_BYTES)
        batch_flush(device, queue);
}

static void add_delivery(struct deliveries *list, struct delivery delivery)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 1;
        list->at = xreallocarray(list->at, list->capacity, sizeof *list->at);
    }
    list->at[list->count++] = delivery;
}

void batch_owe(struct device *device, void *to, const void *from, size_t size)
{
    struct batch *batch = &device->batch;
    batch->owed_sources = range_hull(batch->owed.count ? batch->owed_sources : (struct range){0},
                                     range_at((uintptr_t)from, size));
    add_delivery(&batch->owed,
                 (struct delivery){to, from, size, queue_get(device, acc_async_sync)->submitted,
                                   timing_take_wishes()});
}

void batch_download(struct device *device, struct queue *queue, void *to, uintptr_t from,
                    size_t size)
{
    struct batch *batch = &device->batch;
    if (!can_join(batch, queue, true, size))
        open_batch(device, queue, true);
    const char *place = add_piece(device, range_at(from, size));
    account(device, queue, size);
    if (queue->async == acc_async_sync)
        batch_owe(device, to, place, size);
    else
        add_delivery(&batch->own, (struct delivery){to, place, size, 0, NULL});
    if (size > BATCH_PIECE_BYTES)
        batch_flush(device, queue);
}

void batch_deliver(struct device *device)
{
    struct deliveries *owed = &device->batch.owed;
    size_t done = 0;
    for (; done < owed->count && owed->at[done].time <= device->queues.all[0].completed; done++)
        timing_copy(owed->at[done].measurements, owed->at[done].to, owed->at[done].from,
                    owed->at[done].size);
    owed->count -= done;
    if (done)
        memmove(owed->at, owed->at + done, owed->count * sizeof *owed->at);
}

void batch_close(struct device *device)
{
    struct batch *batch = &device->batch;
    for (int i = 0; i < device->queues.count; i++) {
        const struct batch_buffer *buffer = &device->queues.all[i].small;
        transfer_buffer_destroy(device, buffer->host);
        if (buffer->device)
            device->backend->release(device->context, buffer->device);
    }
    if (batch->kernel) {
        device->backend->kernel_destroy(batch->kernel);
        device->backend->program_destroy(batch->program);
    }
    free(batch->owed.at);
    *batch = (struct batch){0};
}
