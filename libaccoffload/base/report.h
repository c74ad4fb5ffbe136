/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The one path by which the runtime reports errors, and the place in the
   user's program that messages and events are attributed to.  */

#ifndef ACCOFFLOAD_REPORT_H
#define ACCOFFLOAD_REPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "include/acc_prof.h"

struct accrt_site;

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

/* Likewise, for the directive SITE.  One of another version is fatal.  */
void place_set_site(const struct accrt_site *site);

/* Returns the place that this thread set last.  */
struct place place_current(void);

/* Returns the directive that is there, or null.  */
const struct accrt_site *place_site(void);

/* Whether that is one of OpenMP's, so that advice should be in its words.  */
bool place_is_openmp(void);

/* Returns "FILE:LINE" or the routine's name, which the caller frees.  */
char *place_text(struct place place);

/* Prints one message for the current place, flushes the program's streams and
   ends the process with status 1.  */
_Noreturn void fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Likewise, and tells error callbacks a CODE other than acc_error_other, or also the STATUS that a
   driver has returned.  */
_Noreturn void fatal_as(acc_error_t code, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
_Noreturn void fatal_in_driver(acc_error_t code, long status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

struct failure {
    acc_error_t code;
    long status;
    const char *message;
};

/* Whether this thread is telling observers of one.  */
bool report_is_failing(void);

/* Stops the program unless the descriptors of the source FILE have the library's VERSION.  */
void require_abi_version(const char *file, intptr_t version);

/* Prints one message for the current place, and goes on.  */
void warn(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Like calloc, aligned_alloc, reallocarray and asprintf, but lack of memory is fatal.  */
void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xaligned_alloc(size_t alignment, size_t size) __attribute__((returns_nonnull));
void *xreallocarray(void *old, size_t count, size_t size) __attribute__((returns_nonnull));
char *xasprintf(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* Likewise for open_memstream.  *TEXT is the caller's once the stream is closed.  */
FILE *xopen_memstream(char **text) __attribute__((returns_nonnull));

#endif
