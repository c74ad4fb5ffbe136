/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "base/poison.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/ranges.h"
#include "base/report.h"

enum { SUSPECT_LIMIT = 32, TEXT_SIZE = 200 };

#define ADVICE                                                                                     \
    "Name it with its length in a data clause, or in an enter data directive.\n  " MANAGED_ADVICE

/* The texts are copies, since their library may be unloaded.  */
struct suspect {
    char name[TEXT_SIZE], file[TEXT_SIZE];
    const char *key; /* the original of NAME */
    const char *device;
    long line;
    struct range values; /* of all the elements that have that name */
    uint64_t time;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct suspect suspects[SUSPECT_LIMIT];
static _Atomic uint64_t now;
static struct sigaction earlier_action;

void poison_report(const char *name, uintptr_t host, const char *device)
{
    fatal_as(acc_error_not_present,
             "the data that '%s' points to is not present on device %s\n  asked for: 0x%" PRIxPTR
             "\n  " ADVICE,
             name, device, host);
}

static uintptr_t distance(const struct suspect *suspect, uintptr_t host)
{
    /* Few subscripts are negative.  */
    if (host < suspect->values.start)
        return (suspect->values.start - host) << 10;
    return host < suspect->values.end ? 0 : host - suspect->values.end;
}

static const struct suspect *nearest_to(uintptr_t host)
{
    const struct suspect *best = suspects;
    for (const struct suspect *s = suspects; s < suspects + SUSPECT_LIMIT && s->time; s++)
        if (distance(s, host) < distance(best, host) ||
            (distance(s, host) == distance(best, host) && s->time > best->time))
            best = s;
    return best;
}

/* The thread is in a kernel, so it holds none of the C library's locks.  Any other fault happens
   again, under the earlier action.  */
static void on_fault(int signal, siginfo_t *info, void *context)
{
    (void)context;
    uintptr_t address = (uintptr_t)info->si_addr;
    if (info->si_code <= 0 || !is_poison(address)) {
        sigaction(signal, &earlier_action, NULL);
        earlier_action = (struct sigaction){.sa_handler = SIG_DFL};
        if (info->si_code <= 0)
            raise(signal);
        return;
    }
    const struct suspect *suspect = nearest_to(unpoison(address));
    place_set((struct place){suspect->file, suspect->line, NULL});
    poison_report(suspect->name, unpoison(address), suspect->device);
}

/* A device's compiler sets a handler of its own when it first runs.  */
void poison_catch_faults(void)
{
    if (!now)
        return;
    struct sigaction found;
    pthread_mutex_lock(&lock);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO},
              &found);
    if (found.sa_sigaction != on_fault)
        earlier_action = found;
    pthread_mutex_unlock(&lock);
}

void poison_note(const char *name, uintptr_t host, const char *device)
{
    struct place place = place_current();
    pthread_mutex_lock(&lock);
    struct suspect *found = NULL, *oldest = suspects;
    for (struct suspect *s = suspects; s < suspects + SUSPECT_LIMIT && !found; s++) {
        found = s->key == name && s->line == place.line ? s : NULL;
        oldest = s->time < oldest->time ? s : oldest;
    }
    if (!found) {
        *(found = oldest) = (struct suspect){.key = name, .line = place.line};
        snprintf(found->name, sizeof found->name, "%s", name);
        snprintf(found->file, sizeof found->file, "%s", place.file);
    }
    found->device = device;
    found->values = range_hull(found->values, range_at(host, 1));
    found->time = ++now;
    pthread_mutex_unlock(&lock);
}

void poison_report_suspects(void)
{
    if (!now)
        return;
    char *list;
    FILE *stream = xopen_memstream(&list);
    const struct suspect *latest = suspects;
    pthread_mutex_lock(&lock);
    for (const struct suspect *s = suspects; s < suspects + SUSPECT_LIMIT && s->time; s++)
        latest = s->time > latest->time ? s : latest;
    for (const struct suspect *s = suspects; s < suspects + SUSPECT_LIMIT && s->time; s++)
        fprintf(stream, "\n  the data that '%s' points to is not present, for the region at %s:%ld",
                s->name, s->file, s->line);
    pthread_mutex_unlock(&lock);
    fclose(stream);
    fatal_as(acc_error_execution,
             "a kernel on device %s used an address outside its mapped data%s\n  " ADVICE,
             latest->device, list);
}
