/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "device/selection.h"

#include <stdatomic.h>
#include <string.h>

#include "backend/cuda/table.h"
#include "backend/host/table.h"
#include "backend/opencl/table.h"
#include "base/report.h"
#include "base/settings.h"
#include "device/managed.h"

/* The devices of one back end.  */
struct family {
    const struct backend *backend;
    int count;
    atomic_bool discovered;
    /* Once it is assessed: the first that can run the program, or COUNT, and how many from there the
       ranks of a machine are spread over.  */
    atomic_bool assessed;
    int first, peers;
    const char **obstacles; /* of those before it */
    struct device **devices;
    const char *why_none;
};

/* In order of preference.  The accelerators end with one that any machine can have, and then comes
   the host.  */
static struct family families[] = {
    {.backend = &cuda_backend},
    {.backend = &opencl_backend},
    {.backend = &multicore_backend},
    {.backend = &host_backend},
};

enum { FAMILY_COUNT = sizeof families / sizeof *families, HOST = FAMILY_COUNT - 1 };

static _Thread_local struct {
    struct device *device;
    struct {
        bool chosen;
        int number;
    } choices[FAMILY_COUNT];
} thread;

/* Ranks wait for each other, so one on the CPU or on its built-in graphics would hold up those on
   the cards.  A card that two drivers offer would also get twice its share.  */
static int count_peers(const struct family *family)
{
    int peers = 0;
    for (; family->first + peers < family->count; peers++) {
        const struct device_info *first = &family->devices[family->first]->info;
        const struct device_info *info = &family->devices[family->first + peers]->info;
        if (!info->lanes_per_unit != !first->lanes_per_unit ||
            strcmp(info->vendor, first->vendor) != 0 || strcmp(info->driver, first->driver) != 0)
            break;
    }
    return peers;
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* FAMILY has been discovered.  */
static const struct family *assess(struct family *family)
{
    if (family->assessed)
        return family;
    pthread_mutex_lock(&lock);
    if (!family->assessed) {
        family->obstacles = xcalloc((size_t)family->count, sizeof(char *));
        while (family->first < family->count &&
               (family->obstacles[family->first] = device_obstacle(family->devices[family->first])))
            family->first++;
        family->peers = count_peers(family);
        family->assessed = true;
    }
    pthread_mutex_unlock(&lock);
    return family;
}

static struct family *discover(struct family *family)
{
    if (family->discovered)
        return family;
    pthread_mutex_lock(&lock);
    if (!family->discovered) {
        family->count = family->backend->discover(&family->why_none);
        family->devices = xcalloc((size_t)family->count, sizeof(struct device *));
        for (int i = 0; i < family->count; i++)
            family->devices[i] = device_create(family->backend, i);
        family->discovered = true;
    }
    pthread_mutex_unlock(&lock);
    return family;
}

static struct family *family_of_type(acc_device_t type)
{
    for (int i = 0; i < FAMILY_COUNT; i++)
        if (families[i].backend->type == type)
            return discover(&families[i]);
    return NULL;
}

/* A CPU behind a driver has the same cores as the multicore device, and copies data too.  */
static bool is_preferred(const struct family *family)
{
    if (family->first == family->count)
        return false;
    return family->backend->runs_on_host || family->devices[family->first]->info.lanes_per_unit ||
           observers_need(OBSERVER_NEEDS_OWN_MEMORY);
}

static struct family *first_accelerator(void)
{
    for (int i = 0; i < HOST; i++)
        if (is_preferred(assess(discover(&families[i]))))
            return &families[i];
    return NULL;
}

/* Returns the type that TYPE stands for.  It is acc_device_not_host when any
   accelerator will do.  */
static acc_device_t resolve(acc_device_t type)
{
    acc_device_t initial = settings()->device_type;
    if (initial == acc_device_default)
        initial = acc_device_not_host;
    acc_device_t current = thread.device ? thread.device->backend->type : initial;

    if (type == acc_device_default)
        return initial;
    if (type == acc_device_current || (type == acc_device_not_host && current != acc_device_host))
        return current;
    return type;
}

static struct family *find_family(acc_device_t type)
{
    type = resolve(type);
    return type == acc_device_not_host ? first_accelerator() : family_of_type(type);
}

static int selected_number(struct family *family)
{
    ptrdiff_t index = family - families;
    if (thread.choices[index].chosen)
        return thread.choices[index].number;
    if (settings()->device_number < 0)
        return assess(family)->peers ? family->first + settings()->ranks.own % family->peers : 0;
    /* A program that steps aside to the host does not mean the GPU's number.  */
    if (index == HOST && settings()->device_type != acc_device_host)
        return 0;
    return settings()->device_number;
}

int selection_count(acc_device_t type)
{
    const struct family *family = find_family(type);
    return family ? family->count : 0;
}

struct device *selection_find(acc_device_t type, int number)
{
    struct family *family = find_family(type);
    if (!family)
        return NULL;
    if (number == DEVICE_SELECTED)
        number = selected_number(family);
    return number >= 0 && number < family->count ? family->devices[number] : NULL;
}

static _Noreturn void report_absent(acc_device_t type, int number)
{
    struct family *family = find_family(type);
    type = resolve(type);
    if (!family && type == acc_device_not_host)
        fatal_as(acc_error_device_type_unavailable,
                 "no GPU is available, nor the multicore device: %s; install libgomp, or set "
                 "ACC_DEVICE_TYPE=host to run regions on one thread",
                 families[HOST - 1].why_none);
    if (!family || family->count == 0)
        fatal_as(
            acc_error_device_type_unavailable,
            "no device of type %s is available: %s; choose another type with ACC_DEVICE_TYPE or "
            "acc_set_device_type",
            device_type_name(type), family ? family->why_none : "this runtime has no such devices");
    fatal_as(acc_error_device_unavailable,
             "device %s:%d is not available: the numbers of that type go from 0 to %d; check "
             "ACC_DEVICE_NUM and the program's device numbers",
             device_type_name(family->backend->type),
             number == DEVICE_SELECTED ? selected_number(family) : number, family->count - 1);
}

struct device *selection_require(acc_device_t type, int number)
{
    struct device *device = selection_find(type, number);
    if (!device)
        report_absent(type, number);
    return device;
}

/* Tells of the first GPU that the program would have had in place of CHOSEN, if it could run there.  */
static void note_passed_over(const struct device *chosen)
{
    static atomic_flag has_looked = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&has_looked) || settings()->ranks.own > 0)
        return;
    bool is_any_type = resolve(acc_device_default) == acc_device_not_host;
    for (const struct family *family = families; family < families + HOST; family++) {
        bool is_own = family->backend == chosen->backend;
        if ((is_own ? chosen->number > 0 && settings()->device_number < 0 : is_any_type) &&
            family->assessed && family->first > 0 && family->devices[0]->info.lanes_per_unit) {
            warn("note: using device %s, because %s (%s) cannot run this program: %s",
                 chosen->label, family->devices[0]->label, family->devices[0]->info.name,
                 family->obstacles[0]);
            return;
        }
        if (is_own)
            return;
    }
}

struct device *selection_current(void)
{
    if (!thread.device) {
        thread.device = selection_require(acc_device_default, DEVICE_SELECTED);
        note_passed_over(thread.device);
        OBSERVE(device_selected, thread.device);
    }
    return thread.device;
}

struct device *selection_current_if_known(void)
{
    if (thread.device)
        return thread.device;
    for (int i = 0; i < HOST; i++)
        if (families[i].discovered && families[i].count > 0)
            return selection_find(acc_device_default, DEVICE_SELECTED);
    return NULL;
}

static void choose(const struct family *family, int number)
{
    thread.choices[family - families].chosen = number >= 0;
    thread.choices[family - families].number = number;
}

void selection_set(struct device *device)
{
    choose(family_of_type(device->backend->type), device->number);
    thread.device = device;
    managed_choose(device);
    OBSERVE(device_selected, device);
}

struct device *selection_swap(struct device *device)
{
    struct device *old = thread.device;
    thread.device = device;
    return old;
}

void selection_set_number(acc_device_t type, int number)
{
    if (type == acc_device_none) {
        for (int i = 0; i < HOST; i++)
            choose(&families[i], number);
        type = acc_device_current;
    } else if (find_family(type)) {
        choose(find_family(type), number);
    }
    thread.device = selection_require(type, DEVICE_SELECTED);
    managed_choose(thread.device);
    OBSERVE(device_selected, thread.device);
}
