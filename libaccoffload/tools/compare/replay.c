/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "tools/compare/replay.h"

#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "abi/multicore.h"
#include "base/loader.h"
#include "device/selection.h"
#include "launch/host_region.h"
#include "launch/script.h"
#include "program/shape.h"
#include "tools/compare/difference.h"

/* The cores that a reversed run shares its loops out for, whatever the machine has.  */
enum { PRETENDED_CORES = 4 };

/* What the runs tell the program.  */
struct results {
    const struct area *overrun;
    /* One more than the kind of the last run that got to its end, which no exit status can tell.  */
    int last_run;
    unsigned char areas[]; /* for each kind */
};

struct replay {
    struct replay_subject subject;
    struct device *host_device;
    struct shape asked;
    pid_t keeper; /* the process that holds the state, and forks each run */
    int channel;
    struct results *results; /* shared with it */
    size_t size;
    bool has_run[REPLAY_KIND_COUNT], has_result[REPLAY_KIND_COUNT];
};

/* A run of the multicore kernels on one thread.  */
struct kernel_run {
    const struct replay *replay;
    bool is_reversed;
};

static void launch(const struct kernel_run *run, const struct accrt_region *region, uint64_t *slots)
{
    const struct replay *replay = run->replay;
    const struct accrt_plan *plan = &region->plans[ACCRT_SCHEDULE_CPU];
    struct device_info info = replay->host_device->info;
    info.compute_units = PRETENDED_CORES;
    info.max_gangs = INT32_MAX;
    struct shape shape =
        shape_of_kernel(&info, plan, (struct kernel_limits){.lanes = 1}, replay->asked,
                        region->needs.flags & ACCRT_NEEDS_ROOM || region->needs.routine_count);
    shape_fill_slots(slots, replay->subject.call, replay->asked, shape);
    slots[ACCRT_SLOT_TILES] = 0;
    slots[ACCRT_SLOT_PARTIALS] = (uintptr_t)accrt_frame_push(shape_scratch_bytes(plan, shape) -
                                                             shape_frame_bytes(plan, shape));
    enum accrt_isa isa = run->is_reversed ? ACCRT_ISA_BASE : info.isa;
    for (size_t i = 0; i < shape.gangs; i++)
        region->multicore->kernel[isa](slots,
                                       (uint32_t)(run->is_reversed ? shape.gangs - 1 - i : i));
    if (region->multicore->finish)
        region->multicore->finish(slots, 0);
    accrt_frame_pop(1);
}

static void launch_part(size_t number, uint64_t *slots, void *data)
{
    const struct kernel_run *run = data;
    launch(run, &run->replay->subject.region->script->parts[number], slots);
}

static void run_kernels(const struct replay *replay, bool is_reversed)
{
    struct kernel_run run = {replay, is_reversed};
    const struct accrt_region *region = replay->subject.region;
    size_t count = (size_t)replay->subject.call->site->argument_count;
    uint64_t slots[ACCRT_SLOT_ARGUMENTS + count];
    memcpy(slots + ACCRT_SLOT_ARGUMENTS, replay->subject.snapshot->arguments,
           count * sizeof *slots);
    if (!region->script) {
        launch(&run, region, slots);
        return;
    }
    struct range reaches[ACCRT_SLOT_ARGUMENTS + count];
    for (size_t slot = ACCRT_SLOT_ARGUMENTS; slot < ACCRT_SLOT_ARGUMENTS + count; slot++)
        reaches[slot] = script_any_reach(slots[slot]);
    script_run(
        &(struct task){.device = replay->host_device, .async = acc_async_sync}, region->script,
        &(struct script_inputs){slots + ACCRT_SLOT_ARGUMENTS, count, reaches, launch_part, &run});
}

/* The margins lie outside the program's objects, so AddressSanitizer must not see them read.  */
__attribute__((no_sanitize_address)) static uint64_t digest_of_margins(const struct area *area)
{
    const struct range margins[] = {area->below, area->above};
    uint64_t digest = 0;
    for (size_t i = 0; i < sizeof margins / sizeof *margins; i++)
        for (uintptr_t byte = margins[i].start; byte < margins[i].end; byte++)
            digest = (digest ^ *(const unsigned char *)byte) * 0x100000001b3;
    return digest;
}

static void run_watching_margins(const struct replay *replay)
{
    const struct snapshot *snapshot = replay->subject.snapshot;
    uint64_t *digests = xcalloc(snapshot->area_count, sizeof *digests), *next = digests;
    for (const struct area *area = snapshot->areas; area; area = area->next)
        *next++ = digest_of_margins(area);
    host_region_call(replay->subject.host, snapshot->arguments);
    next = digests;
    for (const struct area *area = snapshot->areas; area; area = area->next)
        if (*next++ != digest_of_margins(area))
            replay->results->overrun = area;
    free(digests);
}

static void run(const struct replay *replay, enum replay_kind kind)
{
    const struct snapshot *snapshot = replay->subject.snapshot;
    for (const struct area *area = snapshot->areas; area; area = area->next)
        if (kind == REPLAY_KERNELS_NUDGED && !loader_is_read_only(area->host.start))
            difference_nudge(area->host, (const struct view *const *)area->views, area->view_count);
    fesetenv(FE_DFL_ENV);
    if (kind == REPLAY_ROUNDING_UP || kind == REPLAY_KERNELS_UP)
        fesetround(FE_UPWARD);
    if (kind == REPLAY_ROUNDING_DOWN || kind == REPLAY_KERNELS_DOWN)
        fesetround(FE_DOWNWARD);
    if (kind == REPLAY_HOST)
        run_watching_margins(replay);
    else if (kind < REPLAY_GANGS_REVERSED)
        host_region_call(replay->subject.host, snapshot->arguments);
    else
        run_kernels(replay, kind == REPLAY_GANGS_REVERSED);
    for (const struct area *area = snapshot->areas; area; area = area->next)
        memcpy(replay->results->areas + kind * snapshot->size + area->offset,
               (const void *)area->host.start, range_size(area->host));
}

/* Memory that is shared with the program or with a file must not change.  */
static bool protect_shared_memory(const struct replay *replay)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    char *line = NULL;
    size_t room = 0;
    bool is_safe = maps;
    while (is_safe && getline(&line, &room, maps) > 0) {
        char *rest;
        uintptr_t start = strtoull(line, &rest, 16), end = strtoull(rest + 1, &rest, 16);
        if (rest[2] == 'w' && rest[4] == 's' && start != (uintptr_t)replay->results)
            is_safe = mprotect((void *)start, end - start, PROT_READ) == 0;
    }
    free(line);
    return maps && fclose(maps) == 0 && is_safe;
}

static void leave_at_once(void)
{
    _exit(EXIT_FAILURE);
}

/* Leaves no way out of this process but standard input, which becomes the channel: no file, no
   handler of a signal, and none for exit.  */
static bool isolate(const struct replay *replay)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGABRT, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (dup2(replay->channel, STDIN_FILENO) < 0)
        return false;
    closefrom(STDOUT_FILENO);
    return open("/dev/null", O_WRONLY) == STDOUT_FILENO && dup(STDOUT_FILENO) == STDERR_FILENO &&
           atexit(leave_at_once) == 0 && protect_shared_memory(replay);
}

static _Noreturn void keep(const struct replay *replay)
{
    if (!isolate(replay))
        _exit(EXIT_FAILURE);
    /* Constants cannot be written, and need not be.  */
    for (const struct area *area = replay->subject.snapshot->areas; area; area = area->next)
        if (memcmp((const void *)area->host.start, area->before, range_size(area->host)) != 0)
            memcpy((void *)area->host.start, area->before, range_size(area->host));
    for (unsigned char kind; read(STDIN_FILENO, &kind, 1) == 1 && kind < REPLAY_KIND_COUNT;) {
        pid_t runner = _Fork();
        if (runner == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            run(replay, kind);
            replay->results->last_run = kind + 1;
            _exit(EXIT_SUCCESS);
        }
        bool is_done =
            runner > 0 && waitpid(runner, NULL, 0) > 0 && replay->results->last_run == kind + 1;
        send(STDIN_FILENO, &is_done, 1, MSG_NOSIGNAL);
    }
    _exit(EXIT_SUCCESS);
}

struct replay *replay_begin(struct replay_subject subject)
{
    struct replay *replay = xcalloc(1, sizeof *replay);
    replay->subject = subject;
    replay->host_device = selection_require(acc_device_host, 0);
    replay->asked = shape_asked(subject.call);
    replay->size = sizeof *replay->results + REPLAY_KIND_COUNT * subject.snapshot->size;
    replay->results = mmap(NULL, replay->size, PROT_READ | PROT_WRITE,
                           MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    int ends[2];
    if (replay->results == MAP_FAILED ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
        (replay->keeper = fork()) < 0)
        fatal("ACCOFFLOAD_COMPARE cannot start a process for the host's run: %m");
    replay->channel = ends[replay->keeper == 0];
    if (replay->keeper == 0)
        keep(replay);
    close(ends[1]);
    return replay;
}

static bool ask(const struct replay *replay, unsigned char kind)
{
    return TEMP_FAILURE_RETRY(send(replay->channel, &kind, 1, MSG_NOSIGNAL)) == 1;
}

const unsigned char *replay_result(struct replay *replay, enum replay_kind kind)
{
    if (!replay->has_run[kind] && ask(replay, (unsigned char)kind))
        TEMP_FAILURE_RETRY(recv(replay->channel, &replay->has_result[kind], 1, 0));
    replay->has_run[kind] = true;
    return replay->has_result[kind] ? replay->results->areas + kind * replay->subject.snapshot->size
                                    : NULL;
}

const struct area *replay_overrun(const struct replay *replay)
{
    return replay->results->overrun;
}

void replay_end(struct replay *replay)
{
    ask(replay, REPLAY_KIND_COUNT);
    close(replay->channel);
    TEMP_FAILURE_RETRY(waitpid(replay->keeper, NULL, 0));
    munmap(replay->results, replay->size);
    free(replay);
}
