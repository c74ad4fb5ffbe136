/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The arguments of a region as a device with its own memory sees them.  */

#ifndef ACCOFFLOAD_ARGUMENT_H
#define ACCOFFLOAD_ARGUMENT_H

#include "data/section.h"
#include "device/task.h"

/* Returns the slot for ARGUMENT on TASK's device, and sets *REACH to the device memory that it can
   lead to.  USE may be null.  *COPY, unless null, is for the caller to free once the kernels are
   queued.  */
uint64_t argument_slot(struct task *task, const struct accrt_call *call,
                       const struct section *argument, const struct accrt_use *use,
                       struct block **copy, struct range *reach);

/* Returns what takes the place of that SLOT when other pointers of the region are poisoned.  One that
   it compares with them must be poisoned too.  */
uint64_t argument_beside_poison(const struct device *device, const struct section *argument,
                                uint64_t slot);

#endif
