/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Compute regions on the devices that run on the host's threads.  */

#ifndef ACCOFFLOAD_HOST_REGION_H
#define ACCOFFLOAD_HOST_REGION_H

#include "device/device.h"

/* Runs the region's HOST version, whatever the current device is.  */
void host_region_fall_back(const struct accrt_call *call, const struct accrt_region *region,
                           accrt_host_version *host);

/* Runs the region on DEVICE, which is not locked.  Data clauses are only checked.  If it MAY_CONTINUE,
   its work may be left in a chain.  */
void host_region_run(struct device *device, const struct accrt_call *call,
                     const struct accrt_region *region, accrt_host_version *host,
                     struct shape asked, bool may_continue);

/* Calls the host version HOST with ARGUMENTS.  */
void host_region_call(accrt_host_version *host, uint64_t *arguments);

/* A host version may call a procedure with a "do concurrent", which is then a part of it.  If CALL is
   such, this runs its HOST version and returns true.  */
bool host_region_run_nested(const struct accrt_call *call, accrt_host_version *host);

#endif
