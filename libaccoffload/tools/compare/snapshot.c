/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "tools/compare/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "base/fortran_array.h"
#include "base/loader.h"
#include "data/clauses.h"
#include "device/needs.h"
#include "tools/compare/areas.h"
#include "tools/compare/named_data.h"

enum { LONGEST_NAME = 200 };

/* A view of an area whose pointers have yet to be followed.  */
struct pending {
    struct snapshot *snapshot;
    struct area *area;
    const struct view *view;
    struct pending *next;
};

/* Many pointers into one array add nothing to the first.  */
static bool has_equivalent(const struct area *area, const struct view *view)
{
    for (size_t i = 0; i < area->view_count; i++) {
        const struct view *other = area->views[i];
        if (other->type == view->type &&
            (other->flags & ACCRT_LAYOUT_MANY && !other->rank && view->type->size
                 ? (intptr_t)(view->base - other->base) % view->type->size == 0
                 : other->base == view->base))
            return true;
    }
    return false;
}

static void add_view_to(struct snapshot *snapshot, struct area *area, const struct view *view)
{
    struct view *copy = memcpy(xcalloc(1, sizeof *copy), view, sizeof *copy);
    size_t length = strlen(view->name);
    copy->name = length > LONGEST_NAME ? xasprintf("...%s", view->name + length - LONGEST_NAME / 2)
                                       : xasprintf("%s", view->name);
    area->views = xreallocarray(area->views, area->view_count + 1, sizeof(struct view *));
    area->views[area->view_count++] = copy;
    struct pending *pending = xcalloc(1, sizeof *pending);
    *pending = (struct pending){snapshot, area, copy, snapshot->pending};
    snapshot->pending = pending;
}

/* Adds VIEW to AREA, and to the other members of the structure that it starts with.  */
static void add_view(struct snapshot *snapshot, struct area *area, const struct view *view)
{
    if (!area || !view->type)
        return;
    add_view_to(snapshot, area, view);
    struct range rest = range_at(view->base, (size_t)view->type->size);
    if (area->stand_in || range_contains(area->host, rest) || view->type->kind != ACCRT_RECORD)
        return;
    for (const struct accrt_member *member = view->type->members;
         member < view->type->members + view->type->count; member++) {
        struct range bytes = range_at(view->base + (uintptr_t)member->bit_offset / 8,
                                      member->type ? (size_t)member->type->size : 0);
        const struct mapping *mapping;
        for (; !snapshot_is_shared(snapshot) && range_size(bytes) - 1 < PTRDIFF_MAX &&
               (mapping = ranges_first(&snapshot->device->present.by_host, bytes));
             bytes.start = mapping->host.end) {
            struct area *other = area_of_mapping(snapshot, mapping);
            if (!has_equivalent(other, view))
                add_view_to(snapshot, other, view);
        }
    }
}

static void describe_array(struct view *view, const unsigned char *descriptor, size_t rank)
{
    struct fortran_array head;
    memcpy(&head, descriptor, sizeof head);
    ptrdiff_t size = (ptrdiff_t)head.element_size, unit = head.span > size ? head.span : size;
    view->rank = rank;
    for (size_t i = 0; i < rank; i++) {
        struct fortran_dimension dimension;
        memcpy(&dimension, descriptor + fortran_array_size((int)(rank - 1 - i)), sizeof dimension);
        view->dimensions[i].lower = dimension.lower;
        view->dimensions[i].stride = (intptr_t)((size_t)dimension.stride * (size_t)unit);
    }
}

/* Whether AREA, which may be null, lacks even the first object of VIEW.  A clause that names only a
   pointer gives one byte.  */
static bool is_unbounded(const struct area *area, const struct view *view)
{
    return !area || (view->type && view->flags & ACCRT_LAYOUT_MANY &&
                     range_size(area->host) < (size_t)view->type->size);
}

/* Takes NAME.  */
static void add_unbounded(struct snapshot *snapshot, char *name)
{
    if (snapshot->unbounded_count < MOST_UNBOUNDED)
        snapshot->unbounded[snapshot->unbounded_count++] = name;
    else
        free(name);
}

/* The pointer at ADDRESS in FROM leads to TARGET, which is in no area.  On a device with its own
   memory, no kernel can follow it.  */
static void note_open_pointer(const struct pending *from, uintptr_t address, uintptr_t target)
{
    struct snapshot *snapshot = from->snapshot;
    if (!snapshot_is_shared(snapshot) || !(snapshot->needs & ACCRT_WRITES_INDIRECTLY) || !target ||
        snapshot->unbounded_count == MOST_UNBOUNDED || !range_is_readable(range_at(target, 1)) ||
        loader_is_read_only(target))
        return;
    char *name = view_name(from->view, address, 0);
    /* These only mark the ends of a std::vector.  */
    if (strstr(name, "._M_finish") || strstr(name, "._M_end_of_storage"))
        free(name);
    else
        add_unbounded(snapshot, name);
}

/* The elements of the array descriptor or the vector of TYPE at STORED, or nothing.  */
static struct range elements_of(const struct accrt_type *type, const void *stored)
{
    struct range bytes = {0};
    const struct fortran_array *array = stored;
    if (type->kind == ACCRT_DESCRIPTOR && array->data && array->rank == type->count) {
        bytes = fortran_array_range(array, (int)type->count);
        /* After p => a%x, gfortran gives the size of A's elements.  */
        const struct accrt_type *element = type->element;
        if (element && element->kind >= ACCRT_SIGNED && element->kind <= ACCRT_COMPLEX &&
            (size_t)element->size < array->element_size)
            bytes.end -= array->element_size - (size_t)element->size;
    } else if (type->kind == ACCRT_POINTER && type->size > (intptr_t)sizeof(void *)) {
        memcpy(&bytes, stored, sizeof bytes);
    }
    return bytes.start < bytes.end ? bytes : (struct range){0};
}

static void visit_pointer(uintptr_t address, const struct accrt_type *type, void *data)
{
    const struct pending *from = data;
    struct snapshot *snapshot = from->snapshot;
    struct view view = {.type = type->element, .flags = from->view->flags & ACCRT_LAYOUT_FORTRAN};
    struct area *target = area_follow_pointer(snapshot, from->area, address, &view.base);
    const unsigned char *stored = from->area->before + (address - from->area->host.start);
    bool is_whole = range_contains(from->area->host, range_at(address, (size_t)type->size));
    if (!target && is_whole && snapshot_is_shared(snapshot) &&
        snapshot->needs & ACCRT_WRITES_INDIRECTLY) {
        struct range bytes = elements_of(type, (const void *)address);
        target = area_get(snapshot, bytes, bytes.start, NULL);
    }
    if (type->kind != ACCRT_REFERENCE)
        view.flags |= ACCRT_LAYOUT_MANY;
    if (type->kind == ACCRT_DESCRIPTOR && is_whole && type->count <= VIEW_MAX_RANK)
        describe_array(&view, stored, (size_t)type->count);
    else if (type->kind == ACCRT_DESCRIPTOR)
        view.flags |= ACCRT_LAYOUT_FLAT;
    if (is_unbounded(target, &view))
        note_open_pointer(from, address, view.base);
    if (!target || !view.type || has_equivalent(target, &view))
        return;
    view.name = view_name(from->view, address, 0);
    add_view(snapshot, target, &view);
    free(view.name);
}

static void follow_views(struct snapshot *snapshot)
{
    for (struct pending *pending; (pending = snapshot->pending); free(pending)) {
        snapshot->pending = pending->next;
        view_visit_pointers(pending->view, pending->area->host, visit_pointer, pending);
    }
}

/* What the region sees without a type, through a void pointer perhaps, may have one in a clause.  */
static void complete(struct snapshot *snapshot, struct area *area)
{
    struct named named;
    if (!area->view_count && !area->stand_in &&
        named_find(area->host.start, area->host.start, &named)) {
        add_view(snapshot, area, &named.view);
        free(named.view.name);
        follow_views(snapshot);
    }
    const struct attachment *attachment;
    uintptr_t pointer;
    for (struct range rest = area->host;
         !snapshot_is_shared(snapshot) && rest.start < rest.end &&
         (attachment = ranges_first(&snapshot->device->present.attachments, rest));
         rest.start = attachment->host.end)
        if (range_contains(area->host, attachment->host))
            area_follow_pointer(snapshot, area, attachment->host.start, &pointer);
}

static struct area *find_argument(struct snapshot *snapshot, const struct section *argument,
                                  bool is_pointer, uintptr_t *slot)
{
    struct device *device = snapshot->device;
    struct area *area = NULL;
    *slot = argument->host.start;
    if (argument->kind == ACCRT_MAP_FIRSTPRIVATE) {
        size_t size = range_size(argument->host);
        if (argument->flags & ACCRT_MAP_UNLESS_PRESENT && snapshot_is_shared(snapshot))
            return area_get(snapshot, argument->host, *slot, argument->name);
        if (argument->flags & ACCRT_MAP_UNLESS_PRESENT && section_find(device, argument))
            return area_find_on_host(snapshot, *slot, *slot);
        if (size) {
            area = area_create_stand_in(snapshot, *slot, size, area_copy_bytes(*slot, size),
                                        argument->name);
            *slot = area->host.start;
        }
        return area;
    }
    if (argument->kind != ACCRT_MAP_FIRSTPRIVATE_INT)
        *slot = argument->base;
    else if (!is_pointer)
        return NULL;
    if (argument->kind != ACCRT_MAP_FIRSTPRIVATE_INT || snapshot_is_shared(snapshot))
        area = area_find_on_host(snapshot, argument->host.start, *slot);
    if (!area)
        area = area_find_on_device(snapshot, slot);
    if (!area && *slot && !snapshot_is_shared(snapshot) &&
        device->backend->is_device_address(device->context, *slot))
        snapshot->unreachable = argument->name;
    return area;
}

static void add_argument(struct snapshot *snapshot, const struct accrt_call *call, size_t index)
{
    struct section argument = section_of_argument(call, index);
    struct view view = view_of_entry(call, clauses_count(call->site) + index, 0);
    bool is_pointer = view.type || view.flags & (ACCRT_LAYOUT_MANY | ACCRT_LAYOUT_WRITTEN);
    struct area *area = find_argument(snapshot, &argument, is_pointer, &view.base);
    snapshot->arguments[index] = view.base;
    add_view(snapshot, area, &view);
    if (area && !area->name)
        area->name = argument.name;
    bool may_lead_on = is_pointer && snapshot->needs & ACCRT_WRITES_INDIRECTLY &&
                       (!view.type || type_has_pointers(view.type));
    if (snapshot_is_shared(snapshot) && view.base && argument.kind != ACCRT_MAP_FIRSTPRIVATE &&
        (((view.flags & ACCRT_LAYOUT_WRITTEN || may_lead_on) && is_unbounded(area, &view)) ||
         (may_lead_on && !view.type)))
        add_unbounded(snapshot, xasprintf("%s", view.name));
    free(view.name);
}

static void add_globals(const struct accrt_needs *needs, void *data)
{
    struct snapshot *snapshot = data;
    for (const struct accrt_global *global = needs->globals;
         global < needs->globals + needs->global_count; global++) {
        struct range host = range_at((uintptr_t)global->address, (size_t)global->size);
        struct area *area = ranges_first(&snapshot->by_host, host);
        if (snapshot_is_shared(snapshot))
            area = area_get(snapshot, host, host.start, global->name);
        else if (!global->is_device_pointer)
            area = area_find_on_host(snapshot, host.start, host.start);
        else if (!area)
            area = area_create(snapshot, host, 0, area_copy_bytes(host.start, range_size(host)),
                               global->name);
        if (global->layout)
            add_view(snapshot, area,
                     &(struct view){.name = (char *)(global->name ? global->name : "(unnamed)"),
                                    .base = host.start,
                                    .type = global->layout->type,
                                    .flags = global->layout->flags});
    }
}

static struct range as_margin(const struct snapshot *snapshot, struct range bytes)
{
    return range_size(bytes) && !ranges_first(&snapshot->by_host, bytes) && range_is_readable(bytes)
               ? bytes
               : (struct range){0};
}

static void add_margins(const struct snapshot *snapshot, struct area *area)
{
    for (size_t i = 0; !area->stand_in && i < area->view_count; i++) {
        const struct view *view = area->views[i];
        const struct accrt_type *type = view->type;
        if (!(view->flags & ACCRT_LAYOUT_MANY) && type->kind != ACCRT_ARRAY)
            continue;
        size_t size = (size_t)(view->flags & ACCRT_LAYOUT_MANY ? type : type->element)->size;
        area->above = as_margin(snapshot, range_at(area->host.end, size));
        if (view->base + size <= area->host.start)
            area->below = as_margin(snapshot, range_at(area->host.start - size, size));
    }
}

struct snapshot *snapshot_take(struct device *device, const struct accrt_call *call,
                               const struct accrt_region *region)
{
    struct snapshot *snapshot = xcalloc(1, sizeof *snapshot);
    size_t count = (size_t)call->site->argument_count;
    snapshot->device = device;
    snapshot->needs = needs_flags(&region->needs);
    snapshot->end = &snapshot->areas;
    snapshot->arguments = xcalloc(count, sizeof *snapshot->arguments);
    for (size_t i = 0; i < count; i++)
        add_argument(snapshot, call, i);
    needs_visit(&region->needs, add_globals, snapshot);
    follow_views(snapshot);
    for (struct area *area = snapshot->areas; area; area = area->next)
        complete(snapshot, area);
    /* malloc keeps its own records next to the program's data.  */
    bool may_allocate =
        call->array_bytes ||
        snapshot->needs & (ACCRT_NEEDS_REPORTS | ACCRT_NEEDS_HEAP | ACCRT_NEEDS_ROOM);
    for (struct area *area = snapshot->areas; area && !may_allocate; area = area->next)
        add_margins(snapshot, area);
    return snapshot;
}

/* The two sides rightly differ in attached pointers, whatever type a view gives them.  */
unsigned char *snapshot_read(const struct snapshot *snapshot, const struct area *area)
{
    unsigned char *bytes =
        snapshot_download(snapshot->device, area->device, range_size(area->host));
    const struct attachment *attachment;
    for (struct range rest = area->host;
         !snapshot_is_shared(snapshot) && rest.start < rest.end &&
         (attachment = ranges_first(&snapshot->device->present.attachments, rest));
         rest.start = attachment->host.end) {
        size_t at = attachment->host.start - area->host.start;
        if (range_contains(area->host, attachment->host))
            memcpy(bytes + at, area->before + at, range_size(attachment->host));
    }
    return bytes;
}

void snapshot_free(struct snapshot *snapshot)
{
    for (void *stand_in; (stand_in = ranges_pop(&snapshot->stand_ins));)
        free(stand_in);
    for (struct area *area; (area = ranges_pop(&snapshot->by_host)); free(area)) {
        for (size_t i = 0; i < area->view_count; i++) {
            free(area->views[i]->name);
            free(area->views[i]);
        }
        free(area->views);
        free(area->before);
        free(area->stand_in);
    }
    for (size_t i = 0; i < snapshot->unbounded_count; i++)
        free(snapshot->unbounded[i]);
    free(snapshot->arguments);
    free(snapshot);
}
