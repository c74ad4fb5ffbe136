/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* One data entry of a directive as a value, with the checks and the messages
   for data that is malformed, absent or partly present.  */

#ifndef ACCOFFLOAD_SECTION_H
#define ACCOFFLOAD_SECTION_H

#include "device/device.h"

struct section {
    enum accrt_map_kind kind;
    intptr_t flags; /* enum accrt_map_flag */
    const char *name;
    struct range host;
    uintptr_t base;
    /* Of a section with gaps; they point into the call.  */
    size_t dimension_count;
    const size_t *lengths;
    void *const *strides;
};

/* Returns entry INDEX of CALL.  */
struct section section_of(const struct accrt_call *call, size_t index);

/* Returns CALL's argument number INDEX.  A malformed one is fatal.  */
struct section section_of_argument(const struct accrt_call *call, size_t index);

/* The address whose mapping a POINTER with that USE, which may be null, most likely means.  */
uintptr_t section_used_address(const struct accrt_use *use, uintptr_t pointer);

/* Whether a POINTER with that USE leads past the end of its MAPPING, to a neighbour that is absent.  */
bool section_is_past_end(const struct device *device, const struct mapping *mapping,
                         const struct accrt_use *use, uintptr_t pointer);

/* Whether SECTION is data, as opposed to a pointer or an argument.  */
bool section_is_data(const struct section *section);

/* Stops the program if SECTION has a negative size, or has bytes at a null
   address although it is not OPTIONAL.  */
void section_check(const struct section *section, bool optional);

/* Returns the mapping that holds SECTION, which is not empty, or null if it is
   absent.  Partly present data is fatal.  */
struct mapping *section_find(const struct device *device, const struct section *section);

/* Returns the first mapping that has any element of SECTION, or null.  */
struct mapping *section_find_any(const struct device *device, const struct section *section);

/* As section_find, but absent data is fatal too.  */
struct mapping *section_require(const struct device *device, const struct section *section);

/* Stops the program because SECTION, a pointer argument, leads to nothing.  */
_Noreturn void section_report_pointer(const struct device *device, const struct section *section);

/* Stops the program because SECTION is not in one block with MAPPING.  */
_Noreturn void section_report_apart(const struct device *device, const struct section *section,
                                    const struct mapping *mapping);

/* Stops the program because a region would access BYTES through ARGUMENT, which leads to MAPPING.  */
_Noreturn void section_report_outside(const struct device *device, const struct section *argument,
                                      struct range bytes, const struct mapping *mapping);

/* Stop the program because a region would leave MAPPING through the pointer NAME: for other
   elements, or for other members.  */
_Noreturn void section_report_element(const struct device *device, const char *name,
                                      const struct mapping *mapping);
_Noreturn void section_report_members(const struct device *device, const char *name,
                                      const struct mapping *mapping, bool is_flexible);

/* Stops the program because SECTION's kind has no meaning where it stands.  */
_Noreturn void section_report_kind(const struct section *section);

#endif
