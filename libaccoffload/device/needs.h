/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* What a region uses, with all the routines that it reaches.  */

#ifndef ACCOFFLOAD_NEEDS_H
#define ACCOFFLOAD_NEEDS_H

#include "abi/abi.h"

/* Calls VISIT on NEEDS, and once on those of each routine that it reaches.  */
void needs_visit(const struct accrt_needs *needs,
                 void (*visit)(const struct accrt_needs *needs, void *data), void *data);

/* Returns the accrt_need bits of NEEDS, and of each routine that it reaches.  */
intptr_t needs_flags(const struct accrt_needs *needs);

#endif
