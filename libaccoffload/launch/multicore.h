/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Regions on the multicore device.  Nothing is locked, so threads may run them side by side.  */

#ifndef ACCOFFLOAD_MULTICORE_H
#define ACCOFFLOAD_MULTICORE_H

#include "abi/multicore.h"
#include "device/task.h"

/* Runs REGION, but may leave its work in a chain.  That is only worth it if the region has several
   launches, or MAY_CONTINUE says that another may follow.  TASK only labels events.  SLOTS has the arguments, from
   ACCRT_SLOT_ARGUMENTS on.  */
void multicore_run(struct task *task, const struct accrt_call *call,
                   const struct accrt_region *region, struct shape asked, uint64_t *slots,
                   bool may_continue);

#endif
