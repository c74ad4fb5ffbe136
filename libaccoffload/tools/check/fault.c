/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "tools/check/fault.h"

#include <inttypes.h>

#include "base/heap.h"

enum { NULL_PAGE = 4096 };

static size_t distance(const struct mapping *mapping, uintptr_t address)
{
    if (address < mapping->device.start)
        return mapping->device.start - address;
    return address < mapping->device.end ? 0 : address - mapping->device.end + 1;
}

/* Returns the mapping in WITHIN whose device copy is nearest to ADDRESS, or null.  */
static const struct mapping *nearest(const struct device *device, struct range within,
                                     uintptr_t address)
{
    const struct mapping *best = NULL;
    for (const struct mapping *mapping; (mapping = present_find_device(&device->present, within));
         within.start = mapping->device.end)
        if (!best || distance(mapping, address) < distance(best, address))
            best = mapping;
    return best;
}

static char *beside_mapping(const struct mapping *mapping, struct range access)
{
    intptr_t first = (intptr_t)(access.start - mapping->device.start);
    return xasprintf("accessed:  bytes %" PRIdPTR " to %" PRIdPTR ", counted from the start of\n"
                     "  present:   '%s', %zu bytes, mapped at %s\n"
                     "  Make the section %s, or correct the subscript.",
                     first, first + (intptr_t)range_size(access) - 1, mapping->name,
                     range_size(mapping->host), place_text(mapping->place),
                     first < 0 ? "start earlier" : "longer");
}

static char *explain(const struct device *device, const struct argument *argument,
                     struct range access)
{
    const struct mapping *mapping = nearest(device, argument->reach, access.start);
    if (mapping)
        return beside_mapping(mapping, access);
    if (heap_owner_of(argument->reach.start))
        return xasprintf("accessed:  from byte %" PRIdPTR " on, of a managed block of %zu bytes\n"
                         "  Allocate more, or correct the subscript.",
                         (intptr_t)(access.start - argument->reach.start),
                         range_size(argument->reach));
    if (heap_owner_of(access.start))
        return xasprintf("accessed:  0x%" PRIxPTR ", which is managed memory outside any block\n"
                         "  Correct the subscript, or free the data later.",
                         access.start);
    if (argument->reach.end)
        return xasprintf(
            "accessed:  from byte %" PRIdPTR " on, of a firstprivate copy of %zu bytes\n"
            "  Make the section longer, or correct the subscript.",
            (intptr_t)(access.start - argument->reach.start), range_size(argument->reach));
    if (access.start < NULL_PAGE)
        return xasprintf("The pointer is null on the device.  Map its data, and attach it.");
    mapping = ranges_holding(&device->present.by_host, access.start);
    if (mapping)
        return xasprintf(
            "accessed:  the host's copy of\n"
            "  present:   '%s', %zu bytes, mapped at %s\n"
            "  The address was not translated.  Keep it in a pointer, and not in deviceptr.",
            mapping->name, range_size(mapping->host), place_text(mapping->place));
    mapping = nearest(device, (struct range){0, UINTPTR_MAX}, access.start);
    if (mapping && mapping->block &&
        range_contains(mapping->block->range, range_at(access.start, 1)))
        return beside_mapping(mapping, access);
    const char *advice =
        ranges_holding(&device->memory.reservations, access.start)
            ? "which is device memory that is not in use\n"
              "  Correct the subscript, or keep the data mapped for as long as it is used."
        : device->backend->is_device_address(device->context, access.start)
            ? "which is device memory from another library\n"
              "  The checks allow that in a region that also names some in a deviceptr clause."
            : "which is no device memory\n"
              "  If that is a host pointer, map its data; else correct the "
              "subscript.";
    return xasprintf("accessed:  0x%" PRIxPTR ", %s", access.start, advice);
}

/* Returns the access that kernels know as SITE, or null.  */
static const struct accrt_access *access_at(const struct linkage *linkage, uint64_t site)
{
    size_t unit = site >> CHECK_UNIT_SHIFT, number = site % (1U << CHECK_UNIT_SHIFT);
    const struct accrt_text *text = unit < linkage->count ? linkage_unit_text(linkage, unit) : NULL;
    return text && number < (size_t)text->access_count ? &text->accesses[number] : NULL;
}

void fault_report(const struct device *device, const uint64_t *table, const struct linkage *linkage,
                  const struct argument *arguments)
{
    const struct accrt_access *site = access_at(linkage, table[CHECK_FAULT_SITE]);
    const struct argument *argument = &arguments[table[CHECK_FAULT_SLOT]];
    const char *name = site && *site->name ? site->name : argument->name;
    const char *subject = !name                     ? "through a pointer"
                          : site && site->is_loaded ? xasprintf("through a pointer in '%s'", name)
                                                    : xasprintf("'%s'", name);
    struct place region = place_current();
    if (site && *site->file)
        place_set((struct place){site->file, site->line, region.what});
    fatal_as(
        acc_error_execution,
        "the region at %s %s %s outside the data that is mapped on device %s\n  %s",
        place_text(region), table[CHECK_FAULT_USE] & USE_WRITE ? "writes" : "reads", subject,
        device->label,
        explain(device, argument, range_at(table[CHECK_FAULT_ADDRESS], table[CHECK_FAULT_SIZE])));
}
