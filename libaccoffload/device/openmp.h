/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* OpenMP's view of the devices, and what the runtime asks of libgomp for it.  OpenMP's devices are those
   of the current type, with their usual numbers.  The host comes after them.  */

#ifndef ACCOFFLOAD_OPENMP_H
#define ACCOFFLOAD_OPENMP_H

#include "device/device.h"

int openmp_device_count(void);

/* Returns the device with NUMBER, or null for the host.  Any other number is fatal.  */
struct device *openmp_device(int number);

/* The default device belongs to a task, and is the thread's OpenACC device until one is set.  */
int openmp_default_number(void);
void openmp_set_default_number(int number);

/* Waits for the tasks that the current one has made.  */
void openmp_wait_for_tasks(void);

/* Calls FUNCTION as the only thread of its team.  */
void openmp_run_alone(void (*function)(void *data), void *data);

#endif
