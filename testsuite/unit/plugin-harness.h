/* What the unit tests of the plugin's C parts share.  */

#ifndef PLUGIN_HARNESS_H
#define PLUGIN_HARNESS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/arena.h"
#include "support/report.h"

#define CHECK(condition) check_that(condition, #condition, __FILE__, __LINE__)

static inline void check_that(int holds, const char *text, const char *file, int line)
{
    if (holds)
        return;
    fprintf(stderr, "%s:%d: %s does not hold\n", file, line, text);
    exit(1);
}

/* Every message since capture_messages, each as "LOCATION: TEXT\n".  */
static const char *messages = "";

static inline void keep_message(enum report_kind kind, acc_location where, const char *message)
{
    (void)kind;
    messages = arena_format("%s%lu: %s\n", messages, where, message);
}

static inline void capture_messages(void)
{
    messages = "";
    report_handler = keep_message;
}

#endif
