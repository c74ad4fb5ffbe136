/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "tools/compare/named_data.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "data/clauses.h"
#include "data/directive.h"

/* Sections that overlap are one entry, with the view of the largest.  */
struct entry {
    struct range host;
    struct view view;
    size_t references[COUNTER_COUNT];
    uint64_t age;
};

static const struct range everything = {0, UINTPTR_MAX};
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct ranges entries;
static _Atomic uint64_t entries_made;

static void drop(struct entry *entry)
{
    ranges_remove(&entries, &entry->host);
    free(entry->view.name);
    free(entry);
}

static void add(const struct accrt_call *call, const struct section *section, enum counter counter)
{
    struct entry *entry = xcalloc(1, sizeof *entry);
    *entry = (struct entry){section->host, view_of_section(call, section), {0}, entries_made++};
    entry->references[counter] = 1;
    for (struct entry *old; (old = ranges_first(&entries, section->host)); drop(old)) {
        if (old->view.type &&
            (!entry->view.type || range_size(old->host) >= range_size(section->host))) {
            struct view newer = entry->view;
            entry->view = old->view;
            old->view = newer;
        }
        entry->host = range_hull(entry->host, old->host);
        entry->age = old->age < entry->age ? old->age : entry->age;
        for (int i = 0; i < COUNTER_COUNT; i++)
            entry->references[i] += old->references[i];
    }
    ranges_insert(&entries, &entry->host);
}

static void release(struct range host, enum counter counter, bool finalize)
{
    struct entry *entry = ranges_first(&entries, host);
    if (!entry || !entry->references[counter])
        return;
    entry->references[counter] = finalize ? 0 : entry->references[counter] - 1;
    if (!entry->references[COUNTER_STRUCTURED] && !entry->references[COUNTER_DYNAMIC])
        drop(entry);
}

static void count_section(const struct accrt_call *call, const struct section *section, bool adds,
                          enum counter counter)
{
    if (!section_is_data(section) || !section->host.start || !range_size(section->host))
        return;
    if (adds)
        add(call, section, counter);
    else
        release(section->host, counter, call->site->flags & ACCRT_SITE_FINALIZE);
}

void named_count(const struct accrt_call *call, bool adds, enum counter counter)
{
    directive_announce(call);
    struct clause room[clauses_count(call->site) + 1];
    struct clause_list clauses = clauses_read_data(call, room);
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < clauses.count; i++)
        count_section(call, &clauses.at[i].section, adds, counter);
    /* That list is in the order written, which is the same in every run, but lacks these.  */
    for (size_t i = 1; i < clauses_count(call->site); i++) {
        struct section pointers = section_of(call, i - 1);
        if (call->site->maps[i].kind == ACCRT_MAP_ROWS)
            count_section(call, &pointers, adds, counter);
    }
    pthread_mutex_unlock(&lock);
    clauses_free(clauses);
}

static struct entry *after(const struct entry *entry)
{
    return ranges_first(&entries, (struct range){entry->host.end, everything.end});
}

void named_unload(struct range library)
{
    if (!entries_made)
        return;
    pthread_mutex_lock(&lock);
    for (struct entry *entry; (entry = ranges_first(&entries, library));)
        drop(entry);
    for (struct entry *entry = ranges_first(&entries, everything); entry; entry = after(entry))
        if (range_contains(library, range_at((uintptr_t)entry->view.type, 1)))
            entry->view.type = NULL;
    pthread_mutex_unlock(&lock);
}

static struct named copy_of(const struct entry *entry)
{
    struct named named = {entry->host, entry->view};
    named.view.name = xasprintf("%s", entry->view.name);
    return named;
}

/* A section that skips its array's first elements lies above its base, as a rule next.  */
bool named_find(uintptr_t address, uintptr_t base, struct named *found)
{
    enum { NEIGHBOURS = 4 };
    if (!base || base == everything.end || address == everything.end)
        return false;
    pthread_mutex_lock(&lock);
    struct entry *entry = ranges_holding(&entries, address);
    struct entry *next = ranges_first(&entries, (struct range){base, everything.end});
    for (int i = 0; address == base && next && i < NEIGHBOURS; i++, next = after(next))
        if (next->view.base == base) {
            entry = next;
            break;
        }
    if (entry)
        *found = copy_of(entry);
    pthread_mutex_unlock(&lock);
    return entry;
}

static int by_age(const void *left, const void *right)
{
    uint64_t a = (*(struct entry *const *)left)->age, b = (*(struct entry *const *)right)->age;
    return (a > b) - (a < b);
}

struct named *named_list(size_t *count)
{
    pthread_mutex_lock(&lock);
    *count = 0;
    for (struct entry *entry = ranges_first(&entries, everything); entry; entry = after(entry))
        ++*count;
    struct entry **sorted = xcalloc(*count, sizeof(struct entry *));
    for (size_t i = 0; i < *count; i++)
        sorted[i] = i ? after(sorted[i - 1]) : ranges_first(&entries, everything);
    qsort(sorted, *count, sizeof(struct entry *), by_age);
    struct named *list = xcalloc(*count, sizeof *list);
    for (size_t i = 0; i < *count; i++)
        list[i] = copy_of(sorted[i]);
    pthread_mutex_unlock(&lock);
    free(sorted);
    return list;
}
