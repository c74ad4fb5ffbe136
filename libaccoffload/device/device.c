/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "device/device.h"

#include <assert.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/report.h"
#include "base/settings.h"
#include "base/units.h"
#include "device/managed.h"
#include "device/selection.h"

static struct device *_Atomic all_devices;

/* Drivers' threads and connections do not survive fork.  */
static atomic_bool driver_in_use, driver_lost;
static atomic_bool has_seen_exit;

/* Those that the thread holds, of devices that bind libraries.  */
static _Thread_local unsigned binding_locks;

/* The child has not the threads that may hold the locks.  */
static void begin_in_child(void)
{
    driver_lost = driver_in_use;
    for (struct device *device = all_devices; device; device = device->next) {
        device->lock = (pthread_mutex_t)PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
        device->reentries = 0;
    }
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, begin_in_child);
}

struct device *device_create(const struct backend *backend, int number)
{
    struct device *device = xcalloc(1, sizeof *device);
    device->backend = backend;
    device->number = number;
    snprintf(device->label, sizeof device->label, "%s:%d", device_type_name(backend->type), number);
    backend->describe(number, &device->info);
    device->lock = (pthread_mutex_t)PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    if (!backend->runs_on_host)
        driver_in_use = true;

    device->next = all_devices;
    while (!atomic_compare_exchange_weak(&all_devices, &device->next, device))
        continue;
    return device;
}

struct device *devices_first(void)
{
    return all_devices;
}

bool device_is_usable(const struct device *device)
{
    return !driver_lost || device->backend->runs_on_host;
}

static intptr_t flags_beyond(const struct device *device)
{
    return (device->info.fp64 ? 0 : ACCRT_UNIT_FP64) |
           (device->info.atomic64 ? 0 : ACCRT_UNIT_ATOMIC64);
}

const char *device_obstacle_for(const struct device *device, const char *file, intptr_t flags)
{
    flags &= flags_beyond(device);
    if (flags & ACCRT_UNIT_FP64)
        return xasprintf(
            "the kernels of %s compute in double precision, which it lacks; use float, also in "
            "constants and math calls, or choose another device",
            file);
    if (flags)
        return xasprintf(
            "the kernels of %s need atomic operations of 64 bits, which it lacks; avoid those "
            "and allocation in regions, or choose another device",
            file);
    return NULL;
}

static bool has_flags(const struct accrt_unit *unit, void *flags)
{
    return unit->flags & *(intptr_t *)flags;
}

const char *device_obstacle(const struct device *device)
{
    const char *why = device->backend->obstacle ? device->backend->obstacle(device->number) : NULL;
    why = why ? why : managed_obstacle(device);
    const struct accrt_unit *unit =
        why ? NULL : units_find(has_flags, &(intptr_t){flags_beyond(device)});
    return unit ? device_obstacle_for(device, unit->file, unit->flags) : why;
}

void devices_finish(bool is_final)
{
    place_set_routine("exit");
    for (struct device *device = all_devices; device; device = device->next) {
        /* The lock fails if a signal handler or a callback calls exit from inside the runtime.  */
        if (driver_lost || pthread_mutex_lock(&device->lock) != 0)
            continue;
        device->is_exiting = true;
        if (device->backend->stop_building)
            device->backend->stop_building();
        queues_notice(device);
        if (device->context && is_final)
            OBSERVE(span_begin, acc_ev_device_shutdown_start, device_scene(device), true);
        if (device->context && !queues_are_idle(device)) {
            device->backend->bind(device->context);
            queues_drain(device);
            device_report(device);
        }
        if (device->context && is_final)
            OBSERVE(span_end, acc_ev_device_shutdown_start);
        pthread_mutex_unlock(&device->lock);
    }
}

static void finish_at_exit(void)
{
    has_seen_exit = true;
    devices_finish(false);
}

bool devices_have_seen_exit(void)
{
    return has_seen_exit;
}

/* Another thread may keep a lock for as long as a kernel runs.  */
void devices_collect_times(void)
{
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_sec++;
    for (struct device *device = all_devices; device; device = device->next) {
        int status =
            device_is_usable(device) ? pthread_mutex_timedlock(&device->lock, &limit) : EINVAL;
        if (status == 0 || status == EDEADLK)
            for (int i = 0; i < device->queues.count; i++)
                timing_collect(device, &device->queues.all[i]);
        if (status == 0)
            pthread_mutex_unlock(&device->lock);
    }
}

static void finish_at_thread_exit(void *unused)
{
    (void)unused;
    devices_finish(false);
}

/* PoCL compiles on its own threads, and LLVM registers destructors as it goes,
   so no exit handler of ours can be sure to precede them.  The destructors of
   the exiting thread do: this is glibc's entry point for C++'s thread_local.  */
extern int __cxa_thread_atexit_impl(void (*destructor)(void *), void *argument, void *library);

__attribute__((constructor)) static void watch_main_thread(void)
{
    __cxa_thread_atexit_impl(finish_at_thread_exit, NULL, (void *)&all_devices);
}

/* The callback of the start event may itself ask for something that needs the device open.  */
static void open_device(struct device *device, bool is_implicit)
{
    bool is_announced = !device->is_opening;
    device->is_opening = true;
    if (is_announced)
        OBSERVE(span_begin, acc_ev_device_init_start, device_scene(device), is_implicit);
    if (!device->context) {
        if (device->backend->timer_start)
            device->info.is_timed = observers_need(OBSERVER_NEEDS_TIMERS);
        if (managed_obstacle(device))
            fatal_as(acc_error_device_init, "device %s (%s) cannot be used: %s", device->label,
                     device->info.name, managed_obstacle(device));
        device->context = device->kept_context
                              ? device->kept_context
                              : device->backend->open(device->number, &device->info);
        memory_open(device);
        /* For an exit from another thread, and for work that destructors queue.  */
        atexit(finish_at_exit);
    }
    device->is_opening = false;
    if (is_announced)
        OBSERVE(span_end, acc_ev_device_init_start);
}

static void take_lock(struct device *device)
{
    if (!device_is_usable(device))
        fatal_as(acc_error_device_unavailable,
                 "device %s cannot be used after fork; fork before the first OpenACC directive or "
                 "call, or exec a new program",
                 device->label);
    if (pthread_mutex_lock(&device->lock) == EDEADLK)
        device->reentries++;
    if (device->backend->binds_libraries)
        binding_locks++;
}

void device_lock(struct device *device)
{
    take_lock(device);
    if (!device->context)
        open_device(device, true);
    device->backend->bind(device->context);
}

void device_unlock(struct device *device)
{
    if (device->reentries)
        device->reentries--;
    else
        pthread_mutex_unlock(&device->lock);
    if (device->backend->binds_libraries && --binding_locks == 0) {
        struct device *current = selection_current_if_known();
        if (current && current != device)
            device_bind_libraries(current);
    }
}

void device_bind_libraries(struct device *device)
{
    if (!device->backend->binds_libraries)
        return;
    take_lock(device);
    if (device->context)
        device->backend->bind(device->context);
    device_unlock(device);
}

void device_start(struct device *device)
{
    take_lock(device);
    if (!device->context)
        open_device(device, false);
    device->backend->bind(device->context);
    queue_get(device, acc_async_sync);
    device_unlock(device);
}

void device_at_shutdown(struct device *device, device_closer *closer)
{
    size_t i = 0;
    while (i < DEVICE_CLOSER_LIMIT && device->closers[i] && device->closers[i] != closer)
        i++;
    assert(i < DEVICE_CLOSER_LIMIT);
    device->closers[i] = closer;
}

static void run_closers(struct device *device)
{
    for (size_t i = 0; i < DEVICE_CLOSER_LIMIT && device->closers[i]; i++) {
        device->closers[i](device);
        device->closers[i] = NULL;
    }
}

void device_shutdown(struct device *device)
{
    /* An error callback may ask for this halfway through a task.  The process is about to end.  */
    if (report_is_failing())
        return;
    take_lock(device);
    if (device->context) {
        OBSERVE(span_begin, acc_ev_device_shutdown_start, device_scene(device), false);
        device->backend->bind(device->context);
        queues_notice(device);
        queues_drain(device);
        device_report(device);
        present_close(&device->present);
        run_closers(device);
        queues_close(device);
        memory_close(device);
        managed_note_progress(device);
        if (!device->kept_context)
            device->backend->close(device->context);
        device->context = NULL;
        device->shutdowns++;
        OBSERVE(span_end, acc_ev_device_shutdown_start);
    }
    device_unlock(device);
}
