/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "tools/profile/profile.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/observer.h"
#include "base/report.h"
#include "data/clauses.h"
#include "device/task.h"
#include "tools/profile/callbacks.h"
#include "tools/profile/clients.h"
#include "tools/profile/libraries.h"

enum { OPENACC_VERSION = 202506, UNKNOWN = -1 };

struct span {
    acc_event_t type;
    struct scene scene;
    acc_prof_info prof;
    acc_event_info event;
    acc_api_info api;
    size_t gangs_per_dimension[4];
    bool is_starting;
    unsigned merged; /* spans within it that count as a part of it */
    struct measurement *measurements;
    uint64_t start;
    struct span *outer;
};

static atomic_bool is_wanted, is_loaded, has_ended;

static _Thread_local struct {
    struct span *innermost;
    int number; /* from 1 */
} thread;

/* A combined construct counts as its first word, and OpenMP's as the one that it is like.  */
static acc_construct_t construct_at(struct place place)
{
    if (place.file && place.what && strcmp(place.what, "do concurrent") == 0)
        return acc_construct_kernels;
    bool is_openmp =
        place.file && place.what && strncmp(place.what, "target", strlen("target")) == 0;
    if (is_openmp)
        place.what += strlen("target") + (place.what[strlen("target")] != 0);
    for (acc_construct_t i = 0; place.file && place.what && i <= acc_construct_serial; i++)
        if (strncmp(place.what, construct_name(i), strlen(construct_name(i))) == 0)
            return i;
    return is_openmp ? acc_construct_parallel : acc_construct_runtime_api;
}

static int thread_number(void)
{
    static atomic_int count;
    if (!thread.number)
        thread.number = ++count;
    return thread.number - 1;
}

static acc_api_info api_of(struct scene scene)
{
    const struct device *device = scene.device;
    acc_api_info api = {.valid_bytes = sizeof api,
                        .device_type = device ? device->backend->type : acc_device_none,
                        .vendor = UNKNOWN};
    if (device && device->backend->identify)
        device->backend->identify(device->context, scene.queue ? scene.queue->handle : NULL, &api);
    return api;
}

static struct span describe(acc_event_t type, struct scene scene, bool is_implicit)
{
    struct place place = place_current();
    const struct accrt_site *site = place_site();
    acc_api_info api = api_of(scene);
    return (struct span){
        .type = type,
        .scene = scene,
        .prof = {.valid_bytes = sizeof(acc_prof_info),
                 .version = OPENACC_VERSION,
                 .device_type = api.device_type,
                 .device_number = scene.device ? scene.device->number : UNKNOWN,
                 .thread_id = thread_number(),
                 .async = scene.async,
                 .async_queue = scene.queue ? scene.queue->async : scene.async,
                 /* The specification allows null, but TAU does not.  */
                 .src_file = place.file ? place.file : "",
                 .func_name = site ? site->function : place.what,
                 .line_no = (int)place.line},
        .event.other_event = {.valid_bytes = sizeof(acc_other_event_info),
                              .parent_construct = construct_at(place),
                              .implicit = is_implicit},
        .api = api,
    };
}

/* The runtime's own data has a description in place of a name.  */
static bool is_implicit_data(const char *name)
{
    const struct accrt_site *site = place_site();
    if (!site)
        return false;
    for (const struct accrt_map *map = site->maps; map < site->maps + site->map_count; map++)
        if (map->name && strcmp(map->name, name) == 0)
            return map->kind & ACCRT_MAP_IMPLICIT;
    return *name == '(' || strncmp(name, "the ", 4) == 0;
}

static struct span describe_data(acc_event_t type, struct scene scene, struct data_event event)
{
    struct span span = describe(type, scene, event.name && is_implicit_data(event.name));
    acc_data_event_info *data = &span.event.data_event;
    data->valid_bytes = sizeof *data;
    data->var_name = event.name;
    data->bytes = range_size(event.device);
    data->host_ptr = (const void *)event.host;
    data->device_ptr = (const void *)event.device.start;
    return span;
}

/* Every end event follows its start event in acc_event_t.  */
static void emit(struct span *span, bool is_end)
{
    span->prof.event_type = span->event.event_type = span->type + is_end;
    if (!has_ended)
        callbacks_call(&span->prof, &span->event, &span->api, is_end);
}

static void begin(struct span description)
{
    struct span *span = xcalloc(1, sizeof *span);
    *span = description;
    if (span->type == acc_ev_enqueue_launch_start)
        span->event.launch_event.num_gangs_per_dim = span->gangs_per_dimension;
    span->outer = thread.innermost;
    thread.innermost = span;
    span->is_starting = true;
    emit(span, false);
    span->is_starting = false;
    if (span->measurements)
        span->start = clock_now();
}

static bool is_within(acc_event_t type)
{
    return thread.innermost && thread.innermost->type == type;
}

static void begin_span(acc_event_t type, struct scene scene, bool is_implicit)
{
    /* Blocking on a queue is how a wait that the program asked for is done.  */
    if (is_implicit && type == acc_ev_wait_start && is_within(type))
        thread.innermost->merged++;
    /* The tools may have registered after the construct began.  */
    else if (!is_implicit || type != acc_ev_exit_data_start ||
             is_within(acc_ev_compute_construct_start))
        begin(describe(type, scene, is_implicit));
}

static void begin_transfer(acc_event_t type, struct scene scene, struct data_event data)
{
    begin(describe_data(type, scene, data));
}

static void begin_launch(struct scene scene, const char *kernel, const struct shape *shape,
                         uint64_t grid, bool is_implicit)
{
    struct span span = describe(acc_ev_enqueue_launch_start, scene, is_implicit);
    acc_launch_event_info *launch = &span.event.launch_event;
    launch->valid_bytes = sizeof *launch;
    launch->kernel_name = kernel;
    launch->num_gangs = shape->gangs;
    launch->num_workers = shape->workers;
    launch->vector_length = shape->vector_length;
    size_t *gangs = span.gangs_per_dimension;
    gangs[1] = grid ? (uint32_t)grid : shape->gangs;
    gangs[2] = grid ? grid >> 32 : 1;
    gangs[3] = shape->gangs / (gangs[1] * gangs[2]);
    gangs[0] = gangs[3] > 1 ? 3 : gangs[2] > 1 ? 2 : 1;
    begin(span);
}

static void report_so_far(struct span *span)
{
    struct measurement *measurements = span->measurements;
    span->measurements = NULL;
    if (measurements) {
        uint64_t now = clock_now();
        timing_report(measurements, span->start ? span->start : now, now);
    }
}

/* The innermost span has begun with TYPE, unless the tools have registered since.  */
static void end_span(acc_event_t type)
{
    struct span *span = thread.innermost;
    if (!is_within(type))
        return;
    if (span->merged) {
        span->merged--;
        return;
    }
    report_so_far(span);
    if (type == acc_ev_device_init_start || type == acc_ev_device_shutdown_start)
        span->api = api_of(span->scene);
    emit(span, true);
    thread.innermost = span->outer;
    free(span);
}

static void begin_compute(const struct task *task)
{
    /* A region on the host needs no open device, but tools expect one.  */
    if (!task->queue) {
        device_lock(task->device);
        device_unlock(task->device);
    }
    begin_span(acc_ev_compute_construct_start, task_scene(task), false);
    if (task->queue && place_site() && clauses_count(place_site()))
        begin_span(acc_ev_enter_data_start, task_scene(task), true);
}

/* The wait for a synchronous construct is part of it.  */
static void end_compute(const struct task *task)
{
    if (task->queue)
        task_complete(task);
    end_span(task->queue ? acc_ev_exit_data_start : acc_ev_enqueue_launch_start);
    end_span(acc_ev_compute_construct_start);
}

/* The interface knows the memory of acc_malloc only as allocated and freed.  */
static void emit_memory_event(acc_event_t type, struct scene scene, struct data_event data)
{
    if (!data.host && (type == acc_ev_create || type == acc_ev_delete))
        return;
    struct span span = describe_data(type, scene, data);
    emit(&span, false);
}

int profile_measure(accoffload_interval_fn report, void *data)
{
    struct span *span = thread.innermost;
    if (!span || !span->is_starting || !report)
        return false;
    const struct device *device = span->scene.device;
    if (event_is_enqueue(span->type) && !device->backend->runs_on_host && !device->info.is_timed)
        return false;
    struct measurement *measurement = xcalloc(1, sizeof *measurement);
    *measurement = (struct measurement){report, data, span->measurements};
    span->measurements = measurement;
    return true;
}

/* Any that the device does not take get the times of the span.  */
static void hand_over_measurements(struct measurement **list)
{
    struct span *span = thread.innermost;
    if (!span || span->is_starting || !event_is_enqueue(span->type))
        return;
    while (*list)
        list = &(*list)->next;
    *list = span->measurements;
    span->measurements = NULL;
}

static const struct scene nowhere = {.async = acc_async_sync};

static void shut_down(void)
{
    place_set_routine("exit");
    devices_finish(true);
    struct span span = describe(acc_ev_runtime_shutdown, nowhere, true);
    emit(&span, false);
    has_ended = true;
}

/* What was under way or has been done is reported first, so that a profile leads up to the error.  */
static void emit_error(const struct failure *failure)
{
    if (has_ended)
        return;
    struct span span = describe(acc_ev_error, nowhere, false);
    if (thread.innermost) {
        span.prof.device_type = thread.innermost->prof.device_type;
        span.prof.device_number = thread.innermost->prof.device_number;
        span.prof.async = thread.innermost->prof.async;
        span.prof.async_queue = thread.innermost->prof.async_queue;
        span.api = thread.innermost->api;
    }
    devices_collect_times();
    for (struct span *open = thread.innermost; open; open = open->outer)
        report_so_far(open);
    acc_error_event_info *error = &span.event.error_event;
    error->valid_bytes = sizeof *error;
    error->error_code = failure->code;
    error->error_message = failure->message;
    error->runtime_info = (size_t)failure->status;
    emit(&span, false);
}

static const struct observer observer = {
    .needs = OBSERVER_NEEDS_TIMERS | OBSERVER_NEEDS_PROMPT_LAUNCHES,
    .span_begin = begin_span,
    .transfer_begin = begin_transfer,
    .launch_begin = begin_launch,
    .span_end = end_span,
    .want_times = hand_over_measurements,
    .compute_begin = begin_compute,
    .compute_end = end_compute,
    .memory_event = emit_memory_event,
    .failure = emit_error,
};

/* After the tools have loaded, so that it precedes their own exit handlers.  */
static void watch_exit(void)
{
    static atomic_flag is_watching = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&is_watching))
        atexit(shut_down);
}

void profile_switch_on(void)
{
    is_wanted = true;
    observer_add(&observer);
    if (is_loaded)
        watch_exit();
}

static void start(void)
{
    struct place place = place_current();
    const struct accrt_site *site = place_site();
    libraries_start();
    if (site)
        place_set_site(site);
    else
        place_set(place);

    is_loaded = true;
    if (is_wanted)
        watch_exit();
}

__attribute__((constructor)) static void offer(void)
{
    observer_offer(start);
}
