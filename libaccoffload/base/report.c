/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "base/report.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "abi/abi.h"
#include "base/fortran_units.h"
#include "base/observer.h"

static _Thread_local struct {
    struct place place;
    const struct accrt_site *site;
    bool is_failing;
} current = {.place.what = "start-up"};

void place_set(struct place place)
{
    if (place.file != current.place.file || place.line != current.place.line)
        current.site = NULL;
    current.place = place;
}

void place_set_routine(const char *name)
{
    current.place = (struct place){.what = name};
    current.site = NULL;
}

/* The site that stands for a routine has no file, and is gone when that returns.  */
void place_set_site(const struct accrt_site *site)
{
    if (site->version != ACCRT_ABI_VERSION)
        require_abi_version(site->file, site->version);
    current.place = (struct place){site->file, site->line, site->directive};
    current.site = site->file ? site : NULL;
}

struct place place_current(void)
{
    return current.place;
}

const struct accrt_site *place_site(void)
{
    return current.site;
}

bool place_is_openmp(void)
{
    return place_site() && place_site()->flags & ACCRT_SITE_OPENMP;
}

char *place_text(struct place place)
{
    return place.file ? xasprintf("%s:%ld", place.file, place.line) : xasprintf("%s", place.what);
}

static void print_message(const char *format, va_list arguments)
{
    struct place place = current.place;
    if (place.file)
        fprintf(stderr, "libaccoffload: %s:%ld: ", place.file, place.line);
    else
        fprintf(stderr, "libaccoffload: %s: ", place.what);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    fflush(stderr);
}

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
}

bool report_is_failing(void)
{
    return current.is_failing;
}

static _Noreturn void fail(acc_error_t code, long status, const char *format, va_list arguments)
{
    char *text;
    const char *message = vasprintf(&text, format, arguments) < 0 ? "out of host memory" : text;
    if (!current.is_failing) {
        current.is_failing = true;
        observers_start();
        OBSERVE(failure, &(struct failure){code, status, message});
    }

    /* Never released, so that threads which fail together print one message.  */
    static pthread_mutex_t failing = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&failing);

    fortran_units_finish();
    fflush(NULL);
    flockfile(stderr);
    warn("%s", message);

    /* Exit handlers could re-enter the runtime, whose locks may be held, or
       tear down a driver whose threads are still at work.  */
    _exit(EXIT_FAILURE);
}

void fatal(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(acc_error_other, 0, format, arguments);
}

void fatal_as(acc_error_t code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(code, 0, format, arguments);
}

void fatal_in_driver(acc_error_t code, long status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(code, status, format, arguments);
}

void require_abi_version(const char *file, intptr_t version)
{
    if (version == ACCRT_ABI_VERSION)
        return;
    place_set_routine(file);
    fatal("this code was compiled for version %" PRIdPTR " of the runtime's interface, but the "
          "library has version %d; %s",
          version, ACCRT_ABI_VERSION,
          version < ACCRT_ABI_VERSION ? "compile it again" : "install a newer libaccoffload");
}

static void *allocated(void *memory)
{
    if (!memory)
        fatal_as(acc_error_out_of_memory, "out of host memory");
    return memory;
}

void *xcalloc(size_t count, size_t size)
{
    return allocated(calloc(count ? count : 1, size));
}

void *xaligned_alloc(size_t alignment, size_t size)
{
    return allocated(aligned_alloc(alignment, (size / alignment + 1) * alignment));
}

void *xreallocarray(void *old, size_t count, size_t size)
{
    return allocated(reallocarray(old, count ? count : 1, size));
}

char *xasprintf(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return allocated(length < 0 ? NULL : text);
}

FILE *xopen_memstream(char **text)
{
    static _Thread_local size_t ignored_size;
    FILE *stream = open_memstream(text, &ignored_size);
    if (!stream)
        fatal_as(acc_error_out_of_memory, "out of host memory");
    return stream;
}
