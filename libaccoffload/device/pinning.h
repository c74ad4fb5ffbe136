/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Host data that is updated again and again gets pinned for as long as it is mapped, so that the device
   copies it in place.  The device is locked.  */

#ifndef ACCOFFLOAD_PINNING_H
#define ACCOFFLOAD_PINNING_H

#include "device/device.h"

/* Notes that SIZE bytes of the mapping of HOST are about to be transferred.  */
void pinning_note_update(struct device *device, struct range host, size_t size);

/* Whether a copy may use the SIZE bytes at HOST in place: this file or the program has pinned them.  */
bool pinning_holds(struct device *device, const void *host, size_t size);

/* Ends it for the mapping of HOST, once all queues are done.  */
void pinning_forget(struct device *device, struct range host);

#endif
