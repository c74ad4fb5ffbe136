/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* ACCOFFLOAD_NOTIFY: a line on standard error for each launch, transfer, region, wait,
   allocation and chain, before it is queued or done.  */

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

#include "base/observer.h"
#include "base/report.h"
#include "base/settings.h"
#include "device/task.h"

enum notify {
    NOTIFY_LAUNCHES = 1,
    NOTIFY_TRANSFERS = 2,
    NOTIFY_REGIONS = 4,
    NOTIFY_WAITS = 8,
    NOTIFY_ALLOCATIONS = 16,
    NOTIFY_CHAINS = 32,
    NOTIFY_ALL = 63,
};

/* A queue number, or the word that stands for a negative one.  */
struct queue_text {
    char text[16];
};

static struct queue_text queue_text(int queue, const char *otherwise)
{
    struct queue_text result;
    if (queue < 0)
        snprintf(result.text, sizeof result.text, "%s", otherwise);
    else
        snprintf(result.text, sizeof result.text, "%d", queue);
    return result;
}

/* Frees DETAILS.  */
static void print_line(const char *word, char *details)
{
    char *place = place_text(place_current());
    fprintf(stderr, "%s %s %s\n", word, place, details);
    free(details);
    free(place);
}

static const char *schedule_name(const struct device *device)
{
    if (device->backend->runs_on_host && !device->backend->team_run)
        return "host";
    return device->info.schedule == ACCRT_SCHEDULE_CPU ? "cpu" : "gpu";
}

static void print_launch(struct scene scene, const char *kernel, const struct shape *shape,
                         uint64_t grid, bool is_implicit)
{
    (void)grid;
    (void)is_implicit;
    const struct device *device = scene.device;
    print_line(
        "launch",
        xasprintf(
            "device=%s schedule=%s gangs=%zu workers=%zu vector=%zu queue=%s kernel=%s name=\"%s\"",
            device->label, schedule_name(device), shape->gangs, shape->workers,
            shape->vector_length, queue_text(scene.async, "sync").text, kernel, device->info.name));
}

static void print_chain(struct scene scene, size_t launches, size_t tiles)
{
    print_line("chain",
               xasprintf("device=%s launches=%zu tiles=%zu", scene.device->label, launches, tiles));
}

static void print_data(const char *word, struct scene scene, struct data_event data)
{
    print_line(word, xasprintf("variable=%s bytes=%zu device=%s queue=%s host=0x%" PRIxPTR
                               " address=0x%" PRIxPTR,
                               data.name, range_size(data.device), scene.device->label,
                               queue_text(scene.async, "sync").text, data.host, data.device.start));
}

static void print_transfer(acc_event_t type, struct scene scene, struct data_event data)
{
    print_data(type == acc_ev_enqueue_upload_start ? "upload" : "download", scene, data);
}

static void print_lifetime(acc_event_t type, struct scene scene, struct data_event data)
{
    if (type == acc_ev_create || type == acc_ev_delete)
        print_data(type == acc_ev_create ? "create" : "delete", scene, data);
}

static void print_region(const char *word, struct scene scene)
{
    print_line(word, xasprintf("device=%s queue=%s directive=\"%s\"", scene.device->label,
                               queue_text(scene.async, "sync").text, place_current().what));
}

static void print_enter(struct scene scene)
{
    print_region("enter", scene);
}

static void print_leave(struct scene scene)
{
    print_region("leave", scene);
}

static void print_compute_enter(const struct task *task)
{
    print_enter(task_scene(task));
}

static void print_compute_leave(const struct task *task)
{
    print_leave(task_scene(task));
}

static void print_wait(struct scene scene, int awaited)
{
    print_line("wait",
               xasprintf("device=%s queue=%s for=%s", scene.device->label,
                         queue_text(scene.async, "sync").text, queue_text(awaited, "all").text));
}

static void start(void)
{
    static struct observer observer;
    int wanted = settings_read_aliased("NOTIFY", NOTIFY_ALL);
    if (wanted & NOTIFY_LAUNCHES)
        observer.launch_begin = print_launch;
    if (wanted & NOTIFY_TRANSFERS)
        observer.transfer_begin = print_transfer;
    if (wanted & NOTIFY_REGIONS) {
        observer.compute_begin = print_compute_enter;
        observer.compute_end = print_compute_leave;
        observer.data_region_begin = print_enter;
        observer.data_region_end = print_leave;
    }
    if (wanted & NOTIFY_WAITS)
        observer.wait = print_wait;
    if (wanted & NOTIFY_ALLOCATIONS)
        observer.memory_event = print_lifetime;
    if (wanted & NOTIFY_CHAINS)
        observer.chain_begin = print_chain;
    if (wanted)
        observer_add(&observer);
}

__attribute__((constructor)) static void offer(void)
{
    observer_offer(start);
}
