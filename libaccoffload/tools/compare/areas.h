/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The areas of a snapshot: finding the one that an address leads to, and reading it from the
   device when it is first met.  */

#ifndef ACCOFFLOAD_COMPARE_AREAS_H
#define ACCOFFLOAD_COMPARE_AREAS_H

#include "device/managed.h"
#include "tools/compare/snapshot.h"

static inline bool snapshot_is_shared(const struct snapshot *snapshot)
{
    return snapshot->device->info.shares_memory || managed_is_unified(snapshot->device);
}

/* Returns a copy of the SIZE bytes at ADDRESS on the host, which the caller frees.  */
unsigned char *area_copy_bytes(uintptr_t address, size_t size);

/* A new area for HOST, which takes BEFORE.  */
struct area *area_create(struct snapshot *snapshot, struct range host, uintptr_t device,
                         unsigned char *before, const char *name);

/* A new area for the SIZE bytes in BEFORE, which the host aligns as ORIGINAL is.  */
struct area *area_create_stand_in(struct snapshot *snapshot, uintptr_t original, size_t size,
                                  unsigned char *before, const char *name);

/* Return the area that overlaps HOST or MAPPING, or else a new one with the bytes that the device
   has there.  The first returns null if there are none.  */
struct area *area_get(struct snapshot *snapshot, struct range host, uintptr_t device,
                      const char *name);
struct area *area_of_mapping(struct snapshot *snapshot, const struct mapping *mapping);

/* Returns the area of the host pointer BASE, or null.  ADDRESS is as for present_find_pointer.  */
struct area *area_find_on_host(struct snapshot *snapshot, uintptr_t address, uintptr_t base);

/* If *POINTER is a device address that the host has a place for, makes it that and returns its
   area.  */
struct area *area_find_on_device(struct snapshot *snapshot, uintptr_t *pointer);

/* Replaces the pointer at ADDRESS in AREA, which may be a host or a device address, by the host's.
   Stores that in *POINTER too, and returns its area or null.  */
struct area *area_follow_pointer(struct snapshot *snapshot, struct area *area, uintptr_t address,
                                 uintptr_t *pointer);

#endif
