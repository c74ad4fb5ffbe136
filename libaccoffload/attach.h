/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Pointers inside mapped data: attaching them to the device copies of their
   targets, and moving the data around them so that each side keeps its own
   value.  */

#ifndef ACCOFFLOAD_ATTACH_H
#define ACCOFFLOAD_ATTACH_H

#include "task.h"

/* Performs the attach action on the host pointer that DESCRIPTOR starts with, whose target
   is mapped from TARGET on.  The rest, a Fortran array's bounds, goes along.  Returns whether
   that took a reference: not when the pointer or its target is absent.  */
bool attach_pointer(struct task *task, struct range descriptor, uintptr_t target, const char *name);

/* Records that the device copy of the pointer at POINTER holds VALUE, which the caller
   stores there.  Detach actions leave it alone from now on.  */
void attach_permanently(struct present_table *table, uintptr_t pointer, uintptr_t value);

/* Performs the detach action, or with FINALIZE the immediate one.  */
void detach_pointer(struct task *task, uintptr_t pointer, bool finalize, const char *name);

enum direction { TO_DEVICE, TO_HOST };

/* Queues the transfer of HOST, a part of MAPPING, except attached pointers.  */
void transfer_around_pointers(struct task *task, const struct mapping *mapping, struct range host,
                              enum direction direction, const char *name);

#endif
