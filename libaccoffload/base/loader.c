/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "base/loader.h"

#include <glob.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

#include "base/clock.h"
#include "base/report.h"

enum { POLLS_PER_LOOK = 64, PATIENCE_NANOSECONDS = 1000000000 };

static struct range range_of(const struct dl_phdr_info *object, const ElfW(Phdr) * part)
{
    return range_at(object->dlpi_addr + part->p_vaddr, part->p_memsz);
}

struct search {
    uintptr_t address;
    struct loaded *found;
};

static int holds_address(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    const struct search *search = data;
    struct range whole = {0};
    for (int i = 0; i < object->dlpi_phnum; i++)
        if (object->dlpi_phdr[i].p_type == PT_LOAD)
            whole = range_hull(whole, range_of(object, &object->dlpi_phdr[i]));
    if (!range_holds(whole, search->address))
        return false;
    *search->found = (struct loaded){whole, object->dlpi_name};
    return true;
}

bool loader_find(uintptr_t address, struct loaded *found)
{
    return dl_iterate_phdr(holds_address, &(struct search){address, found});
}

static int holds_constant(struct dl_phdr_info *object, size_t size, void *address)
{
    (void)size;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
         part++)
        if ((part->p_type == PT_GNU_RELRO ||
             (part->p_type == PT_LOAD && !(part->p_flags & PF_W))) &&
            range_holds(range_of(object, part), (uintptr_t)address))
            return true;
    return false;
}

bool loader_is_read_only(uintptr_t address)
{
    return dl_iterate_phdr(holds_constant, (void *)address);
}

static int holds_code(struct dl_phdr_info *object, size_t size, void *address)
{
    (void)size;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
         part++)
        if (part->p_flags & PF_X && range_holds(range_of(object, part), (uintptr_t)address))
            return true;
    return false;
}

bool loader_is_code(uintptr_t address)
{
    return dl_iterate_phdr(holds_code, (void *)address);
}

static struct loaded loader;

static void find_loader(void)
{
    loader_find(_r_debug.r_ldbase, &loader);
}

static _Unwind_Reason_Code note_caller(struct _Unwind_Context *frame, void *is_calling)
{
    *(bool *)is_calling |= range_holds(loader.range, _Unwind_GetIP(frame));
    return _URC_NO_REASON;
}

bool loader_is_calling(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_loader);
    bool is_calling = false;
    _Unwind_Backtrace(note_caller, &is_calling);
    return is_calling;
}

enum activity { RUNS, IS_KEPT_OUT, WAITS_OTHERWISE };

/* The file at PATH has "running", or the number of a thread's system call and then its arguments.
   The futex of a mutex is its first word.  */
static enum activity activity_in(const char *path)
{
    char line[64] = "", *rest;
    FILE *file = fopen(path, "re");
    if (!file)
        return WAITS_OTHERWISE;
    bool is_read = fgets(line, sizeof line, file);
    fclose(file);
    if (is_read && strcmp(line, "running\n") == 0)
        return RUNS;
    if (!is_read || strtol(line, &rest, 10) != SYS_futex)
        return WAITS_OTHERWISE;
    uintptr_t futex = strtoul(rest, NULL, 16);
    bool is_ours = range_holds(loader.range, futex) &&
                   ((const pthread_mutex_t *)futex)->__data.__owner == gettid();
    return is_ours ? IS_KEPT_OUT : WAITS_OTHERWISE;
}

/* The thread that is kept out may be one of the program's own, while another runs the kernel.  */
static bool is_stuck(void)
{
    glob_t threads;
    if (!loader_is_calling() || glob("/proc/self/task/*/syscall", GLOB_NOSORT, NULL, &threads) != 0)
        return false;
    bool is_seen[WAITS_OTHERWISE + 1] = {0};
    for (size_t i = 0; i < threads.gl_pathc && !is_seen[RUNS]; i++)
        is_seen[activity_in(threads.gl_pathv[i])] = true;
    globfree(&threads);
    return is_seen[IS_KEPT_OUT] && !is_seen[RUNS];
}

static _Thread_local uint64_t stuck_since;

void loader_note_poll(void)
{
    static _Thread_local uint64_t polls;
    if (++polls % POLLS_PER_LOOK)
        return;
    if (!is_stuck())
        stuck_since = 0;
    else if (!stuck_since)
        stuck_since = clock_now();
    else if (clock_now() - stuck_since > PATIENCE_NANOSECONDS)
        fatal_as(acc_error_execution,
                 "a constructor or destructor waits for a kernel, which PoCL cannot load until "
                 "dlopen or dlclose returns; run it from an ordinary function, or set "
                 "ACC_DEVICE_TYPE=multicore or POCL_DEVICES=basic");
}

void loader_note_progress(void)
{
    stuck_since = 0;
}
