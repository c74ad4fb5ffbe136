/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* From the entries of a call to its clauses.  A section of a pointer to pointers
   becomes a clause and an attachment for each row.  */

#include <stdlib.h>
#include <string.h>

#include "data/clauses.h"

/* What a list has of the pointers to rows.  */
enum wanted { NO_POINTERS, RETURNED_POINTERS, ALL_POINTERS };

struct reader {
    const struct accrt_call *call;
    enum wanted wanted;
    struct clause_list list;
};

size_t clauses_count(const struct accrt_site *site)
{
    return (size_t)(site->map_count - site->argument_count);
}

static bool is_rows(const struct accrt_call *call, size_t index)
{
    return index < clauses_count(call->site) && call->site->maps[index].kind == ACCRT_MAP_ROWS;
}

void clauses_add(struct clause_list *list, struct clause clause)
{
    if (list->count >= list->capacity) {
        size_t capacity = 2 * list->count + 4;
        struct clause *larger = xreallocarray(NULL, capacity, sizeof *larger);
        if (list->count)
            memcpy(larger, list->at, list->count * sizeof *larger);
        clauses_free(*list);
        *list = (struct clause_list){larger, list->count, capacity};
    }
    list->at[list->count++] = clause;
}

static void add(struct reader *reader, struct section section)
{
    struct clause_list *list = &reader->list;
    if (list->capacity || list->count == clauses_count(reader->call->site))
        clauses_add(list, (struct clause){.section = section});
    else
        list->at[list->count++] = (struct clause){.section = section};
}

static void check(const struct accrt_call *call, const struct section *section)
{
    bool if_present = call->site->flags & ACCRT_SITE_IF_PRESENT;
    if (section_is_data(section))
        section_check(section, if_present || section->flags & ACCRT_MAP_IF_ABSENT ||
                                   section->kind == ACCRT_MAP_IF_PRESENT);
    else if (section->kind != ACCRT_MAP_ATTACH && section->kind != ACCRT_MAP_DETACH &&
             section->kind != ACCRT_MAP_DIMENSION && section->kind != ACCRT_MAP_ROWS &&
             section->kind != ACCRT_MAP_STRUCT)
        section_report_kind(section);
}

/* NEXT is the entry that may describe the rows of SECTION.  */
static void add_with_rows(struct reader *reader, struct section section, size_t next)
{
    check(reader->call, &section);
    if (!is_rows(reader->call, next)) {
        add(reader, section);
        return;
    }
    struct section pointers = section, rows = section_of(reader->call, next);
    pointers.kind = section.kind <= ACCRT_MAP_TOFROM ? ACCRT_MAP_TO : section.kind;
    pointers.flags &= ~(intptr_t)ACCRT_MAP_ZERO;
    bool returns = section.kind == ACCRT_MAP_FROM || section.kind == ACCRT_MAP_TOFROM;
    pointers.flags |= returns ? ACCRT_MAP_ROW_POINTERS : 0;
    if (reader->wanted >= (returns ? RETURNED_POINTERS : ALL_POINTERS))
        add(reader, pointers);
    for (uintptr_t at = pointers.host.start; at && at < pointers.host.end; at += sizeof(void *)) {
        memcpy(&section.base, (const void *)at, sizeof section.base);
        if (!section.base)
            continue;
        section.host = range_at(section.base + rows.host.start, range_size(rows.host));
        add_with_rows(reader, section, next + 1);
        if (reader->wanted == ALL_POINTERS)
            add(reader, (struct section){.kind = ACCRT_MAP_ATTACH,
                                         .name = section.name,
                                         .host = range_at(at, sizeof(void *)),
                                         .base = section.host.start});
    }
}

static struct clause_list read_entries(const struct accrt_call *call, struct clause *room,
                                       enum wanted wanted)
{
    struct reader reader = {call, wanted, {room, 0, 0}};
    for (size_t i = 0; i < clauses_count(call->site); i++)
        if (!is_rows(call, i))
            add_with_rows(&reader, section_of(call, i), i + 1);
    return reader.list;
}

static int rank(const struct section *section)
{
    return section_is_data(section) ? 0 : section->kind == ACCRT_MAP_STRUCT ? 2 : 1;
}

/* Address order puts the clauses of one mapping together, the longest first.  */
static int compare(const void *left, const void *right)
{
    const struct section *a = &((const struct clause *)left)->section;
    const struct section *b = &((const struct clause *)right)->section;
    if (rank(a) != rank(b))
        return rank(a) - rank(b);
    if (a->host.start != b->host.start)
        return a->host.start < b->host.start ? -1 : 1;
    return (a->host.end < b->host.end) - (a->host.end > b->host.end);
}

void clauses_check(const struct accrt_call *call)
{
    for (size_t i = 0; i < clauses_count(call->site); i++) {
        struct section section = section_of(call, i);
        check(call, &section);
    }
}

bool clauses_meet_captures(const struct device *device, const struct accrt_call *call)
{
    bool has_any = __atomic_load_n(&device->present.by_host.root, __ATOMIC_RELAXED);
    for (size_t i = 0; i < clauses_count(call->site); i++)
        has_any |= call->site->maps[i].kind & ACCRT_MAP_CAPTURE;
    return has_any;
}

void clauses_sort(struct clause_list list)
{
    if (list.capacity) {
        qsort(list.at, list.count, sizeof *list.at, compare);
        return;
    }
    /* qsort may allocate, which an ordinary launch must not.  */
    for (size_t i = 1; i < list.count; i++) {
        struct clause clause = list.at[i];
        size_t place = i;
        for (; place > 0 && compare(&clause, &list.at[place - 1]) < 0; place--)
            list.at[place] = list.at[place - 1];
        list.at[place] = clause;
    }
}

struct clause_list clauses_read(const struct accrt_call *call, struct clause *room)
{
    struct clause_list list = read_entries(call, room, ALL_POINTERS);
    clauses_sort(list);
    return list;
}

struct clause_list clauses_read_for_update(const struct accrt_call *call, struct clause *room)
{
    return read_entries(call, room, RETURNED_POINTERS);
}

struct clause_list clauses_read_data(const struct accrt_call *call, struct clause *room)
{
    return read_entries(call, room, NO_POINTERS);
}

void clauses_free(struct clause_list list)
{
    if (list.capacity)
        free(list.at);
}
