/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "pointers/overrides.h"

#include <search.h>

#include "base/units.h"
#include "pointers/extent.h"

/* The words before the first binding in a table of gfortran's.  */
enum { FORTRAN_HEADER = 7 };

struct known_table {
    uintptr_t address;
    size_t count;
    struct accrt_override overrides[];
};

static bool has_function(const struct accrt_unit *unit, void *data)
{
    struct accrt_override *wanted = data;
    for (intptr_t i = 0; i < unit->override_count; i++)
        if (unit->overrides[i].function == wanted->function) {
            *wanted = unit->overrides[i];
            return true;
        }
    return false;
}

static struct known_table *read_table(uintptr_t address, bool is_fortran)
{
    const void *const *entries = (const void *const *)address + (is_fortran ? FORTRAN_HEADER : 0);
    size_t count = (end_of_functions((uintptr_t)entries) - (uintptr_t)entries) / sizeof *entries;
    struct known_table *table = xcalloc(1, sizeof *table + count * sizeof *table->overrides);
    table->address = address;
    for (size_t i = 0; i < count; i++) {
        struct accrt_override found = {.function = entries[i]};
        if (units_find(has_function, &found) && found.use->link_count &&
            found.is_fortran == is_fortran)
            table->overrides[table->count++] = found;
    }
    return table;
}

static int compare_tables(const void *left, const void *right)
{
    const struct known_table *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

void overrides_plan(struct walk *walk, struct visit visit, uintptr_t table, bool is_fortran)
{
    struct known_table **known =
        tfind(&(struct known_table){.address = table}, &walk->tables, compare_tables);
    if (!known && !(known = tsearch(read_table(table, is_fortran), &walk->tables, compare_tables)))
        fatal_as(acc_error_out_of_memory, "out of host memory");
    uintptr_t object = visit.base;
    visit.is_certain = false;
    for (size_t i = 0; i < (*known)->count; i++) {
        visit.use = (*known)->overrides[i].use;
        visit.base = object + (uintptr_t)(*known)->overrides[i].to_object;
        visits_plan(walk, visit);
    }
}
