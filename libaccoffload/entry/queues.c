/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The routines that test and wait for async queues.  */

#include <time.h>

#include "device/task.h"
#include "entry/api.h"

enum { POLL_NANOSECONDS = 20000 };

static struct device *numbered(const char *routine, int number)
{
    return api_device(routine, acc_device_current, number);
}

static bool test_one(struct device *device, int awaited)
{
    int async = async_resolve(awaited);
    if (async == acc_async_sync)
        return true;
    device_lock(device);
    struct queue *queue = queue_find(device, async);
    bool done = !queue || queue_poll(device, queue);
    device_report(device);
    device_unlock(device);
    return done;
}

static bool test_all(struct device *device)
{
    device_lock(device);
    bool done = true;
    for (int i = 0; i < device->queues.count && done; i++) {
        struct queue *queue = &device->queues.all[i];
        done = queue->async == acc_async_sync || queue_poll(device, queue);
    }
    device_report(device);
    device_unlock(device);
    return done;
}

static void wait_one(struct device *device, int awaited, int async)
{
    struct task task = task_begin(device, async);
    task_wait(&task, awaited);
    task_end(&task);
}

static void wait_all(struct device *device, int async)
{
    struct task task = task_begin(device, async);
    task_wait_all(&task);
    task_end(&task);
}

/* Neither vendor has a call that blocks for the first of several queues.  */
static int poll_any(struct device *device, int count, const int *queues)
{
    for (;; nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL))
        for (int i = 0; i < count; i++)
            if (async_resolve(queues[i]) != acc_async_sync && test_one(device, queues[i]))
                return i;
}

static int wait_any(struct device *device, int count, const int *queues)
{
    if (count < 0)
        fatal_as(acc_error_invalid_argument,
                 "the number of queues is %d, but it cannot be negative", count);
    int first = acc_async_sync;
    for (int i = 0; i < count && first == acc_async_sync; i++)
        first = async_resolve(queues[i]);
    if (first == acc_async_sync)
        return -1;
    if (observers_exist()) {
        device_lock(device);
        OBSERVE(span_begin, acc_ev_wait_start,
                (struct scene){device, queue_find(device, first), first}, false);
        device_unlock(device);
    }
    int done = poll_any(device, count, queues);
    OBSERVE(span_end, acc_ev_wait_start);
    OBSERVE(wait, device_scene(device), async_resolve(queues[done]));
    return done;
}

int acc_async_test(int queue)
{
    return test_one(api_current_device(__func__), queue);
}

int acc_async_test_device(int queue, int number)
{
    return test_one(numbered(__func__, number), queue);
}

int acc_async_test_all(void)
{
    return test_all(api_current_device(__func__));
}

int acc_async_test_all_device(int number)
{
    return test_all(numbered(__func__, number));
}

void acc_wait(int queue)
{
    wait_one(api_current_device(__func__), queue, acc_async_sync);
}

void acc_wait_device(int queue, int number)
{
    wait_one(numbered(__func__, number), queue, acc_async_sync);
}

void acc_wait_async(int queue, int async)
{
    wait_one(api_current_device(__func__), queue, async);
}

void acc_wait_device_async(int queue, int async, int number)
{
    wait_one(numbered(__func__, number), queue, async);
}

void acc_wait_all(void)
{
    wait_all(api_current_device(__func__), acc_async_sync);
}

void acc_wait_all_device(int number)
{
    wait_all(numbered(__func__, number), acc_async_sync);
}

void acc_wait_all_async(int async)
{
    wait_all(api_current_device(__func__), async);
}

void acc_wait_all_device_async(int async, int number)
{
    wait_all(numbered(__func__, number), async);
}

int acc_wait_any(int count, int *queues)
{
    return wait_any(api_current_device(__func__), count, queues);
}

int acc_wait_any_device(int count, int *queues, int number)
{
    return wait_any(numbered(__func__, number), count, queues);
}

int acc_get_default_async(void)
{
    return async_resolve(acc_async_noval);
}

void acc_set_default_async(int async)
{
    place_set_routine(__func__);
    async_set_default(async);
}

void acc_async_wait(int queue)
{
    wait_one(api_current_device(__func__), queue, acc_async_sync);
}

void acc_async_wait_all(void)
{
    wait_all(api_current_device(__func__), acc_async_sync);
}

EXPORT_PLAIN_AND_FORTRAN(acc_async_test);
EXPORT_PLAIN_AND_FORTRAN(acc_async_test_device);
EXPORT_PLAIN_AND_FORTRAN(acc_async_test_all);
EXPORT_PLAIN_AND_FORTRAN(acc_async_test_all_device);
EXPORT_PLAIN_AND_FORTRAN(acc_wait);
EXPORT_PLAIN_AND_FORTRAN(acc_wait_device);
EXPORT_PLAIN_AND_FORTRAN(acc_wait_async);
EXPORT_PLAIN_AND_FORTRAN(acc_wait_device_async);
EXPORT_PLAIN_AND_FORTRAN(acc_wait_all);
EXPORT_PLAIN_AND_FORTRAN(acc_wait_all_device);
EXPORT_PLAIN_AND_FORTRAN(acc_wait_all_async);
EXPORT_PLAIN_AND_FORTRAN(acc_wait_all_device_async);
EXPORT_PLAIN(acc_wait_any);
EXPORT_PLAIN(acc_wait_any_device);
EXPORT_PLAIN_AND_FORTRAN(acc_get_default_async);
EXPORT_PLAIN_AND_FORTRAN(acc_set_default_async);
EXPORT_PLAIN_AND_FORTRAN(acc_async_wait);
EXPORT_PLAIN_AND_FORTRAN(acc_async_wait_all);
