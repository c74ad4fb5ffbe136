/* A test double of libcuda and NVRTC.  It is never installed, and what passes on it has not run on
   a GPU.  It holds its caller to the documented rules, and is as unhelpful as they allow:

   - work is done only when someone waits for it, or one operation each time someone asks;
   - the host cannot touch device memory, which starts as rubbish;
   - a copy of memory that is not pinned waits for its stream.

   A call that breaks a rule gets the driver's error code, and a line on standard error for the
   caller that ignores the code.  What the rules leave undefined gets that line too.

   It compiles nothing.  Kernels are functions of the test, and a module has those whose names its
   text spells.  A text that holds "#error" is refused.  */

#ifndef CUDA_DOUBLE_H
#define CUDA_DOUBLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "backend/cuda/driver.h"

/* The runtime's own declarations, under the names that it loads.  */
#define CUDA_FUNCTION(name, suffix, parameters)                                                    \
    CUresult cu##name parameters __asm__("cu" #name suffix);
#include "backend/cuda/driver.def"
#undef CUDA_FUNCTION

enum {
#define DOUBLE_ERROR(name, code) name = code,
#include "errors.def"
#undef DOUBLE_ERROR
};

/* Devices 0 and 1 are sm_90 and may be peers.  Device 2 is newer than the double's NVRTC.  */
enum { DOUBLE_DEVICES = 3, DOUBLE_NEWER_DEVICE = 2 };

enum {
    DOUBLE_UNITS = 10,
    DOUBLE_MEMORY = 256 << 20,
    DOUBLE_SHARED_BYTES = 48 << 10,
    DOUBLE_MOST_SHARED_BYTES = 96 << 10, /* for a kernel that asks */
    DOUBLE_PARAMETERS = 6,
    DOUBLE_SLOTS = 16,
    DOUBLE_NON_BLOCKING = 1, /* the flag of a stream that ignores stream 0 */
};

struct double_launch {
    int device;
    unsigned grid[3], block[3], shared_bytes;
    uint64_t slots[DOUBLE_SLOTS]; /* each parameter begins a new one */
};

struct double_kernel {
    const char *name;
    size_t sizes[DOUBLE_PARAMETERS + 1]; /* of its parameters, up to a zero */
    int registers;
    int shared_bytes; /* that it declares itself */
    /* Runs the whole grid.  If it returns false, it is still running and is called again.  */
    bool (*run)(const struct double_launch *launch);
};

struct double_counts {
    int copies, launches, waits;
    int blocking_copies; /* of memory that is not pinned */
    int peer_copies;
    int allocations;
    int objects; /* allocations, pinned ranges, streams, events, modules and contexts not given back */
};

extern struct cuda_double {
    const struct double_kernel *kernels; /* up to one without a name */
    struct double_counts counts;
    bool has_hmm; /* every address of the host is said to be one that kernels can use */
    bool is_gone; /* as when the process exits */
    /* For kernels: the SIZE bytes at a device ADDRESS.  Others cause an illegal address.  */
    void *(*at)(uint64_t address, size_t size);
    /* The calling thread's context, or null.  */
    CUcontext (*current)(void);
} cuda_double;

#endif
