/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "tools/check/warnings.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *before, *after, *advice, *for_openmp;
} wordings[] = {
    [WARNING_STALE] = {"reads", ", which the host has changed since its device copy was set",
                       "Add 'update device' after the host's change.",
                       "Add 'target update to' after the host's change."},
    [WARNING_UNSET] = {"reads", ", whose device copy was never given a value",
                       "Use copyin or copy for create or copyout, or add 'update device'.",
                       "Map it with to or tofrom, or add 'target update to'."},
    [WARNING_DISCARDED] =
        {"changed", ", whose device copy ends here without being copied back",
         "Use copy for copyin, or copyout for delete, if the host needs the "
         "result; else use create.",
         "Map it with tofrom or from, if the host needs the result; else use alloc."},
    [WARNING_OVERWRITTEN] = {"changed", ", and the host's older values replace that result unread",
                             "Add 'update self' after the region, or remove this update.",
                             "Add 'target update from' after the region, or remove this update."},
};

static int compare(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* Takes KEY.  */
static bool is_new(char *key)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static void *given;
    pthread_mutex_lock(&lock);
    char **found = tsearch(key, &given, compare);
    bool is_known = found && *found != key;
    pthread_mutex_unlock(&lock);
    if (is_known)
        free(key);
    return !is_known;
}

void warnings_give(enum warning warning, const struct mapping *mapping, size_t offset,
                   const char *region)
{
    char *here = place_text(place_current());
    char *mapped = place_text(mapping->place);
    if (is_new(xasprintf("%d %s %s", warning, here, mapping->name)))
        warn(
            "warning: the region at %s %s '%s'%s\n  first at:  byte %zu of %zu, mapped at %s\n  %s",
            region, wordings[warning].before, mapping->name, wordings[warning].after, offset,
            range_size(mapping->host), mapped,
            place_is_openmp() ? wordings[warning].for_openmp : wordings[warning].advice);
    free(here);
    free(mapped);
}
