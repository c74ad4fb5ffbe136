/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Pointers inside mapped data: attaching them to the device copies of their
   targets, and moving the data around them so that each side keeps its own
   value.  */

#ifndef ACCOFFLOAD_ATTACH_H
#define ACCOFFLOAD_ATTACH_H

#include "device/task.h"

/* Performs the attach action on the host pointer that DESCRIPTOR starts with, whose target
   is mapped from TARGET on.  The rest, a Fortran array's bounds, goes along.  Returns whether
   that took a reference: not when the pointer or its target is absent.  */
bool attach_pointer(struct task *task, struct range descriptor, uintptr_t target, const char *name);

/* Records that the device copy of the pointer at POINTER holds VALUE, which the caller
   stores there.  Detach actions leave it alone from now on.  */
void attach_permanently(struct present_table *table, uintptr_t pointer, uintptr_t value);

/* Performs the detach action, or with FINALIZE the immediate one.  */
void detach_pointer(struct task *task, uintptr_t pointer, bool finalize, const char *name);

/* Returns the attachment of the pointer at POINTER, or null.  The second makes one if need be.  */
struct attachment *attachment_at(const struct present_table *table, uintptr_t pointer);
struct attachment *attachment_get(struct present_table *table, uintptr_t pointer, const char *name);

/* Gives the device copy of POINTER in HOLDER the VALUE that stands for the host address MEANING, and
   takes no reference.  The second does that for the bounds in a Fortran array's DESCRIPTOR.  */
void attach_for_region(struct task *task, struct mapping *holder, uintptr_t pointer,
                       uintptr_t meaning, uintptr_t value, const char *name);
void attach_bounds(struct task *task, struct mapping *holder, struct range descriptor,
                   const char *name);

/* Records that a region has stored VALUE in the device copy of POINTER.  Unless it CAN_RETURN as
   MEANING, a transfer to the host stops the program.  */
void attach_as_changed(struct present_table *table, uintptr_t pointer, uintptr_t meaning,
                       uintptr_t value, bool can_return, const char *name);

/* Says that the device copy of HOST, a part of MAPPING, gets new bytes.  Only the attachments that
   attach actions have made stay.  */
void attachments_overwrite(struct present_table *table, struct mapping *mapping, struct range host);

/* Gives the host the pointers within HOST that a region has changed.  */
void deliver_changed_pointers(struct task *task, struct range host, const char *name);

/* The last reads the host's bytes before it returns, unless a queue is about to write them.  */
enum direction { TO_DEVICE, TO_HOST, TO_DEVICE_AT_ONCE };

/* Queues the transfer of HOST, a part of MAPPING, except attached pointers.  The host gets those
   that a region has changed, as its own addresses.  */
void transfer_around_pointers(struct task *task, struct mapping *mapping, struct range host,
                              enum direction direction, const char *name);

#endif
