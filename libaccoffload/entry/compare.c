/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The compare directive and routines.  */

#include <stdlib.h>

#include "base/fortran_array.h"
#include "data/clauses.h"
#include "data/declared.h"
#include "data/directive.h"
#include "entry/api.h"
#include "tools/compare/named_data.h"
#include "tools/compare/options.h"
#include "tools/compare/points.h"

static atomic_bool is_expected;

void accrt_expect_comparisons(void)
{
    is_expected = true;
}

void accrt_count_data(const struct accrt_call *call, intptr_t change, intptr_t is_dynamic)
{
    if (call->enabled && (is_expected || compare_options()->checks_regions))
        named_count(call, change > 0, is_dynamic ? COUNTER_DYNAMIC : COUNTER_STRUCTURED);
}

void accrt_compare(struct accrt_call *call)
{
    directive_announce(call);
    points_open_files();
    if (!call->enabled)
        return;
    struct device *device = declared_map(selection_current());
    struct clause room[clauses_count(call->site) + 1];
    struct clause_list clauses = clauses_read_data(call, room);
    for (const struct clause *clause = clauses.at; clause < clauses.at + clauses.count; clause++)
        if (section_is_data(&clause->section))
            points_compare(device, &clause->section, view_of_section(call, &clause->section),
                           call->site->flags & ACCRT_SITE_IF_PRESENT);
    clauses_free(clauses);
}

void acc_compare_all(void)
{
    struct device *device = api_current_device(__func__);
    points_open_files();
    size_t count;
    struct named *all = named_list(&count);
    for (const struct named *named = all; named < all + count; named++) {
        struct section section = {.name = named->view.name, .host = named->host};
        if (!range_is_readable(named->host))
            fatal("'%s' is still present, but the host has freed it; delete it first",
                  section.name);
        points_compare(device, &section, named->view, true);
    }
    free(all);
}

EXPORT_PLAIN_AND_FORTRAN(acc_compare_all);

/* Compares COUNT elements from the start of VIEW.  A clause may know more of their type.  */
static void compare_elements(struct view view, size_t count)
{
    struct device *device = declared_map(selection_current());
    points_open_files();
    size_t size = (size_t)view.type->size, bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        fatal("'%s' cannot have %td elements", view.name, (ptrdiff_t)count);
    struct section section = api_section((void *)view.base, bytes);
    struct named named = {0};
    if (named_find(view.base, view.base, &named) && named.view.type &&
        range_contains(named.host, section.host)) {
        free(view.name);
        view = named.view;
    } else {
        free(named.view.name);
        view.type = view.type->kind == ACCRT_OPAQUE ? NULL : view.type;
    }
    section.name = view.name;
    points_compare(device, &section, view, false);
}

static struct accrt_type number_type(enum accrt_type_kind kind, size_t size)
{
    size_t part = kind == ACCRT_COMPLEX ? size / 2 : size;
    bool is_usual = kind == ACCRT_SIGNED ? part <= 16 : part == 4 || part == 8;
    return (struct accrt_type){.kind = is_usual ? kind : ACCRT_OPAQUE, .size = (intptr_t)size};
}

/* KIND is from __builtin_classify_type.  */
void accoffload_acc_compare(const volatile void *host, size_t count, size_t size, int kind,
                            const char *name, const char *file, int line)
{
    enum { LAST_INTEGER_CLASS = 4, REAL_CLASS = 8, COMPLEX_CLASS = 9 };
    place_set((struct place){.file = file, .line = line, .what = "acc_compare"});
    struct accrt_type type = number_type(kind > 0 && kind <= LAST_INTEGER_CLASS ? ACCRT_SIGNED
                                         : kind == REAL_CLASS                   ? ACCRT_REAL
                                         : kind == COMPLEX_CLASS                ? ACCRT_COMPLEX
                                                                                : ACCRT_OPAQUE,
                                         size);
    compare_elements((struct view){.name = xasprintf("%s", name),
                                   .base = (uintptr_t)host,
                                   .type = &type,
                                   .flags = ACCRT_LAYOUT_MANY},
                     count);
}

void accoffload_acc_compare_i8_(const struct fortran_array *array, int64_t count)
{
    enum { INTEGER = 1, LOGICAL, REAL, COMPLEX };
    void *data = api_fortran_data("acc_compare", array);
    if (!array || !data)
        return;
    struct accrt_type type =
        number_type(array->type == INTEGER || array->type == LOGICAL ? ACCRT_SIGNED
                    : array->type == REAL                            ? ACCRT_REAL
                    : array->type == COMPLEX                         ? ACCRT_COMPLEX
                                                                     : ACCRT_OPAQUE,
                    array->element_size);
    struct view view = {.name = xasprintf(API_DATA_NAME),
                        .base = (uintptr_t)data,
                        .type = &type,
                        .flags = ACCRT_LAYOUT_MANY | ACCRT_LAYOUT_FORTRAN,
                        .rank = array->rank ? (size_t)array->rank : 1};
    for (size_t i = 0; i < view.rank; i++) {
        view.dimensions[i].lower = 1;
        view.dimensions[i].stride =
            type.size * (array->rank ? array->dimensions[view.rank - 1 - i].stride : 1);
    }
    compare_elements(view, (size_t)count);
}

void accoffload_acc_compare_i4_(const struct fortran_array *array, int32_t count)
{
    accoffload_acc_compare_i8_(array, count);
}

void accoffload_acc_compare_(const struct fortran_array *array)
{
    size_t size = array ? array->element_size : 0;
    accoffload_acc_compare_i8_(
        array, size ? (int64_t)(range_size(fortran_array_range(array, array->rank)) / size) : 0);
}
