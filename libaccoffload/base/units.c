/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "base/units.h"

#include <pthread.h>
#include <string.h>

#include "base/report.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const struct accrt_unit **units;
static size_t count;

/* The last guard of the chain of OWN that comes before it or, for a caller, at all.  */
static const struct accrt_routine *next_in_chain(const struct accrt_dispatch *own)
{
    const struct accrt_routine *next = own->end;
    for (size_t i = 0; i < count; i++) {
        for (intptr_t j = 0; j < units[i]->dispatch_count; j++) {
            const struct accrt_dispatch *other = &units[i]->dispatches[j];
            if (other == own && own->guard)
                return next;
            if (other->guard && strcmp(other->binding, own->binding) == 0 &&
                strcmp(other->end->signature, own->end->signature) == 0)
                next = other->guard;
        }
    }
    return next;
}

static void join_chains(void)
{
    for (size_t i = 0; i < count; i++)
        for (intptr_t j = 0; j < units[i]->dispatch_count; j++)
            *units[i]->dispatches[j].link = *next_in_chain(&units[i]->dispatches[j]);
}

void units_add(const struct accrt_unit *unit)
{
    pthread_mutex_lock(&lock);
    units = xreallocarray(units, count + 1, sizeof(struct accrt_unit *));
    units[count++] = unit;
    if (unit->dispatch_count)
        join_chains();
    pthread_mutex_unlock(&lock);
}

void units_remove(struct range library)
{
    pthread_mutex_lock(&lock);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!range_holds(library, (uintptr_t)units[i]))
            units[kept++] = units[i];
    count = kept;
    join_chains();
    pthread_mutex_unlock(&lock);
}

const struct accrt_unit *units_find(bool (*matches)(const struct accrt_unit *unit, void *data),
                                    void *data)
{
    const struct accrt_unit *found = NULL;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < count && !found; i++)
        found = matches(units[i], data) ? units[i] : NULL;
    pthread_mutex_unlock(&lock);
    return found;
}
