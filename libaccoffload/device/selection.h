/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Which devices exist, and which one each thread uses.  A vendor's library is
   loaded only when its type of device is first asked about.  Wherever a type
   is taken, it may be acc_device_default, _not_host or _current.  A type's
   default number is ACC_DEVICE_NUM, or else follows the local MPI rank.  */

#ifndef ACCOFFLOAD_SELECTION_H
#define ACCOFFLOAD_SELECTION_H

#include "device/device.h"

/* Stands for the number that the thread has selected for a type.  */
enum { DEVICE_SELECTED = -1 };

/* Returns the number of devices of TYPE.  */
int selection_count(acc_device_t type);

/* Returns device NUMBER of TYPE, or null if there is none.  */
struct device *selection_find(acc_device_t type, int number);

/* Likewise, but absence is fatal.  */
struct device *selection_require(acc_device_t type, int number);

/* Returns the calling thread's device.  Having none is fatal.  */
struct device *selection_current(void);

/* Returns the calling thread's device if one of its type has been looked for
   and found, else null.  Without one, no work can be queued.  */
struct device *selection_current_if_known(void);

/* Makes DEVICE the calling thread's device, and its choice for that type.  */
void selection_set(struct device *device);

/* Makes DEVICE, which may be null, the calling thread's for a moment, and returns the one to put back.  */
struct device *selection_swap(struct device *device);

/* Sets the calling thread's number for TYPE, or for every type of accelerator
   if TYPE is acc_device_none.  A negative NUMBER restores the default.  */
void selection_set_number(acc_device_t type, int number);

#endif
