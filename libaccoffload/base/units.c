/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "base/units.h"

#include <pthread.h>

#include "base/report.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const struct accrt_unit **units;
static size_t count;

void units_add(const struct accrt_unit *unit)
{
    pthread_mutex_lock(&lock);
    units = xreallocarray(units, count + 1, sizeof(struct accrt_unit *));
    units[count++] = unit;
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
