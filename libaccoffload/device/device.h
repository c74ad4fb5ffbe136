/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* One device and everything that the runtime keeps on it, under one lock.
   A device is opened on first use, and again after a shutdown.  */

#ifndef ACCOFFLOAD_DEVICE_H
#define ACCOFFLOAD_DEVICE_H

#include <pthread.h>

#include "backend/backend.h"
#include "base/observer.h"
#include "device/memory.h"
#include "device/present.h"
#include "device/queue.h"

typedef void device_closer(struct device *device);

enum { DEVICE_CLOSER_LIMIT = 6 };

struct device {
    /* Constant.  */
    const struct backend *backend;
    int number;
    char label[32]; /* such as "opencl:0" */
    struct device_info info;
    struct device *next; /* among all devices */

    /* Guarded by LOCK.  */
    pthread_mutex_t lock;
    void *context;      /* null while closed */
    unsigned reentries; /* of the lock, by callbacks */
    bool is_opening;
    unsigned shutdowns;
    bool is_exiting;
    struct queues queues;
    struct batch batch;
    struct memory memory;
    struct present_table present;
    struct static_copy *static_copies;
    struct pinning *pinning; /* or null */
    /* For device/managed.h.  The first three may be read without the lock.  */
    struct heap *_Atomic heap;
    atomic_bool is_heap_pinned, uses_shared_memory;
    void *kept_context; /* unless null, a shutdown leaves it for the next opening */
    device_closer *closers[DEVICE_CLOSER_LIMIT];

    /* Likewise, but later layers own these.  Each is null until it is needed.  */
    struct programs *programs;
    /* Destroys those of a LIBRARY that has been unloaded.  The queues are idle.  */
    void (*forget_library)(struct device *device, struct range library);
    struct direct_program *direct_programs;
    struct device_libc *libc;
    /* Writes what finished kernels have printed, and stops the program if one has failed.  */
    void (*report)(struct device *device);
    struct declared_array *declared_arrays;
    const struct declared *_Atomic last_declared; /* may be read without it */
};

/* Returns a closed device that lasts as long as the process.  */
struct device *device_create(const struct backend *backend, int number);

/* Returns the head of the list of all devices.  */
struct device *devices_first(void);

/* Whether this process has not lost DEVICE by being a child of fork.  */
bool device_is_usable(const struct device *device);

/* Returns null, or why DEVICE cannot run the units that are loaded.  The second is for one with FLAGS.  */
const char *device_obstacle(const struct device *device);
const char *device_obstacle_for(const struct device *device, const char *file, intptr_t flags);

/* Comes before the program learns that work of the locked DEVICE has finished.  */
static inline void device_report(struct device *device)
{
    if (device->report)
        device->report(device);
}

/* Whether the process has begun to exit, after it had opened a device.  */
bool devices_have_seen_exit(void);

/* Takes DEVICE's lock, opening it if need be.  A callback may take it again.  When a thread gives
   up its last lock, the vendor's libraries are bound to its current device again.  */
void device_lock(struct device *device);
void device_unlock(struct device *device);

/* If DEVICE is open, has the calling thread's own calls of the vendor's libraries use it.  */
void device_bind_libraries(struct device *device);

/* Opens DEVICE at the program's request.  */
void device_start(struct device *device);

/* Has CLOSER called once at the next shutdown of the locked DEVICE, when its queues are idle and
   its mappings have gone.  */
void device_at_shutdown(struct device *device, device_closer *closer);

/* Finishes DEVICE's work and releases everything on it.  */
void device_shutdown(struct device *device);

/* Finishes the work of all devices.  If IS_FINAL, observers see that as their shutdown.  */
void devices_finish(bool is_final);

/* Reports the times that are known, even from within a failing task.  */
void devices_collect_times(void);

/* The scene of an event that belongs to none of DEVICE's queues.  */
static inline struct scene device_scene(const struct device *device)
{
    return (struct scene){.device = device, .async = acc_async_sync};
}

#endif
