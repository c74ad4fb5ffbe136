/* The contract between code compiled by accplugin and libaccoffload: the
   descriptors that an object file holds, and the calls that it makes.

   Every descriptor field is one machine word, because the plugin emits
   descriptors as arrays of words.  Fields are only ever appended, under a new
   version, so that old objects keep working with newer runtimes.  */

#ifndef ACCOFFLOAD_ABI_H
#define ACCOFFLOAD_ABI_H

#include <stddef.h>
#include <stdint.h>

#define ACCRT_ABI_VERSION 1

/* What a map entry asks for.  The values are those of libgomp's GOMP_MAP_*.
   Each entry has an address, a size and a base, in three parallel arrays.  */
enum accrt_map_kind {
    /* Data: SIZE bytes at ADDRESS.  BASE is the array or pointer value that
       the section was written against, and may lie outside it.  */
    ACCRT_MAP_ALLOC = 0,         /* create */
    ACCRT_MAP_TO = 1,            /* copyin, update device */
    ACCRT_MAP_FROM = 2,          /* copyout, update self */
    ACCRT_MAP_TOFROM = 3,        /* copy */
    ACCRT_MAP_FORCE_PRESENT = 6, /* present */
    ACCRT_MAP_IF_PRESENT = 11,   /* no_create */
    ACCRT_MAP_RELEASE = 23,      /* delete */

    /* One dimension of the data entry before it, outermost first: SIZE parts,
       BASE bytes apart.  The parts of the last one are that many bytes long.
       All of the data entry is mapped, but only the parts are transferred.  */
    ACCRT_MAP_DIMENSION = 200,

    /* Pointers inside mapped data.  ADDRESS is where the host pointer is
       stored and BASE is the first mapped byte of its target.  Nothing happens
       when the pointer's own storage is absent.  These entries follow the data
       entries; a region undoes them first when it ends.  */
    ACCRT_MAP_ATTACH = 80,
    ACCRT_MAP_DETACH = 81,

    /* Arguments of a compute region.  Each gives one 8-byte slot.  */

    /* The address of a copy of the SIZE bytes at ADDRESS, taken before the
       call returns.  The region only reads it.  */
    ACCRT_MAP_FIRSTPRIVATE = 12,
    /* The bits of ADDRESS.  */
    ACCRT_MAP_FIRSTPRIVATE_INT = 13,
    /* The device counterpart of the host pointer BASE, through the mapping
       that holds another ADDRESS, or else starts at BASE, or else was written
       against BASE, or else holds or ends at BASE.  Without one, a BASE that is null or a
       device address, or whose SIZE is 0, passes unchanged; any other is an
       error.  */
    ACCRT_MAP_USE_DEVICE_PTR = 14,
    /* Likewise, but never an error.  */
    ACCRT_MAP_USE_DEVICE_PTR_IF_PRESENT = 16,
};

/* Added to a kind.  */
enum accrt_map_flag {
    ACCRT_MAP_KIND_MASK = 0xff,
    ACCRT_MAP_ZERO = 0x100,     /* clear new device memory */
    ACCRT_MAP_IMPLICIT = 0x200, /* no clause names it; for messages */
    ACCRT_MAP_BOUND = 0x400,    /* a pointer that is compared or subtracted, and never followed */
};

struct accrt_map {
    intptr_t kind;    /* enum accrt_map_kind, with flags */
    const char *name; /* as the user wrote it, such as "a[0:n]" */
};

enum accrt_site_flag {
    ACCRT_SITE_FINALIZE = 1,
    ACCRT_SITE_IF_PRESENT = 2,
};

/* One directive of the user's source.  */
struct accrt_site {
    intptr_t version;
    const char *file;
    intptr_t line;
    const char *function;
    const char *directive; /* such as "parallel loop" */
    intptr_t flags;        /* enum accrt_site_flag */
    intptr_t map_count;
    intptr_t argument_count; /* the last entries of MAPS */
    const struct accrt_map *maps;
};

enum { ACCRT_ASYNC_NOVAL = -1, ACCRT_ASYNC_SYNC = -2, ACCRT_WAIT_ALL = -1 };

/* One execution of a directive.  It lives on the caller's stack until the
   call returns or, for a data region, until accrt_data_end returns.  */
struct accrt_call {
    const struct accrt_site *site;
    void *const *addresses;
    const size_t *sizes;
    void *const *bases;
    intptr_t enabled;    /* 0: the if clause is false */
    intptr_t async;      /* a queue, or ACCRT_ASYNC_* */
    intptr_t wait_count; /* 0 without a wait clause, or ACCRT_WAIT_ALL */
    const intptr_t *waits;
    intptr_t gangs, workers, vector_length; /* ACCRT_SIZE_DEFAULT: no clause */
    void *state;                            /* the runtime's; starts null */
};

#define ACCRT_SIZE_DEFAULT INTPTR_MIN

enum accrt_schedule { ACCRT_SCHEDULE_CPU, ACCRT_SCHEDULE_GPU, ACCRT_SCHEDULE_COUNT };

enum accrt_unit_flag {
    ACCRT_UNIT_FP64 = 1,        /* some kernel computes in double */
    ACCRT_UNIT_NO_CONTRACT = 2, /* multiply-add must not be fused */
};

/* The device code of one translation unit.  Each text is self-contained.  */
struct accrt_unit {
    intptr_t version;
    const char *file;
    intptr_t flags; /* enum accrt_unit_flag */
    const char *opencl[ACCRT_SCHEDULE_COUNT];
    const char *cuda;      /* the gpu schedule; kernels are extern "C" */
    const void *constants; /* read-only data, copied once to each device */
    intptr_t constants_size;
    intptr_t region_count;
    void *state; /* the runtime's; starts null */
};

/* The launch dimensions of which a plan can use more than one.  */
enum accrt_level { ACCRT_GANG = 1, ACCRT_WORKER = 2, ACCRT_VECTOR = 4 };

/* How a region runs under one schedule.

   KERNEL runs as GANGS work-groups along x, each VECTOR_LENGTH wide in x and
   WORKERS high in y.  A num_gangs clause always holds.  Without one, a plan
   that lacks ACCRT_GANG gets one gang.  A plan that has neither ACCRT_WORKER
   nor ACCRT_VECTOR gets work-groups of one.  Any other plan is right for every
   work-group shape, and ACCRT_WORKER says that it profits from several rows.

   FINISH, unless null, runs next as one work-group of one row: of one lane
   under the cpu schedule, and of any width under the gpu schedule.  */
struct accrt_plan {
    const char *kernel;
    const char *finish;
    intptr_t levels; /* enum accrt_level */
    /* The frames of a launch take, for each gang,
       GANG_BYTES + WORKERS * (WORKER_BYTES + VECTOR_LENGTH * LANE_BYTES).  */
    intptr_t gang_bytes, worker_bytes, lane_bytes;
    intptr_t partial_bytes; /* per gang, from KERNEL to FINISH */
    intptr_t local_bytes;   /* work-group memory per lane, in both kernels */
};

struct accrt_region {
    struct accrt_unit *unit;
    intptr_t index; /* below the unit's REGION_COUNT */
    struct accrt_plan plans[ACCRT_SCHEDULE_COUNT];
};

/* Every kernel takes one structure of 8-byte slots by value: these, then the
   region's arguments.  An OpenCL kernel has a second parameter, a pointer to
   its work-group memory, of at least one byte; a CUDA kernel uses dynamic
   shared memory.  Buffers are aligned to 64 bytes and not initialised.  */
enum accrt_slot {
    ACCRT_SLOT_CONSTANTS,
    ACCRT_SLOT_FRAMES,
    ACCRT_SLOT_PARTIALS,
    ACCRT_SLOT_GANGS, /* of KERNEL, in both kernels */
    ACCRT_SLOT_ARGUMENTS,
};

/* A region as one gang on the host.  It takes only the argument slots.  */
typedef void accrt_host_version(const uint64_t *arguments);

/* Runs a compute region with its data clauses.  When CALL is not enabled,
   HOST runs on host data, after the queues that it waits for.  */
void accrt_compute(struct accrt_call *call, const struct accrt_region *region,
                   accrt_host_version *host);

/* Bracket a data region.  It ends on the device where it began.  */
void accrt_data_begin(struct accrt_call *call);
void accrt_data_end(struct accrt_call *call);

/* The executable directives.  */
void accrt_enter_data(struct accrt_call *call);
void accrt_exit_data(struct accrt_call *call);
void accrt_update(struct accrt_call *call);
void accrt_wait(struct accrt_call *call);

#endif
