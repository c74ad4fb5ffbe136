/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* How tools follow the runtime, which knows none of them.  A tool offers itself when the library is
   loaded, and adds an observer if the environment or the program asks for it.  Without one, each
   point of observation costs a load and a branch.  */

#ifndef ACCOFFLOAD_OBSERVER_H
#define ACCOFFLOAD_OBSERVER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "abi/abi.h"
#include "base/ranges.h"
#include "include/acc_prof.h"

struct device;
struct failure;
struct linkage;
struct mapping;
struct measurement;
struct queue;
struct region_code;
struct section;
struct shape;
struct task;

/* Where an event happens.  QUEUE may be null; otherwise DEVICE is locked.  */
struct scene {
    const struct device *device;
    const struct queue *queue;
    int async; /* a queue number, or acc_async_sync */
};

/* The bytes that an event is about.  */
struct data_event {
    const char *name; /* or null */
    uintptr_t host;   /* or 0 */
    struct range device;
};

/* What an observer needs the runtime to do differently.  */
enum observer_need {
    OBSERVER_NEEDS_TIMERS = 1,     /* on the devices that are opened from now on */
    OBSERVER_NEEDS_OWN_MEMORY = 2, /* the default device should not share the host's */
    /* It reports accesses to absent data itself, so nothing is to stop or poison them before.  */
    OBSERVER_NEEDS_BAD_ACCESSES = 4,
    OBSERVER_NEEDS_UNFUSED = 8,          /* kernels without fused multiply-adds */
    OBSERVER_NEEDS_PROMPT_LAUNCHES = 16, /* in no chain, and with failures reported at once */
};

/* Any hook may be null.  Each is called on the thread that does the work, at the current place, and
   observers take their turns in the order in which they were added.  One that is added late may
   see the end of something without its beginning.  */
struct observer {
    unsigned needs; /* enum observer_need */

    /* Spans, which the start events of acc_event_t name.  Those of a thread nest.  A launch
       IS_IMPLICIT if it finishes reductions, and its GRID is as ACCRT_SLOT_GRID, or 0.  */
    void (*span_begin)(acc_event_t type, struct scene scene, bool is_implicit);
    void (*transfer_begin)(acc_event_t type, struct scene scene, struct data_event data);
    void (*launch_begin)(struct scene scene, const char *kernel, const struct shape *shape,
                         uint64_t grid, bool is_implicit);
    void (*span_end)(acc_event_t type);
    /* The multicore device begins to run LAUNCHES earlier launches together.  This is no span.  */
    void (*chain_begin)(struct scene scene, size_t launches, size_t tiles);
    /* Adds to *LIST its wishes to know when the transfer or launch under way runs.  */
    void (*want_times)(struct measurement **list);

    /* These bracket a construct.  TASK has no queue on a device that runs on the host.  */
    void (*compute_begin)(const struct task *task);
    void (*compute_end)(const struct task *task);
    void (*data_region_begin)(struct scene scene);
    void (*data_region_end)(struct scene scene);

    /* TYPE is acc_ev_create, _delete, _alloc or _free.  */
    void (*memory_event)(acc_event_t type, struct scene scene, struct data_event data);
    /* The program waits for the queue AWAITED, or for ACCRT_WAIT_ALL.  */
    void (*wait)(struct scene scene, int awaited);
    void (*device_selected)(const struct device *device);
    /* The message has yet to be printed.  This thread may hold any lock.  */
    void (*failure)(const struct failure *failure);

    /* The life of a mapping, whose device is locked.  The first may raise the unused *MARGIN on
       each side of a new device copy of SIZE bytes.  A mapping is ENDING when the program drops its
       last reference.  It is UNTRACKED when it is removed, and whenever its device copy may change
       without a hook's being called.  */
    void (*mapping_margin)(size_t size, size_t *margin);
    void (*mapping_created)(struct task *task, struct mapping *mapping);
    void (*mapping_ending)(struct task *task, const struct mapping *mapping);
    void (*mapping_untracked)(struct mapping *mapping);
    /* TASK is about to queue, or has queued, a transfer of the part HOST of MAPPING.  */
    void (*uploading)(struct task *task, const struct mapping *mapping, struct range host);
    void (*uploaded)(struct task *task, const struct mapping *mapping, struct range host);
    void (*downloaded)(struct task *task, const struct mapping *mapping, struct range host);
    /* It has queued another value for that part.  The host's bytes that go with it are at EXPECTED,
       or are zeros if that is null.  */
    void (*assigned)(struct task *task, const struct mapping *mapping, struct range host,
                     const void *expected);

    /* These bracket all the launches of a region, unless its if clause is false.  Its data is
       present, and DEVICE is locked unless it runs on the host.  */
    void (*region_begin)(struct device *device, const struct accrt_call *call,
                         const struct accrt_region *region, accrt_host_version *host);
    void (*region_end)(const struct accrt_call *call);

    /* The rest is only for devices that build their kernels, and those are locked.  */

    /* May set *MACROS to text that defines those of preludes/accesses.h anew.  Such kernels get
       constants, and the word at OBSERVER_WORD_BEFORE them is the observer's.  */
    void (*instrument)(const struct linkage *linkage, const char **macros);
    /* ARGUMENT leads to MAPPING, which may be null.  The hook may narrow *REACH, the device memory
       in which kernels may load ahead.  */
    void (*pointer_argument)(const struct section *argument, const struct mapping *mapping,
                             struct range *reach);
    void (*copied_argument)(const struct section *argument, struct range copy);
    /* These bracket the back end's launch of one of CODE's kernels on its own QUEUE.  */
    void (*kernel_begin)(struct device *device, void *queue, const struct region_code *code,
                         const uint64_t *slots, size_t slot_count);
    void (*kernel_end)(struct device *device, void *queue, const struct region_code *code);
};

enum { OBSERVER_LIMIT = 8, OBSERVER_WORD_BEFORE = 16 };

/* For a tool's constructor.  START is called once, before the runtime does anything else for the
   program.  It may use the runtime.  */
void observer_offer(void (*start)(void));

/* Starts the tools that have not been, or waits for the thread that does.  Returns false if the
   caller is within the start of one.  */
bool observers_start(void);

/* Adds OBSERVER for good, unless it is there.  Any thread may do that at any time.  */
void observer_add(const struct observer *observer);

/* Up to a null one.  */
extern const struct observer *_Atomic observers[OBSERVER_LIMIT + 1]
    __attribute__((visibility("hidden")));

static inline bool observers_exist(void)
{
    return __builtin_expect(atomic_load_explicit(observers, memory_order_relaxed) != NULL, 0);
}

static inline bool observers_need(enum observer_need need)
{
    for (size_t i = 0; observers[i]; i++)
        if (observers[i]->needs & need)
            return true;
    return false;
}

/* Calls HOOK of each observer.  The arguments are evaluated once for each that has it.  */
#define OBSERVE(hook, ...)                                                                         \
    for (const struct observer *_Atomic *observer_ = observers; __builtin_expect(!!*observer_, 0); \
         observer_++)                                                                              \
    (*observer_)->hook ? (*observer_)->hook(__VA_ARGS__) : (void)0

#endif
