/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The host's side of printf, assert, abort and malloc in kernels.  The device is
   locked.  */

#ifndef ACCOFFLOAD_DEVICE_LIBC_H
#define ACCOFFLOAD_DEVICE_LIBC_H

#include <stdbool.h>
#include <stdint.h>

struct task;

/* Returns the address of the device's accrt_services, ready for a kernel with NEEDS.  */
uintptr_t device_libc_prepare(struct task *task, intptr_t needs);

/* Writes what TASK's latest kernel prints, and stops the program if that fails.  A synchronous task
   waits for that, and an async one leaves it to device_report.  */
void device_libc_report(struct task *task);

#endif
