/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The one path by which the runtime reports errors, and the place in the
   user's program that messages and events are attributed to.  */

#ifndef ACCOFFLOAD_REPORT_H
#define ACCOFFLOAD_REPORT_H

#include <stddef.h>

/* A directive or, when FILE is null, a call of the API routine WHAT.  */
struct place {
    const char *file;
    long line;
    const char *what;
};

/* Attributes what this thread does from now on to PLACE.  Every entry point
   starts by setting it.  */
void place_set(struct place place);

/* Likewise, for the API routine NAME.  */
void place_set_routine(const char *name);

/* Returns the place that this thread set last.  */
struct place place_current(void);

/* Returns "FILE:LINE" or the routine's name, which the caller frees.  */
char *place_text(struct place place);

/* Prints one message for the current place, flushes the program's streams and
   ends the process with status 1.  */
_Noreturn void fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints one message for the current place, and goes on.  */
void warn(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Like calloc, reallocarray and asprintf, but lack of memory is fatal.  */
void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xreallocarray(void *old, size_t count, size_t size) __attribute__((returns_nonnull));
char *xasprintf(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

#endif
