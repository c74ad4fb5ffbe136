#include "support/report.h"

#include "support/arena.h"

void (*report_handler)(enum report_kind kind, acc_location where, const char *message);
unsigned report_error_count;

void report(enum report_kind kind, acc_location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(format, arguments);
    va_end(arguments);
    report_error_count += kind == REPORT_ERROR || kind == REPORT_SORRY;
    report_handler(kind, where, message);
}
