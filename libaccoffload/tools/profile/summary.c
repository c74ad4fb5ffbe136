/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* ACCOFFLOAD_TIME: counts, bytes and times by directive, printed when the program ends.  */

#include <errno.h>
#include <pthread.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "abi/abi.h"
#include "base/report.h"
#include "base/settings.h"
#include "tools/profile/clients.h"
#include "tools/profile/repeats.h"

enum { SHAPE_SIZES = 3 };

/* Its strings are copies, because a library may be unloaded before the end.  */
struct row {
    const char *file, *function; /* without a file, the function is a routine of the API */
    int line;
    acc_device_t type;
    int number;
    const char *construct;
    acc_event_t event;
    const char *subject;

    size_t count, bytes;
    uint64_t time, longest;
    size_t least[SHAPE_SIZES], most[SHAPE_SIZES];
};

static struct {
    accoffload_measure_fn measure;
    pthread_mutex_t lock; /* an error may come while it is held */
    void *rows;
    bool is_printed;
} summary = {.lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP};

/* A directive's own rows come before those of its launches and transfers.  */
static int rank_of(acc_event_t event)
{
    return (int)event + (event_is_enqueue(event) ? acc_ev_last : 0);
}

static int compare_places(const struct row *a, const struct row *b)
{
    int order = !*a->file - !*b->file;
    if (order || (order = strcmp(a->file, b->file)) || (order = a->line - b->line) ||
        (order = strcmp(a->function, b->function)) || (order = (int)a->type - (int)b->type))
        return order;
    return a->number - b->number;
}

static int compare_rows(const void *first, const void *second)
{
    const struct row *a = first, *b = second;
    int order = compare_places(a, b);
    if (order || (order = rank_of(a->event) - rank_of(b->event)))
        return order;
    return strcmp(a->subject, b->subject);
}

/* The interface has only OpenACC's names.  */
static const char *name_of_construct(const acc_event_info *event)
{
    const struct accrt_site *site = place_site();
    return site && (site->flags & ACCRT_SITE_OPENMP ||
                    strcmp(site->directive, "do concurrent") == 0)
               ? site->directive
               : construct_name(event->other_event.parent_construct);
}

static struct row *row_of(const acc_prof_info *prof, const acc_event_info *event)
{
    struct row key = {.file = prof->src_file,
                      .function = prof->func_name ? prof->func_name : "",
                      .line = prof->line_no,
                      .type = prof->device_type,
                      .number = prof->device_number,
                      .construct = name_of_construct(event),
                      .event = prof->event_type,
                      .subject = event_is_enqueue(prof->event_type) ? event_subject(event) : ""};
    struct row **found = tfind(&key, &summary.rows, compare_rows);
    if (found)
        return *found;
    struct row *row = xcalloc(1, sizeof *row);
    *row = key;
    row->file = xasprintf("%s", key.file);
    row->function = xasprintf("%s", key.function);
    row->construct = xasprintf("%s", key.construct);
    row->subject = xasprintf("%s", key.subject);
    if (!tsearch(row, &summary.rows, compare_rows))
        fatal_as(acc_error_out_of_memory, "out of host memory");
    return row;
}

static void add_time(void *data, uint64_t start, uint64_t end)
{
    struct row *row = data;
    pthread_mutex_lock(&summary.lock);
    row->time += end - start;
    row->longest = MAX(row->longest, end - start);
    pthread_mutex_unlock(&summary.lock);
}

static void add_shape(struct row *row, const acc_launch_event_info *launch)
{
    const size_t sizes[SHAPE_SIZES] = {launch->num_gangs, launch->num_workers,
                                       launch->vector_length};
    for (int i = 0; i < SHAPE_SIZES; i++) {
        row->least[i] = row->count ? MIN(row->least[i], sizes[i]) : sizes[i];
        row->most[i] = MAX(row->most[i], sizes[i]);
    }
}

static void on_start(acc_prof_info *prof, acc_event_info *event, acc_api_info *api)
{
    (void)api;
    acc_event_t type = prof->event_type;
    /* Those are part of their directive's time.  */
    if (event->other_event.implicit && !event_is_enqueue(type) && type != acc_ev_device_init_start)
        return;
    pthread_mutex_lock(&summary.lock);
    struct row *row = row_of(prof, event);
    if (type == acc_ev_enqueue_launch_start) {
        add_shape(row, &event->launch_event);
    } else if (event_is_enqueue(type)) {
        row->bytes += event->data_event.bytes;
        repeats_note(prof, &event->data_event);
    }
    row->count++;
    pthread_mutex_unlock(&summary.lock);
    summary.measure(add_time, row);
}

static void on_create(acc_prof_info *prof, acc_event_info *event, acc_api_info *api)
{
    (void)api;
    pthread_mutex_lock(&summary.lock);
    repeats_note(prof, &event->data_event);
    pthread_mutex_unlock(&summary.lock);
}

struct printer {
    FILE *out;
    const struct row *previous;
    struct row launches, uploads, downloads;
    bool has_shared_device;
};

static void print_heading(FILE *out, const struct row *row)
{
    if (*row->file)
        fprintf(out, "%s:%d: %s in %s", row->file, row->line, row->construct, row->function);
    else
        fputs(row->function, out);
    fprintf(out, ", on %s:%d\n", device_type_name(row->type), row->number);
}

/* In milliseconds, or blank.  %f would follow the program's locale.  */
static void print_time(FILE *out, uint64_t time, bool is_shown)
{
    uint64_t microseconds = (time + 500) / 1000;
    if (is_shown)
        fprintf(out, " %7lu.%03lu", microseconds / 1000, microseconds % 1000);
    else
        fprintf(out, " %11s", "");
}

static void print_figures(FILE *out, const struct row *row)
{
    bool is_enqueue = event_is_enqueue(row->event);
    fprintf(out, "  %-10s %8zu", event_name(row->event), row->count);
    print_time(out, row->time, !is_enqueue);
    print_time(out, row->time, is_enqueue);
    print_time(out, row->longest, true);
    if (row->bytes)
        fprintf(out, " %13zu", row->bytes);
}

static void print_shape(FILE *out, const struct row *row)
{
    static const char *const names[SHAPE_SIZES] = {"gangs", "workers", "vector"};
    for (int i = 0; i < SHAPE_SIZES; i++) {
        fprintf(out, " %s=%zu", names[i], row->least[i]);
        if (row->most[i] != row->least[i])
            fprintf(out, "-%zu", row->most[i]);
    }
}

static void add_to_total(struct row *total, const struct row *row)
{
    total->event = row->event;
    total->count += row->count;
    total->bytes += row->bytes;
    total->time += row->time;
    total->longest = MAX(total->longest, row->longest);
}

static void print_row(const void *node, VISIT visit, void *data)
{
    if (visit != postorder && visit != leaf)
        return;
    struct printer *p = data;
    const struct row *row = *(const struct row *const *)node;
    if (!p->previous || compare_places(p->previous, row) != 0)
        print_heading(p->out, row);
    p->previous = row;
    print_figures(p->out, row);
    if (row->event == acc_ev_enqueue_launch_start) {
        fprintf(p->out, " %13s  %s", "", row->subject);
        print_shape(p->out, row);
        add_to_total(&p->launches, row);
        p->has_shared_device |= client_device(row->type, row->number)->info.shares_memory;
    } else if (event_is_enqueue(row->event)) {
        fprintf(p->out, "  %s", row->subject);
        add_to_total(row->event == acc_ev_enqueue_upload_start ? &p->uploads : &p->downloads, row);
    }
    putc('\n', p->out);
}

static void print_table(FILE *out)
{
    fprintf(out, "libaccoffload: profile of %s", program_invocation_short_name);
    if (client_rank() >= 0)
        fprintf(out, ", rank %d", client_rank());
    fprintf(out, "\n  %-10s %8s %11s %11s %11s %13s\n", "", "count", "host ms", "device ms",
            "longest ms", "bytes");
    struct printer printer = {.out = out};
    twalk_r(summary.rows, print_row, &printer);

    const struct row *totals[] = {&printer.launches, &printer.uploads, &printer.downloads};
    fputs("total\n", out);
    for (size_t i = 0; i < sizeof totals / sizeof(struct row *); i++) {
        if (totals[i]->count) {
            print_figures(out, totals[i]);
            putc('\n', out);
        }
    }
    if (printer.has_shared_device && !printer.uploads.count && !printer.downloads.count)
        fputs("\nThis device shares the host's memory, so nothing moved. To see what would move on "
              "a GPU,\nrun with ACC_DEVICE_TYPE=opencl.\n",
              out);
    repeats_print(out);
}

/* In one piece, because the processes of a program share standard error.  */
static void finish(void)
{
    pthread_mutex_lock(&summary.lock);
    char *text;
    size_t size;
    FILE *out = summary.rows && !summary.is_printed ? open_memstream(&text, &size) : NULL;
    summary.is_printed = true;
    if (out) {
        print_table(out);
        fclose(out);
        fflush(stdout);
        fwrite(text, 1, size, stderr);
        free(text);
    }
    pthread_mutex_unlock(&summary.lock);
}

static void on_error(acc_prof_info *prof, acc_event_info *event, acc_api_info *api)
{
    (void)prof, (void)event, (void)api;
    finish();
}

static void begin_in_child(void)
{
    summary.lock = (pthread_mutex_t)PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    summary.rows = NULL;
    repeats_forget();
}

void summary_register(acc_prof_reg reg, acc_prof_reg unreg, acc_prof_lookup lookup)
{
    (void)unreg;
    if (!settings_read_aliased("TIME", 1))
        return;
    pthread_atfork(NULL, NULL, begin_in_child);
    /* Unlike the shutdown event, this comes even if the program has switched callbacks off.  */
    atexit(finish);
    summary.measure = client_watch_starts(reg, lookup, on_start);
    reg(acc_ev_create, on_create, acc_reg);
    reg(acc_ev_error, on_error, acc_reg);
}
