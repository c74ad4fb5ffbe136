/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The present table of one device: which host ranges have device copies, and
   what pointers they were written against.  It is bookkeeping only; it neither
   allocates device memory nor moves data.  The device is locked.  */

#ifndef ACCOFFLOAD_PRESENT_H
#define ACCOFFLOAD_PRESENT_H

#include "base/observer.h"
#include "base/ranges.h"
#include "base/report.h"

struct accrt_use;
struct block;
struct elements;

enum counter { COUNTER_STRUCTURED, COUNTER_DYNAMIC, COUNTER_COUNT };

/* The pointers in BYTES were right for a region's USE while the table had this EPOCH.  */
struct settled_array {
    const struct accrt_use *use;
    struct range bytes;
    uint64_t epoch;
    struct settled_array *next;
};

struct mapping {
    struct range host, device;
    size_t references[COUNTER_COUNT];
    size_t
        openmp_regions; /* the dynamic ones that OpenMP's data regions hold, and only OpenMP drops */
    struct block *block;    /* null for the user's memory, from acc_map_data */
    struct range room;      /* the host range that BLOCK has a place for */
    bool is_only_pointer;   /* a member that is there only to be attached */
    bool is_abandoned;      /* removed while regions refer to it; the last of them frees it */
    bool is_unset;          /* the host has given its device copy no value */
    bool is_one_element;    /* a clause has named it as p[n] */
    bool is_object;         /* what a region uses of one object, and maybe of an array's first */
    bool is_watched;        /* a settled array relies on it */
    struct mapping **owner; /* a pointer to it that its removal clears, or null */
    const char *name;
    struct place place;
    struct origin *origins;
    void *annotation;     /* an observer's, or null */
    uint64_t async_users; /* a bit for each async queue that has been given work on it */
    uint64_t async_maker; /* that of the one that made it, until synchronous work has waited */
    size_t declarations;  /* its structured references from declare directives at file scope */
    /* The stamps of the last regions that made it, could reach it, and could write it.  */
    uint64_t made_by, reached_by, written_by;
    struct settled_array *settled;
    struct elements *elements; /* the sets of those that are present; none if all are */
    size_t element_sets;
    char texts[]; /* copies for NAME and PLACE, since their library may be unloaded */
};

/* A pointer inside a mapping whose device copy holds a device address.  It is there for attach
   actions, or without a count because a region has followed or overwritten it.  */
struct attachment {
    struct range host;      /* of the pointer itself */
    uintptr_t value;        /* in the device copy */
    uintptr_t meaning;      /* the host address that VALUE stands for */
    uintptr_t target;       /* a mapped byte of what that points to */
    uintptr_t attached;     /* the value that the last attach action gave it */
    uint64_t bounds_digest; /* of those that the device has, for a Fortran array */
    size_t count;
    bool is_permanent; /* no detach action undoes it */
    bool is_changed;   /* on the device, and the host has yet to get MEANING */
    bool is_stranded;  /* ... but what it leads to is only on the device */
};

/* Empty when zeroed.  */
struct present_table {
    struct ranges by_host, by_device; /* mappings */
    struct ranges attachments;
    struct ranges bases;
    uint64_t stamps; /* counts regions */
    uint64_t epoch;  /* counts changes to watched mappings and to the pointers in them */
};

/* Adds a mapping without references, made at the current place.  Neither HOST
   nor the range at DEVICE_ADDRESS overlaps another mapping's.  */
struct mapping *present_add(struct present_table *table, struct range host,
                            uintptr_t device_address, const char *name);

/* Frees MAPPING, unless it is abandoned, and the attachments inside it, but not its block.  */
void present_remove(struct present_table *table, struct mapping *mapping);

/* Removes everything.  */
void present_close(struct present_table *table);

/* Returns the mapping that holds all of HOST, or null.  */
struct mapping *present_find(const struct present_table *table, struct range host);

/* Returns the lowest mapping whose device copy overlaps DEVICE, or null.  */
struct mapping *present_find_device(const struct present_table *table, struct range device);

/* Returns the device counterpart of HOST, which may lie outside MAPPING.  */
static inline uintptr_t mapping_translate(const struct mapping *mapping, uintptr_t host)
{
    return mapping->device.start + (host - mapping->host.start);
}

/* Likewise, the host counterpart of DEVICE.  */
static inline uintptr_t mapping_host_address(const struct mapping *mapping, uintptr_t device)
{
    return mapping->host.start + (device - mapping->device.start);
}

static inline struct data_event mapping_event(const struct mapping *mapping)
{
    return (struct data_event){mapping->name, mapping->host.start, mapping->device};
}

/* Remembers, for as long as MAPPING lasts, that a section in it was written
   against the pointer BASE.  */
void present_note_base(struct present_table *table, struct mapping *mapping, uintptr_t base);

/* Returns the mapping through which the pointer BASE is translated, or null:
   the one that holds another ADDRESS, else starts at BASE, else was last
   written against BASE, else holds BASE, else ends at BASE.  */
struct mapping *present_find_pointer(const struct present_table *table, uintptr_t address,
                                     uintptr_t base);

/* Whether MAPPING ends at BASE, and no section in it was written against BASE.  */
bool present_only_ends_at(const struct present_table *table, const struct mapping *mapping,
                          uintptr_t base);

/* Count the zero-length sections written against BASE.  FINALIZE drops all
   that COUNTER counts.  */
void present_add_empty(struct present_table *table, uintptr_t base, enum counter counter);
void present_drop_empty(struct present_table *table, uintptr_t base, enum counter counter,
                        bool finalize);
bool present_has_empty(const struct present_table *table, uintptr_t base);

#endif
