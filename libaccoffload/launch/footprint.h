/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* What a region accesses at the ends of its loops: whether that is mapped, and how much to map.  */

#ifndef ACCOFFLOAD_FOOTPRINT_H
#define ACCOFFLOAD_FOOTPRINT_H

#include "data/clauses.h"
#include "device/device.h"

/* Stops the program if an access of the script FOOTPRINT, for the arguments of CALL, is to data that
   is not present.  */
void footprint_check(const struct device *device, const struct accrt_call *call,
                     const struct accrt_script *footprint);

/* Adds to CLAUSES the absent data whose extent the script EXTENTS finds.  */
void footprint_add_extents(const struct device *device, const struct accrt_call *call,
                           const struct accrt_script *extents, struct clause_list *clauses);

#endif
