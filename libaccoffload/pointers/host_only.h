/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* A "do concurrent" that no device can run uses the host's data.  That would be wrong for data that has a
   copy on the device.  */

#ifndef ACCOFFLOAD_POINTERS_HOST_ONLY_H
#define ACCOFFLOAD_POINTERS_HOST_ONLY_H

#include "device/device.h"

/* Stops the program if anything that CALL's region reaches is present on DEVICE.  */
void host_only_check(struct device *device, const struct accrt_call *call,
                     const struct accrt_needs *needs);

#endif
