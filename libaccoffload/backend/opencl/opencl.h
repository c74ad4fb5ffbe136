/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* What the files of the OpenCL back end share.  opencl.c has devices and
   queues, memory.c memory, program.c kernels, direct.c hand-written ones,
   and timer.c timers.  */

#ifndef ACCOFFLOAD_OPENCL_H
#define ACCOFFLOAD_OPENCL_H

#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include "backend/backend.h"
#include "base/ranges.h"

extern struct opencl_functions {
#define OPENCL_FUNCTION(name) __typeof__(cl##name) *name;
#include "backend/opencl/opencl.def"
#undef OPENCL_FUNCTION
} cl;

/* More dimensions of work than any device has.  */
enum { DIMENSION_LIMIT = 16 };

/* Reads where a buffer lies, on a device without shared virtual memory.  */
struct opencl_probe {
    cl_command_queue queue;
    cl_kernel kernel;
};

struct opencl_context {
    cl_device_id device;
    cl_context context;
    const struct device_info *info;
    bool has_svm;
    struct opencl_probe probe;

    struct ranges allocations;
    void **addresses; /* of the allocations, in no order */
    size_t allocation_count, address_capacity, allocated_bytes;
    uint64_t allocation_changes;
};

struct opencl_queue {
    struct opencl_context *context;
    cl_command_queue queue;
    cl_event last;              /* of the latest command, or null */
    struct opencl_timer *timer; /* that has not been stopped, or null */
    bool has_unseen;            /* others may have queued commands after LAST */
};

struct opencl_location {
    cl_mem buffer;
    size_t offset;
};

/* Stops the program unless STATUS, the result of FUNCTION, is success.  */
void opencl_check(cl_int status, const char *function);

/* Calls a function that returns its status, and checks that.  */
#define OPENCL_CALL(name, ...) opencl_check(cl.name(__VA_ARGS__), "cl" #name)

/* Returns the place for the event of the next command of QUEUE.  */
cl_event *opencl_next_event(struct opencl_queue *queue);

/* Tells QUEUE's timer that a command is about to be queued.  */
void opencl_timer_note(struct opencl_queue *queue);

/* Returns a built program, or stops with the log.  FILE is for messages.  */
cl_program opencl_compile(struct opencl_context *context, const char *source, const char *options,
                          const char *file);

/* Returns the options that every program is built with.  */
const char *opencl_build_options(const struct opencl_context *context);

/* Whether PoCL may have yet to compile and load a queued kernel.  The second makes that true for good,
   because of kernels whose launches the runtime does not follow.  */
bool opencl_may_load_kernel(void);
void opencl_expect_any_kernel(void);

/* Tells KERNEL of all allocations, if they have changed since *CHANGES.  */
void opencl_declare_allocations(const struct opencl_context *context, cl_kernel kernel,
                                uint64_t *changes);

/* Returns the place of ADDRESS in a buffer that lasts as long as its allocation.  Any other than a
   device address is fatal.  */
struct opencl_location opencl_locate(struct opencl_context *context, uintptr_t address);

/* Releases what opencl_allocate keeps in CONTEXT.  */
void opencl_memory_close(struct opencl_context *context);

/* The operations of struct backend with the same names.  */
uintptr_t opencl_allocate(void *handle, size_t size);
uintptr_t opencl_allocate_managed(void *handle, size_t size);
void opencl_release(void *handle, uintptr_t address);
size_t opencl_available_memory(void *handle);
bool opencl_is_device_address(void *handle, uintptr_t address);
void opencl_upload(void *handle, uintptr_t to, const void *from, size_t size);
void opencl_download(void *handle, void *to, uintptr_t from, size_t size);
void opencl_copy(void *handle, uintptr_t to, uintptr_t from, size_t size);
void opencl_clear(void *handle, uintptr_t address, size_t size);
void *opencl_timer_start(void *handle);
void opencl_timer_stop(void *handle, void *timer_handle);
bool opencl_timer_read(void *handle, void *timer_handle, struct interval *interval);
void *opencl_build(void *handle, const struct kernel_text *text);
void opencl_program_destroy(void *program);
void *opencl_kernel_create(void *handle, void *program, const char *name, size_t local_bytes,
                           struct kernel_limits *limits);
void opencl_kernel_destroy(void *handle);
void opencl_launch(void *handle, const struct launch *launch);

extern const struct direct_operations opencl_direct;

#endif
