/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The host as a device, with one thread or with all.  Memory is shared and all work is done at
   once, so its queues are always idle.  */

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "backend/host/processor.h"
#include "backend/host/table.h"
#include "backend/host/team.h"

static size_t pages_in_bytes(int name)
{
    return (size_t)sysconf(name) * (size_t)sysconf(_SC_PAGESIZE);
}

static int discover(const char **why)
{
    (void)why;
    return 1;
}

static void describe(int number, struct device_info *info)
{
    (void)number;
    *info = (struct device_info){
        .name = "host",
        .vendor = "accplugin",
        .driver = "libaccoffload " ACCOFFLOAD_VERSION,
        .isa = processor_isa(),
        .shares_memory = true,
        .fp64 = true,
        .atomic64 = true,
        .memory = pages_in_bytes(_SC_PHYS_PAGES),
        .max_allocation = PTRDIFF_MAX,
    };
}

static int discover_multicore(const char **why)
{
    return team_load(why);
}

static void describe_multicore(int number, struct device_info *info)
{
    describe(number, info);
    processor_name(info->name);
    info->schedule = ACCRT_SCHEDULE_CPU;
    info->max_gangs = UINT32_MAX;
    /* A virtual machine may not tell.  */
    enum { LEAST_CACHE = 256 << 10 };
    info->core_cache_bytes = (size_t)MAX(sysconf(_SC_LEVEL2_CACHE_SIZE), LEAST_CACHE);
    info->shared_cache_bytes = (size_t)MAX(sysconf(_SC_LEVEL3_CACHE_SIZE), LEAST_CACHE);
}

static void *open_context(int number, const struct device_info *info)
{
    static char context;
    (void)number;
    (void)info;
    return &context;
}

static void do_nothing(void *handle)
{
    (void)handle;
}

static uintptr_t allocate(void *context, size_t size)
{
    (void)context;
    return (uintptr_t)aligned_alloc(DEVICE_ALIGNMENT, size);
}

static void release(void *context, uintptr_t address)
{
    (void)context;
    free((void *)address);
}

static size_t available_memory(void *context)
{
    (void)context;
    return pages_in_bytes(_SC_AVPHYS_PAGES);
}

static bool is_device_address(void *context, uintptr_t address)
{
    (void)context;
    (void)address;
    return true;
}

static void *queue_create(void *context)
{
    return context;
}

static bool is_idle(void *queue)
{
    (void)queue;
    return true;
}

static void follow(void *queue, void *other)
{
    (void)queue;
    (void)other;
}

static void copy(void *queue, uintptr_t to, uintptr_t from, size_t size)
{
    (void)queue;
    memmove((void *)to, (const void *)from, size);
}

static void upload(void *queue, uintptr_t to, const void *from, size_t size)
{
    copy(queue, to, (uintptr_t)from, size);
}

static void download(void *queue, void *to, uintptr_t from, size_t size)
{
    copy(queue, (uintptr_t)to, from, size);
}

static void clear(void *queue, uintptr_t address, size_t size)
{
    (void)queue;
    memset((void *)address, 0, size);
}

#define HOST_OPERATIONS                                                                            \
    .runs_on_host = true, .open = open_context, .close = do_nothing, .bind = do_nothing,           \
    .allocate = allocate, .release = release, .available_memory = available_memory,                \
    .is_device_address = is_device_address, .queue_create = queue_create,                          \
    .queue_destroy = do_nothing, .flush = do_nothing, .finish = do_nothing, .is_idle = is_idle,    \
    .follow = follow, .upload = upload, .download = download, .copy = copy, .clear = clear

const struct backend host_backend = {
    .type = acc_device_host,
    .discover = discover,
    .describe = describe,
    HOST_OPERATIONS,
};

const struct backend multicore_backend = {
    .type = acc_device_multicore,
    .discover = discover_multicore,
    .describe = describe_multicore,
    .team_size = team_size,
    .team_run = team_run,
    HOST_OPERATIONS,
};
