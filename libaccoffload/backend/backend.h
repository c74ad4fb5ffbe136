/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The table of operations behind which every kind of device sits.  A back end
   knows its vendor's interface and nothing of mappings, pools or clauses.
   Failures are fatal unless an operation says otherwise.  */

#ifndef ACCOFFLOAD_BACKEND_H
#define ACCOFFLOAD_BACKEND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "abi/abi.h"
#include "abi/multicore.h"
#include "backend/direct.h"
#include "include/acc_prof.h"

enum { DEVICE_ALIGNMENT = 64, DEVICE_TEXT_SIZE = 256 };

struct device_info {
    char name[DEVICE_TEXT_SIZE], vendor[DEVICE_TEXT_SIZE], driver[DEVICE_TEXT_SIZE];
    enum accrt_schedule schedule;
    enum accrt_dialect dialect; /* of the texts that it builds */
    enum accrt_isa isa;         /* of the kernels that it runs on the host */
    bool shares_memory;         /* kernels use the host's data in place, so nothing is mapped */
    bool has_managed_memory;    /* ALLOCATE_MANAGED works */
    bool reaches_host;          /* kernels can use any address of the host */
    bool finishes_reductions;   /* its kernels can do what ACCRT_FINISHES_ITSELF says */
    bool fp64, atomic64;
    bool simulator;       /* slow, and not safe to enter from two threads */
    bool is_host_visible; /* the host can use its memory in place, while no queue does */
    bool is_in_process;   /* its kernels run on threads of this process, and fault as those do */
    bool reports_faults;  /* an access outside all memory is sure to stop the program */
    bool scatters_gangs;  /* a CPU on which a gang runs on another core each time */
    bool needs_loader;    /* its threads compile each kernel at its first launch, and dlopen it */
    bool is_timed;        /* its queues take timers; set before it is opened */
    size_t memory, max_allocation;
    size_t compute_units;
    size_t core_cache_bytes, shared_cache_bytes; /* of the multicore device */
    size_t lanes_per_unit;                       /* resident at once; 0 on a CPU */
    size_t warp_lanes;                           /* that run in step */
    size_t max_gangs, max_workers, max_vector_length;
    size_t max_slots; /* in a kernel's parameters */
};

enum { MOST_WARPS = 32 };

/* What one work-group of a kernel may have.  */
struct kernel_limits {
    size_t lanes, local_bytes;
    /* How many groups a compute unit holds at once, by their warps less one; 0 if unknown.  */
    unsigned char resident[MOST_WARPS];
    uint64_t gang_iterations; /* of one launch, as in accrt_region; 0 if unknown */
};

struct shape {
    size_t gangs, workers, vector_length;
    size_t array_bytes; /* the room for each private array of run-time size */
};

struct launch {
    void *kernel;
    struct shape shape;
    size_t local_bytes;
    const uint64_t *slots; /* read before the launch operation returns */
    size_t slot_count;
};

/* Kernels to build, in the device's dialect.  */
struct kernel_text {
    const char *file; /* for messages */
    const char *source;
    bool is_unfused;               /* multiply-add must not be fused */
    const struct accrt_unit *unit; /* unless null, SOURCE is its text as it stands */
    bool *was_compiled;            /* unless null, it is set if the cache had nothing */
};

/* In nanoseconds, of CLOCK_MONOTONIC.  */
struct interval {
    uint64_t start, duration;
};

/* Operations on one context and its queues are called by one thread at a time,
   after BIND; only FINISH may overlap the others.  Queues run in order, and an
   operation that takes one may return before its work is done.  No size is 0.  */
struct backend {
    acc_device_t type;
    /* Regions run at once on the host's threads, without a driver, so the operations from BUILD on
       are absent.  Such a device also shares memory.  */
    bool runs_on_host;
    /* BIND also decides which device the program's own calls of the vendor's libraries use.  */
    bool binds_libraries;
    /* All its devices reach the managed memory of any one.  */
    bool pools_managed;

    /* Called once.  Returns the number of devices; if none, *WHY says why.  */
    int (*discover)(const char **why);
    void (*describe)(int number, struct device_info *info);

    /* Null if any device can run anything.  Otherwise it returns null, or why a device cannot run the
       program's units and what to do about it.  */
    const char *(*obstacle)(int number);

    void *(*open)(int number, const struct device_info *info);
    /* Everything made from CONTEXT has been released.  */
    void (*close)(void *context);
    /* Prepares the calling thread for operations on CONTEXT.  */
    void (*bind)(void *context);

    /* Returns memory aligned to DEVICE_ALIGNMENT, or 0 if there is too little.  */
    uintptr_t (*allocate)(void *context, size_t size);
    /* Likewise, but the host may use that memory at any time.  */
    uintptr_t (*allocate_managed)(void *context, size_t size);
    /* Null unless such memory migrates.  It is only a hint.  */
    void (*prefetch)(void *queue, uintptr_t address, size_t size, bool to_device);
    /* Every queue is idle.  */
    void (*release)(void *context, uintptr_t address);
    size_t (*available_memory)(void *context);
    /* Whether ADDRESS is in memory that the device owns.  */
    bool (*is_device_address)(void *context, uintptr_t address);

    void *(*queue_create)(void *context);
    void (*queue_destroy)(void *queue);
    /* Lets queued work start.  */
    void (*flush)(void *queue);
    void (*finish)(void *queue);
    /* Whether all queued work is done.  Failed work is reported here.  */
    bool (*is_idle)(void *queue);
    /* Makes later work of QUEUE follow what OTHER holds now.  */
    void (*follow)(void *queue, void *other);

    void (*upload)(void *queue, uintptr_t to, const void *from, size_t size);
    void (*download)(void *queue, void *to, uintptr_t from, size_t size);
    void (*copy)(void *queue, uintptr_t to, uintptr_t from, size_t size);
    void (*clear)(void *queue, uintptr_t address, size_t size);

    /* Null unless a copy of ordinary host memory may block or be slow.  Pinning may fail.  CALL
       queues FUNCTION, which may not use the back end, to run on the host.  */
    bool (*pin)(void *context, void *memory, size_t size);
    bool (*is_pinned)(void *context, const void *memory, size_t size);
    void (*unpin)(void *context, void *memory);
    void (*call)(void *queue, void (*function)(void *data), void *data);

    /* Null on the host.  A timer covers the work that QUEUE gets between its start and its
       stop.  Reading never blocks or fails: it returns whether that work is done, and then frees
       TIMER.  A queue's timers do not overlap, and are read in order.  */
    void *(*timer_start)(void *queue);
    void (*timer_stop)(void *queue, void *timer);
    bool (*timer_read)(void *queue, void *timer, struct interval *interval);
    /* Likewise.  Sets the interface and the handles in API.  CONTEXT and QUEUE may be null.  */
    void (*identify)(const void *context, const void *queue, acc_api_info *api);

    /* Likewise.  Makes the idle QUEUE use the program's own NATIVE one from now on.  */
    void (*adopt)(void *queue, void *native);
    /* Null unless the vendor's libraries take buffers in place of addresses.  Returns the one that
       holds the device ADDRESS, which is at *OFFSET in it.  */
    void *(*locate)(void *context, uintptr_t address, size_t *offset);
    /* Null if IS_IDLE and FOLLOW see what others put on a native queue.  Otherwise it makes them
       see what is there now.  If IS_PATIENT, it may block briefly to find that there is nothing.  */
    void (*notice)(void *queue, bool is_patient);
    /* Null unless devices can copy to each other and follow each other's queues.  FROM is on the
       device of QUEUE.  */
    void (*copy_across)(void *queue, void *to_context, uintptr_t to, uintptr_t from, size_t size);

    /* Null unless the kernels of abi/multicore.h run on the host's threads; without them, a back
       end that runs on the host calls host versions.  These need no lock.  The first returns the
       threads that the caller's next launch asks for.  The second runs each of the GANGS of KERNEL
       once, on up to THREADS threads.  If WAS_BRIEF, the caller begins alone, and calls the others
       only when that takes longer than waking them.  It returns whether one thread is faster.  */
    size_t (*team_size)(void);
    bool (*team_run)(accrt_gang_function *kernel, const uint64_t *slots, size_t gangs,
                     size_t threads, bool was_brief);

    /* Compiles TEXT, or loads it from the cache.  */
    void *(*build)(void *context, const struct kernel_text *text);
    /* Null if BUILD always can.  Otherwise, whether it can build more than the units' own texts.  */
    bool (*has_compiler)(void *context);
    /* Null unless other threads can fill the cache with TEXTS.  The first takes those and their sources
       over.  The second needs no lock, and returns when the threads have finished the texts in hand.  */
    void (*build_ahead)(void *context, struct kernel_text *texts, size_t count);
    void (*stop_building)(void);
    /* What must go before a text that was printed for fusing, if it is to be built without.  */
    const char *unfusing;
    void (*program_destroy)(void *program);
    /* Each lane will have LOCAL_BYTES of work-group memory.  *LIMITS starts as zero.  */
    void *(*kernel_create)(void *context, void *program, const char *name, size_t local_bytes,
                           struct kernel_limits *limits);
    void (*kernel_destroy)(void *kernel);
    void (*launch)(void *queue, const struct launch *launch);
    const struct direct_operations *direct;
};

#endif
