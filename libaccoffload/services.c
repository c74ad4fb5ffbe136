/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "services.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "settings.h"
#include "task.h"

/* libgfortran has buffers of its own, if the program uses it.  */
extern void flush_fortran_unit(const int *unit) __asm__("_gfortran_flush_i4") __attribute__((weak));

#define FIELD(services, name) ((services) + offsetof(struct accrt_services, name))

static uintptr_t create(struct task *task)
{
    struct accrt_services start = {.print_size = settings()->print_size};
    uintptr_t address =
        memory_allocate(task->device, sizeof start + start.print_size, "the kernels' output")
            ->range.start;
    task_publish(task, address, &start, sizeof start, "(output)");
    return address;
}

uintptr_t services_prepare(struct task *task, intptr_t needs)
{
    struct device *device = task->device;
    struct services *services = &device->services;
    if (!services->address)
        services->address = create(task);
    if (needs & ACCRT_NEEDS_HEAP && !services->has_heap) {
        size_t size = settings()->heap_size;
        if (!size)
            size = MIN(device->info.memory / 16, (size_t)256 << 20);
        uint64_t heap[] = {memory_allocate(device, size, "the kernels' heap")->range.start, size};
        task_publish(task, FIELD(services->address, heap), heap, sizeof heap, "(heap)");
        services->has_heap = true;
    }
    return services->address;
}

static uint64_t take_word(const char **data)
{
    uint64_t word;
    memcpy(&word, *data, sizeof word);
    *data += sizeof word;
    return word;
}

/* As Fortran's list-directed output does, for the conversions %r and %hr.  */
static void write_listed_real(FILE *out, double value, bool is_single)
{
    int digits = is_single ? 9 : 17, exponent_digits = is_single ? 2 : 3;
    int width = digits + 4; /* without the exponent */
    if (!isfinite(value)) {
        fprintf(out, "%*s", width + exponent_digits + 2,
                isnan(value) ? "NaN"
                : value < 0  ? "-Infinity"
                             : "Infinity");
        return;
    }
    char text[32];
    snprintf(text, sizeof text, "%.*E", digits - 1, value);
    char *mark = strchr(text, 'E');
    int exponent = (int)strtol(mark + 1, NULL, 10);
    if (exponent >= -1 && exponent < digits)
        fprintf(out, "%#*.*f%*s", width, digits - 1 - exponent, value, exponent_digits + 2, "");
    else
        fprintf(out, "%*.*sE%+0*d", width, (int)(mark - text), text, exponent_digits + 1, exponent);
}

/* SPECIFICATION lacks its LENGTH and CONVERSION.  */
static void convert(FILE *out, const char *specification, const char *length, char conversion,
                    const char **data)
{
    bool is_integer = strchr("diouxX", conversion),
         is_wide = is_integer && *length && *length != 'h';
    char *format = xasprintf("%s%s%c", specification,
                             is_wide      ? "ll"
                             : is_integer ? length
                                          : "",
                             conversion);
    if (conversion == 's') {
        fprintf(out, format, *data);
        *data += strlen(*data) + 1;
    } else {
        union {
            uint64_t bits;
            double real;
        } word = {take_word(data)};
        if (is_wide)
            fprintf(out, format, (long long)word.bits);
        else if (is_integer || conversion == 'c')
            fprintf(out, format, (int)word.bits);
        else if (strchr("aAeEfFgG", conversion))
            fprintf(out, format, word.real);
        else if (conversion == 'r')
            write_listed_real(out, word.real, *length == 'h');
        else if (conversion == 'p')
            fprintf(out, format, (void *)word.bits);
        else
            fputs(format, out);
    }
    free(format);
}

/* Writes the conversion whose text after '%' is at FORMAT, and returns its end.  */
static const char *write_conversion(FILE *out, const char *format, const char **data)
{
    enum { LONGEST = 64 };
    char specification[2 * LONGEST] = "%", length[3] = "";
    for (; *format && strchr("-+ #'0123456789.*hlLjzt", *format); format++) {
        size_t end = MIN(strlen(specification), LONGEST);
        int value = *format == '*' ? (int)take_word(data) : 0;
        if (strchr("hlLjzt", *format))
            length[length[0] != 0] = *format;
        else if (*format != '*')
            snprintf(specification + end, LONGEST, "%c", *format);
        else if (value < 0 && specification[end - 1] == '.')
            specification[end - 1] = 0;
        else
            snprintf(specification + end, LONGEST, "%d", value);
    }
    if (*format == '%')
        fputc('%', out);
    else if (*format)
        convert(out, specification, length, *format, data);
    return format + (*format != 0);
}

/* Returns the end of RECORD.  */
static const char *write_record(FILE *out, const char *record)
{
    const char *format = record + 1, *data = format + strlen(format) + 1;
    while (*format) {
        if (*format == '%')
            format = write_conversion(out, format + 1, &data);
        else
            fputc(*format++, out);
    }
    return data;
}

/* No other thread may launch before the records are read, so the lock is kept.  */
static void fetch(struct task *task, void *to, uintptr_t from, size_t size)
{
    task->device->backend->download(queue_submit(task->device, task->queue), to, from, size);
    queue_finish_locked(task->device, task->queue);
}

static void write_prints(struct task *task, uintptr_t services, size_t printed)
{
    size_t size = MIN(printed, settings()->print_size);
    char *records = xcalloc(size + 1, 1);
    fetch(task, records, FIELD(services, prints), size);
    if (flush_fortran_unit)
        flush_fortran_unit(NULL);
    for (const char *record = records; *record;)
        record = write_record(stdout, record);
    if (flush_fortran_unit)
        fflush(stdout);
    free(records);
    if (printed > size)
        warn("the region printed more than %zu bytes of records, and the rest is lost; raise "
             "ACCOFFLOAD_PRINTF_SIZE",
             size);
    task_clear(task, FIELD(services, printed), sizeof(uint32_t));
    queue_finish_locked(task->device, task->queue);
}

static _Noreturn void report_failure(struct task *task, uintptr_t services)
{
    struct accrt_services state;
    fetch(task, &state, services, sizeof state);
    char *message = NULL;
    size_t size;
    FILE *out = open_memstream(&message, &size);
    if (out && state.failure[0])
        write_record(out, state.failure);
    if (out)
        fclose(out);
    fatal("the region failed on device %s: %s", task->device->label,
          message && *message ? message : "its message is too long");
}

void services_report(struct task *task)
{
    uintptr_t services = task->device->services.address;
    struct accrt_services state;
    fetch(task, &state, services, offsetof(struct accrt_services, print_size));
    if (state.printed)
        write_prints(task, services, state.printed);
    if (state.has_failed)
        report_failure(task, services);
}
