/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "tools/profile/repeats.h"

#include <stdlib.h>
#include <string.h>

#include "base/ranges.h"
#include "base/report.h"
#include "tools/profile/clients.h"

enum {
    /* Scalars and small structures travel with their launch almost for free.  */
    LEAST_BYTES = 256,
    LEAST_LIFETIMES = 4,
    LEAST_UPDATES = 16,
    MOST_PLACES = 4,
    MOST_PRINTED = 10,
};

struct traffic {
    size_t times, uploaded, downloaded;
    bool is_openmp; /* in its last place */
    char *name;
    char *places[MOST_PLACES + 1]; /* with the last there are more than are printed */
};

struct array {
    struct range host;
    bool has_moved;         /* since it was last created */
    struct traffic mapped;  /* its times are device copies that were made and then moved */
    struct traffic updated; /* whole */
};

static struct device_arrays {
    acc_device_t type;
    int number;
    struct ranges arrays;
} * devices;
static size_t device_count;

/* These outlive their place in a set.  */
static struct finding {
    const struct array *array;
    const struct traffic *traffic;
} * findings;
static size_t finding_count;

static struct ranges *arrays_of(const acc_prof_info *prof)
{
    for (size_t i = 0; i < device_count; i++)
        if (devices[i].type == prof->device_type && devices[i].number == prof->device_number)
            return &devices[i].arrays;
    devices = xreallocarray(devices, device_count + 1, sizeof *devices);
    devices[device_count] = (struct device_arrays){prof->device_type, prof->device_number, {0}};
    return &devices[device_count++].arrays;
}

static void free_traffic(struct traffic *traffic)
{
    free(traffic->name);
    for (int i = 0; i <= MOST_PLACES; i++)
        free(traffic->places[i]);
}

static void note_create(struct ranges *arrays, struct range host)
{
    struct array *array;
    while ((array = ranges_first(arrays, host)) &&
           (array->host.start != host.start || array->host.end != host.end)) {
        ranges_remove(arrays, &array->host);
        if (array->mapped.times < LEAST_LIFETIMES && array->updated.times < LEAST_UPDATES) {
            free_traffic(&array->mapped);
            free_traffic(&array->updated);
            free(array);
        }
    }
    if (array) {
        array->has_moved = false;
    } else if (range_size(host) >= LEAST_BYTES) {
        array = xcalloc(1, sizeof *array);
        array->host = host;
        ranges_insert(arrays, &array->host);
    }
}

static void add_transfer(struct traffic *traffic, const acc_prof_info *prof,
                         const acc_data_event_info *data)
{
    traffic->is_openmp = place_is_openmp();
    *(data->event_type == acc_ev_enqueue_upload_start ? &traffic->uploaded
                                                      : &traffic->downloaded) += data->bytes;
    if (!traffic->name)
        traffic->name = xasprintf("%s", data->var_name);
    char *place = event_place(prof), **at = traffic->places;
    while (at < traffic->places + MOST_PLACES && *at && strcmp(*at, place) != 0)
        at++;
    if (*at)
        free(place);
    else
        *at = place;
}

static void count(const struct array *array, struct traffic *traffic, size_t least)
{
    if (++traffic->times != least)
        return;
    findings = xreallocarray(findings, finding_count + 1, sizeof *findings);
    findings[finding_count++] = (struct finding){array, traffic};
}

static bool is_update(const acc_prof_info *prof, const acc_data_event_info *data)
{
    return data->parent_construct == acc_construct_update ||
           (!*prof->src_file &&
            (strstr(prof->func_name, "update") || strstr(prof->func_name, "memcpy")));
}

void repeats_note(const acc_prof_info *prof, const acc_data_event_info *data)
{
    struct range host = range_at((uintptr_t)data->host_ptr, data->bytes);
    if (data->event_type == acc_ev_create) {
        note_create(arrays_of(prof), host);
        return;
    }
    struct array *array = ranges_holding(arrays_of(prof), host.start);
    if (array && !is_update(prof, data)) {
        add_transfer(&array->mapped, prof, data);
        if (!array->has_moved)
            count(array, &array->mapped, LEAST_LIFETIMES);
        array->has_moved = true;
    } else if (array && range_contains(host, array->host)) {
        add_transfer(&array->updated, prof, data);
        count(array, &array->updated, LEAST_UPDATES);
    }
}

static int by_bytes(const void *a, const void *b)
{
    const struct traffic *x = ((const struct finding *)a)->traffic;
    const struct traffic *y = ((const struct finding *)b)->traffic;
    size_t first = x->uploaded + x->downloaded, second = y->uploaded + y->downloaded;
    return first != second ? (first < second) - (first > second) : strcmp(x->name, y->name);
}

static void print_places(FILE *out, const struct traffic *traffic)
{
    for (int i = 0; i < MOST_PLACES && traffic->places[i]; i++)
        fprintf(out, "%s%s", i ? ", " : "", traffic->places[i]);
    if (traffic->places[MOST_PLACES])
        fputs(" and others", out);
}

static void print_finding(FILE *out, struct finding finding)
{
    const struct traffic *traffic = finding.traffic;
    bool is_mapped = traffic == &finding.array->mapped;
    fprintf(out, "%s: '%s' (%zu bytes) is %s %zu times, which moves %zu bytes up and %zu down\n",
            traffic->places[0], traffic->name, range_size(finding.array->host),
            is_mapped ? "mapped anew" : "updated whole", traffic->times, traffic->uploaded,
            traffic->downloaded);
    if (is_mapped) {
        static const char *const clauses[][3] = {{"copyin(", "copy(", "copyout("},
                                                 {"map(to: ", "map(tofrom: ", "map(from: "}};
        fprintf(out, "  To move it once, put a data region with %s%s) around the code that runs ",
                clauses[traffic->is_openmp][!traffic->downloaded ? 0
                                            : traffic->uploaded  ? 1
                                                                 : 2],
                traffic->name);
        print_places(out, traffic);
        fputs(".\n  Inside it, update what the host reads or writes in between.\n", out);
    } else {
        fputs("  Update only the part that the other side needs, or less often, at ", out);
        print_places(out, traffic);
        fputs(".\n", out);
    }
}

void repeats_print(FILE *out)
{
    if (!finding_count)
        return;
    qsort(findings, finding_count, sizeof *findings, by_bytes);
    fputs("\nData that moves again and again:\n", out);
    for (size_t i = 0; i < finding_count && i < MOST_PRINTED; i++)
        print_finding(out, findings[i]);
    if (finding_count > MOST_PRINTED)
        fprintf(out, "%zu more arrays move less.\n", finding_count - MOST_PRINTED);
}

void repeats_forget(void)
{
    devices = NULL;
    findings = NULL;
    device_count = finding_count = 0;
}
