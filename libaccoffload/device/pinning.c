/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "device/pinning.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/report.h"
#include "base/settings.h"

enum {
    LEAST_BYTES = 1 << 20,
    /* Pinning takes about as long as copying, so the updates must first have moved all of it so often.  */
    PASSES = 2,
    MEMORY_SHARE = 8, /* of the host's, for all ranks */
};

struct pinned {
    struct range host;
    size_t moved;
    bool is_pinned, is_refused;
};

struct pinning {
    struct ranges mappings;
    size_t bytes;
};

/* A program may free mapped data, and get new pages at its address, which the device would not see.
   Locks on two pages tell, since those go with the old ones.  */
static void *marker_page(struct range host, bool is_last, size_t *size)
{
    *size = (size_t)sysconf(_SC_PAGESIZE);
    return (void *)(is_last ? host.end - host.end % *size - *size : roundup(host.start, *size));
}

static bool set_markers(struct range host, int (*change)(const void *, size_t))
{
    size_t size;
    void *first = marker_page(host, false, &size), *last = marker_page(host, true, &size);
    return (change(first, size) | change(last, size)) == 0;
}

static bool has_markers(struct range host)
{
    for (int i = 0; i < 2; i++) {
        size_t size;
        void *page = marker_page(host, i, &size);
        if (msync(page, size, MS_ASYNC | MS_INVALIDATE) == 0 || errno != EBUSY)
            return false;
    }
    return true;
}

static void unpin(struct device *device, struct pinned *pinned)
{
    if (!pinned->is_pinned)
        return;
    queues_drain(device);
    device->backend->unpin(device->context, (void *)pinned->host.start);
    set_markers(pinned->host, munlock);
    device->pinning->bytes -= range_size(pinned->host);
    pinned->is_pinned = false;
}

static void close_pinning(struct device *device)
{
    for (struct pinned *pinned; (pinned = ranges_pop(&device->pinning->mappings)); free(pinned))
        unpin(device, pinned);
    free(device->pinning);
    device->pinning = NULL;
}

static void pin(struct device *device, struct pinned *pinned)
{
    size_t size = range_size(pinned->host);
    size_t most = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE) / MEMORY_SHARE /
                  (size_t)MAX(settings()->ranks.count, 1);
    void *start = (void *)pinned->host.start;
    pinned->is_refused = true;
    if (device->pinning->bytes + size > most ||
        device->backend->is_pinned(device->context, start, 1))
        return;
    pinned->is_pinned = set_markers(pinned->host, mlock) && has_markers(pinned->host) &&
                        device->backend->pin(device->context, start, size);
    if (pinned->is_pinned)
        device->pinning->bytes += size;
    else
        set_markers(pinned->host, munlock);
}

void pinning_note_update(struct device *device, struct range host, size_t size)
{
    if (!device->backend->pin || size < LEAST_BYTES)
        return;
    if (!device->pinning) {
        device->pinning = xcalloc(1, sizeof *device->pinning);
        device_at_shutdown(device, close_pinning);
    }
    struct pinned *pinned = ranges_first(&device->pinning->mappings, host);
    if (!pinned) {
        pinned = xcalloc(1, sizeof *pinned);
        pinned->host = host;
        ranges_insert(&device->pinning->mappings, &pinned->host);
    }
    if (pinned->moved >= PASSES * range_size(pinned->host) && !pinned->is_refused)
        pin(device, pinned);
    pinned->moved += size;
}

bool pinning_holds(struct device *device, const void *host, size_t size)
{
    struct pinned *pinned =
        device->pinning ? ranges_holding(&device->pinning->mappings, (uintptr_t)host) : NULL;
    if (pinned && pinned->is_pinned) {
        /* A small copy costs less through the buffer than the test does, and is right in any case.  */
        if (size <= BATCH_BYTES || !range_contains(pinned->host, range_at((uintptr_t)host, size)))
            return false;
        if (!has_markers(pinned->host))
            unpin(device, pinned);
        return pinned->is_pinned;
    }
    return device->backend->is_pinned(device->context, host, size);
}

void pinning_forget(struct device *device, struct range host)
{
    for (struct pinned *pinned; device->pinning && host.start < host.end &&
                                (pinned = ranges_first(&device->pinning->mappings, host));
         free(pinned)) {
        unpin(device, pinned);
        ranges_remove(&device->pinning->mappings, &pinned->host);
    }
}
