/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* What compiled Fortran tells of the arguments of its calls.  */

#include "abi/abi.h"
#include "data/array_results.h"
#include "data/packed_arguments.h"

void accrt_packed(void *copy, const void *descriptor, intptr_t unit, const char *file,
                  intptr_t line)
{
    packed_begin(copy, descriptor, unit, (struct place){file, line, "call"});
}

void accrt_unpacked(void *copy)
{
    packed_end(copy);
}

void accrt_begin_result(void *watch, const void *temporary)
{
    results_begin(watch, temporary);
}

void accrt_end_result(void *watch, const void *descriptor, intptr_t has_addresses, const char *file,
                      intptr_t line)
{
    results_end(watch, descriptor, has_addresses, (struct place){file, line, "call"});
}

void accrt_stop(const char *text, const char *file, intptr_t line)
{
    place_set((struct place){file, line, "assignment"});
    fatal("%s", text);
}

void accrt_report_gaps(const char *file, intptr_t line)
{
    place_set((struct place){file, line, "call"});
    fatal_as(
        acc_error_invalid_argument,
        "the array section is not contiguous; pass the whole array, or a section without gaps");
}

void accrt_check_size(const void *descriptor, const char *file, intptr_t line)
{
    const struct fortran_array *array = descriptor;
    if (!array || !array->data || array->rank == 0 ||
        array->dimensions[array->rank - 1].upper != -1)
        return;
    place_set((struct place){file, line, "call"});
    fatal_as(acc_error_invalid_argument,
             "the argument is an assumed-size array; pass a section of it, or a length");
}
