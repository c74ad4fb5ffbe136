/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* A region knows the declared type of an object.  The pointers that its dynamic type adds are found
   through its table, whose overrides each tell how they use their object.  */

#ifndef ACCOFFLOAD_OVERRIDES_H
#define ACCOFFLOAD_OVERRIDES_H

#include "pointers/visits.h"

/* Plans VISIT with the use of each override in TABLE, which is a C++ object's unless IS_FORTRAN.  */
void overrides_plan(struct walk *walk, struct visit visit, uintptr_t table, bool is_fortran);

#endif
