/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "program/linker.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "backend/backend.h"
#include "base/report.h"

static size_t number_of(const struct linkage *linkage, const struct accrt_unit *unit)
{
    size_t number = 0;
    while (number < linkage->count && linkage->units[number].unit != unit)
        number++;
    return number;
}

static void add_unit(struct linkage *linkage, const struct accrt_unit *unit,
                     enum accrt_schedule schedule)
{
    if (number_of(linkage, unit) < linkage->count)
        return;
    struct linked_unit linked = {unit, roundup(linkage->constants_size, DEVICE_ALIGNMENT), {0}};
    for (int i = 0; linkage->count > 0 && i < ACCRT_FRAME_COUNT; i++) {
        linkage->frames[i] += unit->routine_frames[schedule][i];
        linked.frames_at[i] = -linkage->frames[i];
    }
    linkage->constants_size = linked.constants_at + (size_t)unit->constants_size;
    linkage->flags |= unit->flags;
    linkage->units = xreallocarray(linkage->units, linkage->count + 1, sizeof linked);
    linkage->units[linkage->count++] = linked;
    for (const struct accrt_import *import = unit->imports;
         import != unit->imports + unit->import_count; import++) {
        const struct accrt_routine *routine = import->routine;
        require_abi_version(routine->unit->file, routine->unit->version);
        add_unit(linkage, routine->unit, schedule);
    }
}

void linkage_check(const struct linkage *linkage)
{
    for (size_t i = 0; i < linkage->count; i++) {
        const struct accrt_unit *unit = linkage->units[i].unit;
        for (intptr_t j = 0; j < unit->import_count; j++) {
            const struct accrt_routine *routine = unit->imports[j].routine;
            if (strcmp(unit->imports[j].signature, routine->signature) != 0)
                fatal("%s declares the routine '%s' as %s, but %s defines it as %s; give both the "
                      "same "
                      "prototype and 'routine' directive",
                      unit->file, routine->name, unit->imports[j].signature, routine->unit->file,
                      routine->signature);
        }
    }
}

struct linkage linkage_create(const struct accrt_unit *first, enum accrt_dialect dialect)
{
    struct linkage linkage = {.dialect = dialect};
    add_unit(&linkage, first,
             dialect == ACCRT_OPENCL_CPU ? ACCRT_SCHEDULE_CPU : ACCRT_SCHEDULE_GPU);
    linkage.constants = xcalloc(linkage.constants_size + 1, 1);
    for (const struct linked_unit *linked = linkage.units; linked < linkage.units + linkage.count;
         linked++)
        if (linked->unit->constants_size)
            memcpy(linkage.constants + linked->constants_at, linked->unit->constants,
                   (size_t)linked->unit->constants_size);
    return linkage;
}

void linkage_free(struct linkage *linkage)
{
    free(linkage->units);
    free(linkage->constants);
}

static void define_frames(FILE *out, const char *macro, const intptr_t *frames)
{
    fprintf(out, "#undef %s\n#define %s(i) (", macro, macro);
    for (int i = 0; i < ACCRT_FRAME_COUNT; i++)
        fprintf(out, "(i) == %d ? %" PRIdPTR "L : ", i, frames[i]);
    fputs("0L)\n", out);
}

static void define_macros(FILE *out, const struct linkage *linkage, size_t number)
{
    const struct linked_unit *linked = &linkage->units[number];
    fprintf(out, "#undef ACC_UNIT\n#define ACC_UNIT %zu\n", number);
    fprintf(out, "#undef ACC_CONSTANTS_AT\n#define ACC_CONSTANTS_AT %zu\n", linked->constants_at);
    define_frames(out, "ACC_FRAME_AT", linked->frames_at);
    define_frames(out, "ACC_FRAME_ROOM", linkage->frames);
    for (int i = 0; i < linked->unit->import_count; i++) {
        const struct accrt_routine *routine = linked->unit->imports[i].routine;
        fprintf(out, "#undef ACC_IMPORT_%d\n#define ACC_IMPORT_%d ACC_ROUTINE(%s, %zu)\n", i, i,
                routine->device_name, number_of(linkage, routine->unit));
    }
}

char *linkage_text(const struct linkage *linkage, const char *preamble, const char *macros)
{
    char *text;
    FILE *out = xopen_memstream(&text);
    fputs(preamble, out);
    for (size_t i = 0; i < linkage->count; i++) {
        const struct accrt_text *own = linkage_unit_text(linkage, i);
        if (linkage->units[0].unit->import_count)
            define_macros(out, linkage, i);
        /* Include guards leave only the first unit's preludes.  */
        fprintf(out, "%.*s%s%s", (int)own->macros_end, own->source, i ? "" : macros,
                own->source + own->macros_end);
    }
    if (fclose(out) != 0)
        fatal_as(acc_error_out_of_memory, "out of host memory");
    return text;
}

struct visit {
    const struct accrt_routine *routine;
    bool is_done;
    struct visit *earlier;
};

static void gather(const struct linkage *linkage, const struct accrt_unit *unit,
                   const struct accrt_needs *needs, struct visit **visits,
                   struct linked_needs *result)
{
    size_t constants_at = linkage->units[number_of(linkage, unit)].constants_at;
    result->flags |= needs->flags;
    for (intptr_t i = 0; i < needs->global_count; i++) {
        result->globals =
            xreallocarray(result->globals, result->global_count + 1, sizeof *result->globals);
        result->globals[result->global_count++] = (struct linked_global){
            &needs->globals[i], constants_at + (size_t)needs->globals[i].slot};
    }
    for (intptr_t i = 0; i < needs->routine_count; i++) {
        const struct accrt_routine *routine = needs->routines[i];
        struct visit *visit = *visits;
        while (visit && visit->routine != routine)
            visit = visit->earlier;
        if (visit && !visit->is_done)
            fatal("the routine '%s' of %s is called recursively, which a device cannot do",
                  routine->name, routine->unit->file);
        if (visit)
            continue;
        visit = xcalloc(1, sizeof *visit);
        *visit = (struct visit){routine, false, *visits};
        *visits = visit;
        gather(linkage, routine->unit, &routine->needs, visits, result);
        visit->is_done = true;
    }
}

struct linked_needs linkage_needs(const struct linkage *linkage, const struct accrt_needs *needs)
{
    struct linked_needs result = {0};
    struct visit *visits = NULL;
    gather(linkage, linkage->units[0].unit, needs, &visits, &result);
    while (visits) {
        struct visit *earlier = visits->earlier;
        free(visits);
        visits = earlier;
    }
    return result;
}
