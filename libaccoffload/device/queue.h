/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* A device's activity queues, and a clock that tells when past work is done.
   All threads share one synchronous queue, so that data which one of them has
   made present has arrived before another uses it.  The device is locked.  */

#ifndef ACCOFFLOAD_QUEUE_H
#define ACCOFFLOAD_QUEUE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/report.h"
#include "device/batch.h"
#include "device/timing.h"

struct block;
struct device;

/* Async numbers beyond this many share queues, as the specification allows.  */
enum { ASYNC_QUEUE_LIMIT = 64 };

enum { PENDING_DOWNLOADS = 32 };

/* Host memory that a queue writes until TIME.  */
struct pending_download {
    struct range host;
    uint64_t time;
};

struct queue {
    void *handle;
    int async;             /* the first number that it was made for */
    uint64_t submitted;    /* the time of its last operation */
    uint64_t completed;    /* it holds no unfinished operation up to this time */
    struct block *scratch; /* a count of gangs, then frames and partials */
    bool is_count_zero;
    bool is_exposed; /* the program has its native handle, and may add work at any time */
    struct batch_buffer small;
    /* Its launches that may have printed or failed, and the time and place of the last.  */
    unsigned unreported;
    uint64_t report_time;
    struct place report_place;
    void *helper;           /* a second queue of the back end, for every other chunk; or null */
    char *chunks;           /* the pinned buffer for large copies, or null */
    struct range downloads; /* holds the host memory that it writes until DOWNLOADED_AT */
    uint64_t downloaded_at;
    struct pending_download
        pending[PENDING_DOWNLOADS]; /* the same in more detail, for an async queue */
    struct timing timing;
};

struct queues {
    uint64_t clock; /* counts operations */
    int count;
    bool has_exposed;
    struct queue all[1 + ASYNC_QUEUE_LIMIT]; /* the synchronous one is first */
};

/* Returns the queue for ASYNC, a number or acc_async_sync, or null if it has
   never been used.  */
struct queue *queue_find(struct device *device, int async);

/* Likewise, but creates it.  */
struct queue *queue_get(struct device *device, int async);

/* Accounts for one operation on QUEUE, and returns the handle to give it.  */
void *queue_submit(struct device *device, struct queue *queue);

/* Accounts for an operation that waits in the device's batch.  */
void queue_account(struct device *device, struct queue *queue);

/* Lets QUEUE's work start.  */
void queue_flush(struct device *device, struct queue *queue);

/* Whether QUEUE has work that is not known to be done.  */
static inline bool queue_is_busy(const struct queue *queue)
{
    return queue->completed < queue->submitted;
}

/* Whether QUEUE's work is done, without blocking.  */
bool queue_test(struct device *device, struct queue *queue);

/* Likewise, when the program asks.  It counts what that has put on an exposed one.  */
bool queue_poll(struct device *device, struct queue *queue);

/* Notes that the program is about to get, or has given, the native handle of QUEUE.  */
void queue_expose(struct device *device, struct queue *queue);

/* Accounts for what the program may have put on the exposed queues.  */
void queues_notice(struct device *device);

/* Blocks until QUEUE's work is done.  Other threads may use DEVICE meanwhile.  */
void queue_finish(struct device *device, struct queue *queue);

/* Likewise, but keeps them out.  */
void queue_finish_locked(struct device *device, struct queue *queue);

/* Makes later work of QUEUE follow what OTHER holds now, without blocking.  */
void queue_follow(struct device *device, struct queue *queue, struct queue *other);

/* Returns a time up to which all work is known to be done.  */
uint64_t queues_horizon(const struct device *device);

/* Whether all work is known to be done.  */
bool queues_are_idle(const struct device *device);

/* Whether all work is done, without blocking.  It advances the horizon.  */
bool queues_test(struct device *device);

/* Blocks until all work is done, and keeps other threads out meanwhile.  */
void queues_drain(struct device *device);

/* Destroys the queues, which are idle.  */
void queues_close(struct device *device);

#endif
