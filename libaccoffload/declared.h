/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The variables of declare directives at file scope.  A device gets them when it
   is next used.  */

#ifndef ACCOFFLOAD_DECLARED_H
#define ACCOFFLOAD_DECLARED_H

#include "device.h"

/* Maps those that DEVICE, which is not locked, does not have yet.  Returns DEVICE.  */
struct device *declared_map(struct device *device);

#endif
