/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "device/openmp.h"

#include <stdlib.h>
#include <strings.h>

#include "backend/library.h"
#include "base/settings.h"
#include "device/selection.h"

/* libgomp passes the default device on to threads and tasks.  One that has been set here is kept with
   this added, to tell it from libgomp's own first value.  */
enum { WAS_SET = 1 << 20, INITIAL_DEVICE = -1 };

static struct {
    void (*parallel)(void (*work)(void *), void *data, unsigned threads, unsigned flags);
    void (*taskwait)(void);
    int (*in_parallel)(void);
    int (*default_device)(void);
    void (*set_default_device)(int number);
} omp;

static bool is_disabled, is_mandatory, has_default;

static void start(void)
{
    static const struct symbol symbols[] = {
        {"GOMP_parallel", &omp.parallel, false},
        {"GOMP_taskwait", &omp.taskwait, false},
        {"omp_in_parallel", &omp.in_parallel, false},
        {"omp_get_default_device", &omp.default_device, false},
        {"omp_set_default_device", &omp.set_default_device, false},
        {0}};
    const char *why;
    /* That loads libgomp with the care that it needs.  */
    selection_count(acc_device_multicore);
    if (!library_open("libgomp.so.1", symbols, &why))
        fatal("OpenMP needs libgomp: %s", why);
    char *policy = settings_read_word("OMP_TARGET_OFFLOAD");
    is_disabled = policy && strcasecmp(policy, "disabled") == 0;
    is_mandatory = policy && strcasecmp(policy, "mandatory") == 0;
    if (policy && !is_disabled && !is_mandatory && strcasecmp(policy, "default") != 0)
        fatal("OMP_TARGET_OFFLOAD is '%s', but must be default, mandatory or disabled", policy);
    free(policy);
    has_default = settings_read_number("OMP_DEFAULT_DEVICE", -1, WAS_SET / 2) >= 0;
}

static void start_once(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
}

int openmp_device_count(void)
{
    start_once();
    return is_disabled || selection_current()->backend->type == acc_device_host
               ? 0
               : selection_count(acc_device_current);
}

struct device *openmp_device(int number)
{
    int count = openmp_device_count();
    if (is_mandatory && !count)
        fatal_as(acc_error_device_unavailable,
                 "OMP_TARGET_OFFLOAD is mandatory, but the device is the host");
    if (!count || number == count || number == INITIAL_DEVICE)
        return NULL;
    if (number < 0 || number > count)
        fatal_as(acc_error_device_unavailable,
                 "there is no device %d: the numbers go from 0 to %d, and %d is the host; check "
                 "OMP_DEFAULT_DEVICE and the program's device numbers",
                 number, count - 1, count);
    return selection_require(acc_device_current, number);
}

int openmp_default_number(void)
{
    int count = openmp_device_count(), number = omp.default_device();
    if (number >= WAS_SET / 2)
        return number - WAS_SET;
    return number > 0 || has_default ? number : count ? selection_current()->number : 0;
}

void openmp_set_default_number(int number)
{
    if (number >= 0 && number < openmp_device_count())
        selection_set(selection_require(acc_device_current, number));
    start_once();
    omp.set_default_device(WAS_SET + number);
}

void openmp_wait_for_tasks(void)
{
    start_once();
    omp.taskwait();
}

void openmp_run_alone(void (*function)(void *data), void *data)
{
    start_once();
    if (omp.in_parallel())
        omp.parallel(function, data, 1, 0);
    else
        function(data);
}
