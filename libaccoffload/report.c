/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "report.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static _Thread_local struct place current = {.what = "start-up"};

void place_set(struct place place)
{
    current = place;
}

void place_set_routine(const char *name)
{
    current = (struct place){.what = name};
}

struct place place_current(void)
{
    return current;
}

char *place_text(struct place place)
{
    return place.file ? xasprintf("%s:%ld", place.file, place.line) : xasprintf("%s", place.what);
}

static void print_message(const char *format, va_list arguments)
{
    if (current.file)
        fprintf(stderr, "libaccoffload: %s:%ld: ", current.file, current.line);
    else
        fprintf(stderr, "libaccoffload: %s: ", current.what);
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

void fatal(const char *format, ...)
{
    /* Never released, so that threads which fail together print one message.  */
    static pthread_mutex_t failing = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&failing);

    fflush(NULL);
    flockfile(stderr);
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);

    /* Exit handlers could re-enter the runtime, whose locks may be held, or
       tear down a driver whose threads are still at work.  */
    _exit(EXIT_FAILURE);
}

static void *allocated(void *memory)
{
    if (!memory)
        fatal("out of host memory");
    return memory;
}

void *xcalloc(size_t count, size_t size)
{
    return allocated(calloc(count ? count : 1, size));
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
