/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The copies that gfortran packs of arguments with gaps.  When a directive or routine first names
   the copy of present data, the device's data is packed likewise, and unpacked after the call.  */

#ifndef ACCOFFLOAD_PACKED_ARGUMENTS_H
#define ACCOFFLOAD_PACKED_ARGUMENTS_H

#include <stddef.h>

#include "base/fortran_array.h"
#include "base/report.h"

/* Comes before the COUNT host ADDRESSES are looked up.  No device is locked.  */
void packed_reach(void *const *addresses, size_t count);

/* Bracket the CALL that gets COPY for the elements of ARRAY, whose strides count UNIT bytes.  */
void packed_begin(void *copy, const struct fortran_array *array, ptrdiff_t unit, struct place call);
void packed_end(void *copy);

/* Whether any element of ARRAY is present on DEVICE.  ARRAY's strides count bytes.  */
struct device;
bool packed_is_present(struct device *device, const struct fortran_array *array);

/* Uploads the elements if all are present, and stops the program if only some are.  */
void packed_update(struct device *device, const struct fortran_array *array);

#endif
