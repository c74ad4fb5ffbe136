/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The temporaries through which gfortran assigns a function's array result.  If a directive or
   routine names one, the device's copy of the assigned array gets the result too.  Calls that
   name none are common in host code, and cost no lock and no allocation.  */

#ifndef ACCOFFLOAD_ARRAY_RESULTS_H
#define ACCOFFLOAD_ARRAY_RESULTS_H

#include "base/fortran_array.h"
#include "base/report.h"

/* It lies in the frame of the function's caller.  */
struct result_watch {
    struct result_watch *outer;
    struct range temporary;
    struct device *device; /* null until the temporary is named */
};

/* Notes that a directive or routine names the COUNT host ADDRESSES.  */
void results_reach(void *const *addresses, size_t count);

/* Bracket the CALL that fills TEMPORARY and the assignment to ARRAY, whose strides count bytes.  */
void results_begin(struct result_watch *watch, const struct fortran_array *temporary);
void results_end(const struct result_watch *watch, const struct fortran_array *array,
                 bool has_addresses, struct place call);

#endif
