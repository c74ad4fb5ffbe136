/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The units of device code that the program has loaded, whether or not they have been launched.  */

#ifndef ACCOFFLOAD_UNITS_H
#define ACCOFFLOAD_UNITS_H

#include "abi/abi.h"
#include "base/ranges.h"

/* These also join the chains of accrt_dispatch.  */
void units_add(const struct accrt_unit *unit);
void units_remove(struct range library);

/* Returns the first for which MATCHES returns true, or null.  None is unloaded meanwhile.  */
const struct accrt_unit *units_find(bool (*matches)(const struct accrt_unit *unit, void *data),
                                    void *data);

#endif
