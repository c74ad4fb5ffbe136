/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* What a region needs, together with the routines of other units that it may call.  */

#ifndef ACCOFFLOAD_NEEDS_H
#define ACCOFFLOAD_NEEDS_H

#include "abi/abi.h"

typedef void needs_visitor(const struct accrt_needs *needs, void *data);

/* Calls VISIT once with the needs of each routine that NEEDS leads to.  */
void needs_visit_routines(const struct accrt_needs *needs, needs_visitor *visit, void *data);

#endif
