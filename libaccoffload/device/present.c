/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "device/present.h"

#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

/* A pointer value that sections were written against, and that lies outside
   their mappings.  */
struct base {
    struct range range;          /* one byte */
    LIST_HEAD(, origin) origins; /* latest first */
    size_t empty_sections[COUNTER_COUNT];
};

/* Ties one mapping to one base.  The mapping owns it.  */
struct origin {
    struct base *base;
    struct mapping *mapping;
    LIST_ENTRY(origin) in_base;
    struct origin *next_in_mapping;
};

/* Bases may be any value, but no range can hold the last address.  */
static uintptr_t base_key(uintptr_t address)
{
    return address == UINTPTR_MAX ? 0 : address;
}

static struct base *find_base(const struct present_table *table, uintptr_t address)
{
    return ranges_holding(&table->bases, base_key(address));
}

static struct base *get_base(struct present_table *table, uintptr_t address)
{
    struct base *base = find_base(table, address);
    if (!base) {
        base = xcalloc(1, sizeof *base);
        base->range = range_at(base_key(address), 1);
        ranges_insert(&table->bases, &base->range);
    }
    return base;
}

static bool has_empty_sections(const struct base *base)
{
    return base->empty_sections[COUNTER_STRUCTURED] || base->empty_sections[COUNTER_DYNAMIC];
}

static void drop_base_if_unused(struct present_table *table, struct base *base)
{
    if (LIST_EMPTY(&base->origins) && !has_empty_sections(base)) {
        ranges_remove(&table->bases, &base->range);
        free(base);
    }
}

struct mapping *present_add(struct present_table *table, struct range host,
                            uintptr_t device_address, const char *name)
{
    struct place place = place_current();
    const char **where = place.file ? &place.file : &place.what;
    size_t name_size = strlen(name) + 1, where_size = strlen(*where) + 1;
    struct mapping *mapping = xcalloc(1, sizeof *mapping + name_size + where_size);
    mapping->name = memcpy(mapping->texts, name, name_size);
    *where = memcpy(mapping->texts + name_size, *where, where_size);
    mapping->place = (struct place){place.file, place.line, place.file ? NULL : place.what};
    mapping->host = host;
    mapping->device = range_at(device_address, range_size(host));
    ranges_insert(&table->by_host, &mapping->host);
    ranges_insert(&table->by_device, &mapping->device);
    return mapping;
}

void present_remove(struct present_table *table, struct mapping *mapping)
{
    for (struct attachment *inside; (inside = ranges_first(&table->attachments, mapping->host));) {
        ranges_remove(&table->attachments, &inside->host);
        free(inside);
    }
    for (struct origin *origin; (origin = mapping->origins);) {
        mapping->origins = origin->next_in_mapping;
        LIST_REMOVE(origin, in_base);
        drop_base_if_unused(table, origin->base);
        free(origin);
    }
    for (struct settled_array *array; (array = mapping->settled); free(array))
        mapping->settled = array->next;
    free(mapping->elements);
    table->epoch += mapping->is_watched;
    ranges_remove(&table->by_host, &mapping->host);
    ranges_remove(&table->by_device, &mapping->device);
    OBSERVE(mapping_untracked, mapping);
    if (mapping->owner)
        *mapping->owner = NULL;
    if (!mapping->is_abandoned)
        free(mapping);
}

void present_close(struct present_table *table)
{
    const struct range everything = {0, UINTPTR_MAX};
    for (struct mapping *mapping; (mapping = ranges_first(&table->by_host, everything));)
        present_remove(table, mapping);
    for (struct base *base; (base = ranges_pop(&table->bases));)
        free(base);
}

struct mapping *present_find(const struct present_table *table, struct range host)
{
    struct mapping *mapping = ranges_holding(&table->by_host, host.start);
    return mapping && range_contains(mapping->host, host) ? mapping : NULL;
}

struct mapping *present_find_device(const struct present_table *table, struct range device)
{
    char *member = ranges_first(&table->by_device, device);
    return member ? (struct mapping *)(member - offsetof(struct mapping, device)) : NULL;
}

/* One array may have a million bases, or one base a million rows, so this walks both lists and
   stops with the shorter.  */
static struct origin *find_origin(const struct mapping *mapping, const struct base *base)
{
    struct origin *of_base = LIST_FIRST(&base->origins);
    for (struct origin *own = mapping->origins; own && of_base; own = own->next_in_mapping) {
        if (own->base == base)
            return own;
        if (of_base->mapping == mapping)
            return of_base;
        of_base = LIST_NEXT(of_base, in_base);
    }
    return NULL;
}

void present_note_base(struct present_table *table, struct mapping *mapping, uintptr_t base)
{
    if (range_holds(mapping->host, base))
        return;
    struct base *entry = get_base(table, base);
    struct origin *origin = find_origin(mapping, entry);
    if (origin) {
        LIST_REMOVE(origin, in_base);
    } else {
        origin = xcalloc(1, sizeof *origin);
        *origin =
            (struct origin){.base = entry, .mapping = mapping, .next_in_mapping = mapping->origins};
        mapping->origins = origin;
    }
    LIST_INSERT_HEAD(&entry->origins, origin, in_base);
}

struct mapping *present_find_pointer(const struct present_table *table, uintptr_t address,
                                     uintptr_t base)
{
    struct mapping *mapping = address == base ? NULL : ranges_holding(&table->by_host, address);
    if (mapping || !base)
        return mapping;
    mapping = ranges_holding(&table->by_host, base);
    /* The end of absent data is not the start of its neighbour.  */
    if (mapping && mapping->host.start == base && address == base - 1)
        mapping = NULL;
    if (mapping && mapping->host.start == base)
        return mapping;
    /* The base of a 1-based array may lie in its neighbour.  */
    const struct base *entry = find_base(table, base);
    if (entry && !LIST_EMPTY(&entry->origins))
        return LIST_FIRST(&entry->origins)->mapping;
    return mapping ? mapping : ranges_holding(&table->by_host, base - 1);
}

bool present_only_ends_at(const struct present_table *table, const struct mapping *mapping,
                          uintptr_t base)
{
    const struct base *entry = mapping->host.end == base ? find_base(table, base) : NULL;
    return mapping->host.end == base && !(entry && find_origin(mapping, entry));
}

void present_add_empty(struct present_table *table, uintptr_t base, enum counter counter)
{
    get_base(table, base)->empty_sections[counter]++;
}

void present_drop_empty(struct present_table *table, uintptr_t base, enum counter counter,
                        bool finalize)
{
    struct base *entry = find_base(table, base);
    if (!entry || entry->empty_sections[counter] == 0)
        return;
    entry->empty_sections[counter] = finalize ? 0 : entry->empty_sections[counter] - 1;
    drop_base_if_unused(table, entry);
}

bool present_has_empty(const struct present_table *table, uintptr_t base)
{
    const struct base *entry = find_base(table, base);
    return entry && has_empty_sections(entry);
}
