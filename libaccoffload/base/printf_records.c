/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "base/printf_records.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/fortran_units.h"
#include "base/report.h"
#include "base/symbols.h"

static uint64_t take_word(const char **data)
{
    uint64_t word;
    memcpy(&word, *data, sizeof word);
    *data += sizeof word;
    return word;
}

static bool is_extended(const char *length)
{
    return *length == 'L' || *length == 'Q' || strcmp(length, "ll") == 0;
}

/* stdlib.h hides it from some compilers.  */
extern int format_quad(char *text, size_t size, const char *format,
                       __float128 value) __asm__("strfromf128");

/* The real that follows a conversion's LENGTH, which a quad holds exactly.  */
static __float128 take_real(const char **data, const char *length)
{
    union {
        uint64_t words[2];
        double plain;
        long double x87;
        __float128 quad;
    } real = {{take_word(data)}};
    if (!is_extended(length))
        return real.plain;
    real.words[1] = take_word(data);
    return *length == 'Q' ? real.quad : real.x87;
}

void format_real(char *text, int precision, char conversion, __float128 value)
{
    char format[16];
    snprintf(format, sizeof format, "%%.%d%c", precision, conversion);
    format_quad(text, LONGEST_REAL, format, value);
}

/* As Fortran's list-directed output does, for the conversions %r and %R.  */
static void write_listed_real(FILE *out, __float128 value, char length, bool is_part)
{
    int digits = length == 'h' ? 9 : length == 'L' ? 21 : length == 'Q' ? 36 : 17;
    int exponent_digits = length == 'h' ? 2 : length ? 4 : 3;
    int width = digits + 4; /* without the exponent */
    char text[LONGEST_REAL];
    format_real(text, is_part ? digits : digits - 1, is_part ? 'G' : 'E', value);
    char *mark = strchr(text, 'E');
    int exponent = mark ? (int)strtol(mark + 1, NULL, 10) : 0;
    if (is_part) {
        fputs(text, out);
    } else if (!mark) {
        fprintf(out, "%*s", width + exponent_digits + 2,
                value < 0   ? "-Infinity"
                : value > 0 ? "Infinity"
                            : "NaN");
    } else if (exponent >= -1 && exponent < digits) {
        bool is_whole = exponent == digits - 1;
        format_real(text, digits - 1 - exponent, 'f', value);
        fprintf(out, "%*s%-*s", width - is_whole, text, exponent_digits + 2 + is_whole,
                is_whole ? "." : "");
    } else {
        fprintf(out, "%*.*sE%+0*d", width, (int)(mark - text), text, exponent_digits + 1, exponent);
    }
}

/* For the conversion %N, of the host's ADDRESS of a function.  */
static void write_function(FILE *out, uintptr_t address)
{
    char *name = function_name(address);
    fputs(name, out);
    free(name);
}

/* SPECIFICATION lacks its LENGTH and CONVERSION.  */
static void convert(FILE *out, const char *specification, const char *length, char conversion,
                    const char **data)
{
    bool is_integer = strchr("diouxX", conversion),
         is_wide = is_integer && *length && *length != 'h';
    char *format = xasprintf("%s%s%c", specification,
                             is_wide                             ? "ll"
                             : is_integer || is_extended(length) ? length
                                                                 : "",
                             conversion);
    if (conversion == 's') {
        fprintf(out, format, *data);
        *data += strlen(*data) + 1;
    } else if (strchr("aAeEfFgGrR", conversion)) {
        __float128 real = take_real(data, length);
        if (conversion == 'r' || conversion == 'R')
            write_listed_real(out, real, *length, conversion == 'R');
        else if (*length == 'Q') /* which libquadmath teaches to printf */
            fprintf(out, format, real);
        else if (is_extended(length))
            fprintf(out, format, (long double)real);
        else
            fprintf(out, format, (double)real);
    } else {
        uint64_t word = take_word(data);
        if (is_wide)
            fprintf(out, format, (long long)word);
        else if (is_integer || conversion == 'c')
            fprintf(out, format, (int)word);
        else if (conversion == 'p')
            fprintf(out, format, (void *)word);
        else if (conversion == 'N')
            write_function(out, word);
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
    for (; *format && strchr("-+ #'0123456789.*hlLQjzt", *format); format++) {
        size_t end = MIN(strlen(specification), LONGEST);
        int value = *format == '*' ? (int)take_word(data) : 0;
        if (strchr("hlLQjzt", *format))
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

void printf_records_write(const char *records, const char *end)
{
    flockfile(stdout);
    bool has_fortran = fortran_units_flush();
    while (records < end && *records)
        records = write_record(stdout, records);
    if (has_fortran)
        fflush(stdout);
    funlockfile(stdout);
}

void printf_records_fail(const char *device, const char *record)
{
    char *message = NULL;
    size_t size;
    FILE *out = open_memstream(&message, &size);
    if (out && *record)
        write_record(out, record);
    if (out)
        fclose(out);
    fatal_as(acc_error_execution, "the region failed on device %s: %s", device,
             message && *message ? message : "its message is too long");
}
