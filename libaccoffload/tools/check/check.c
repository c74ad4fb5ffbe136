/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* ACCOFFLOAD_CHECK: kernels that check and record their accesses.  Each launch gets a table of the
   memory that it may touch, and is waited for.  */

#include <stdlib.h>
#include <sys/param.h>

#include "base/heap.h"
#include "base/observer.h"
#include "base/settings.h"
#include "data/section.h"
#include "program/program.h"
#include "tools/check/fault.h"
#include "tools/check/history.h"
#include "tools/check/table.h"

enum { LEAST_MARGIN = 256, GREATEST_MARGIN = 64 << 10, CHECKED_ARGUMENT_LIMIT = 1024 };

__asm__(".pushsection .rodata\n"
        "check_kernel_text:\n"
        ".incbin \"libaccoffload/tools/check/kernel.h\"\n"
        ".byte 0\n"
        ".popsection");
extern const char check_kernel_text[] __attribute__((visibility("hidden")));

/* The region that this thread is running.  */
static _Thread_local struct {
    struct argument arguments[CHECKED_ARGUMENT_LIMIT];
    size_t argument_count;
    bool has_launched;
    /* Between the beginning and the end of a kernel.  */
    struct argument *by_slot;
    struct table table;
} * region;

static pthread_key_t region_owner;

static void warn_if_shared(const struct device *device)
{
    static atomic_bool has_said;
    if (device->info.shares_memory && !atomic_exchange(&has_said, true))
        warn("ACCOFFLOAD_CHECK has nothing to check on device %s, where data clauses do nothing; "
             "set ACC_DEVICE_TYPE=opencl, for which PoCL is enough, or nvidia",
             device->label);
}

/* An access just outside a device copy must be in no other.  */
static void widen_margin(size_t size, size_t *margin)
{
    *margin += roundup(MIN(size, GREATEST_MARGIN), DEVICE_ALIGNMENT) + LEAST_MARGIN;
}

static void instrument(const struct linkage *linkage, const char **macros)
{
    for (size_t i = 0; i < linkage->count; i++)
        if (linkage_unit_text(linkage, i)->access_count)
            *macros = check_kernel_text;
}

static size_t largest_access(const struct linkage *linkage)
{
    size_t largest = 0;
    for (size_t i = 0; i < linkage->count; i++)
        largest = MAX(largest, (size_t)linkage_unit_text(linkage, i)->largest_access);
    return largest;
}

static void open_region(void)
{
    if (!region) {
        region = xcalloc(1, sizeof *region);
        pthread_setspecific(region_owner, region);
    }
}

static void note_argument(struct argument argument)
{
    open_region();
    if (region->has_launched || region->argument_count == CHECKED_ARGUMENT_LIMIT)
        region->argument_count = 0;
    region->has_launched = false;
    region->arguments[region->argument_count++] = argument;
}

/* Kernels load ahead within their *REACH, so for checked ones it ends where the data does.  */
static void note_pointer(const struct section *argument, const struct mapping *mapping,
                         struct range *reach)
{
    struct argument noted = {.name = argument->name, .value = argument->base};
    if (mapping)
        noted.value = mapping_translate(mapping, argument->base);
    if (!mapping && heap_owner_of(reach->start))
        noted.reach = *reach;
    if (mapping && mapping->block)
        noted.reach = *reach =
            range_at(mapping_translate(mapping, mapping->room.start), range_size(mapping->room));
    note_argument(noted);
}

static void note_copy(const struct section *argument, struct range copy)
{
    note_argument((struct argument){argument->name, copy.start, copy});
}

/* A script may have changed the slots, so their values tell which arguments they are.  */
static struct argument argument_with(uint64_t value)
{
    struct argument found = {0};
    for (size_t i = 0; i < region->argument_count; i++) {
        const struct argument *argument = &region->arguments[i];
        if (argument->value == value && !found.name)
            found = *argument;
        else if (argument->value == value && argument->reach.start != found.reach.start)
            found.reach = (struct range){0};
    }
    return found;
}

static void begin_kernel(struct device *device, void *queue, const struct region_code *code,
                         const uint64_t *slots, size_t slot_count)
{
    if (!code->is_instrumented)
        return;
    open_region();
    struct argument *by_slot = xcalloc(slot_count, sizeof *by_slot);
    for (size_t i = ACCRT_SLOT_ARGUMENTS; i < slot_count; i++) {
        by_slot[i] = argument_with(slots[i]);
        history_before_launch(device, queue, by_slot[i].reach);
    }
    region->has_launched = true;
    region->table = table_publish(device, queue, by_slot, slot_count, largest_access(code->linkage),
                                  code->constants);
    region->by_slot = by_slot;
}

static void end_kernel(struct device *device, void *queue, const struct region_code *code)
{
    if (!code->is_instrumented)
        return;
    struct table table = region->table;
    table_fetch(device, queue, &table);
    if (table.words[CHECK_HAS_FAULT])
        fault_report(device, table.words, code->linkage, region->by_slot);
    free(region->by_slot);
    for (const uint64_t *area = table.words + table.words[CHECK_AREAS];
         area < table.words + table.count; area += AREA_WORDS)
        if (area[AREA_IS_TOUCHED])
            history_after_launch(
                device, queue,
                present_find_device(&device->present, range_at(area[AREA_START], 1)));
    table_free(device, &table);
}

static const struct observer observer = {
    .needs =
        OBSERVER_NEEDS_OWN_MEMORY | OBSERVER_NEEDS_BAD_ACCESSES | OBSERVER_NEEDS_PROMPT_LAUNCHES,
    .device_selected = warn_if_shared,
    .mapping_margin = widen_margin,
    .mapping_created = history_begin,
    .mapping_ending = history_before_end,
    .mapping_untracked = history_free,
    .uploading = history_before_upload,
    .uploaded = history_note_upload,
    .downloaded = history_note_download,
    .assigned = history_note_value,
    .instrument = instrument,
    .pointer_argument = note_pointer,
    .copied_argument = note_copy,
    .kernel_begin = begin_kernel,
    .kernel_end = end_kernel,
};

static void start(void)
{
    if (!settings_read_number("ACCOFFLOAD_CHECK", 0, 1))
        return;
    pthread_key_create(&region_owner, free);
    observer_add(&observer);
}

__attribute__((constructor)) static void offer(void)
{
    observer_offer(start);
}
