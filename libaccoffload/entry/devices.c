/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The routines that count, select, describe, start and stop devices.  */

#include "base/settings.h"
#include "device/managed.h"
#include "entry/api.h"
#include "entry/stand_in.h"

int acc_get_num_devices(acc_device_t type)
{
    place_set_routine(__func__);
    return stand_in_find(&type, NULL) ? 1 : selection_count(type);
}

void acc_set_device_type(acc_device_t type)
{
    place_set_routine(__func__);
    stand_in_select(&type, NULL);
    selection_set(selection_require(type, DEVICE_SELECTED));
    /* A number may follow, so this opens nothing: each rank would take memory on the first GPU.  */
    device_bind_libraries(selection_current());
}

acc_device_t acc_get_device_type(void)
{
    place_set_routine(__func__);
    if (settings()->device_type == acc_device_default && selection_count(acc_device_current) == 0)
        return acc_device_none;
    return selection_current()->backend->type;
}

void acc_set_device_num(int number, acc_device_t type)
{
    place_set_routine(__func__);
    stand_in_select(&type, &number);
    selection_set_number(type, number);
    /* The program may make a library's handle next, which belongs to the device that is bound.  */
    struct device *device = selection_current();
    if (device->backend->binds_libraries) {
        device_lock(device);
        device_unlock(device);
    }
}

int acc_get_device_num(acc_device_t type)
{
    place_set_routine(__func__);
    if (stand_in_find(&type, NULL))
        return 0;
    return selection_count(type) > 0 ? selection_require(type, DEVICE_SELECTED)->number : -1;
}

static struct device *described_device(int number, acc_device_t type)
{
    if (type == acc_device_current)
        return selection_find(type, DEVICE_SELECTED);
    if (number < 0)
        return NULL;
    stand_in_find(&type, &number);
    return selection_find(type, number);
}

static size_t free_memory(struct device *device)
{
    device_lock(device);
    size_t bytes = memory_available(device);
    device_unlock(device);
    return bytes;
}

size_t acc_get_property(int number, acc_device_t type, acc_device_property_t property)
{
    place_set_routine(__func__);
    struct device *device = described_device(number, type);
    if (!device)
        return 0;
    switch (property) {
    case acc_property_memory: return device->info.memory;
    case acc_property_free_memory: return free_memory(device);
    case acc_property_shared_memory_support:
        return device->info.shares_memory || managed_is_unified(device);
    default: return 0;
    }
}

const char *acc_get_property_string(int number, acc_device_t type, acc_device_property_t property)
{
    place_set_routine(__func__);
    const struct device *device = described_device(number, type);
    if (!device)
        return NULL;
    switch (property) {
    case acc_property_name: return device->info.name;
    case acc_property_vendor: return device->info.vendor;
    case acc_property_driver: return device->info.driver;
    default: return NULL;
    }
}

static void start(struct device *device)
{
    selection_set(device);
    device_start(device);
}

void acc_init(acc_device_t type)
{
    place_set_routine(__func__);
    stand_in_select(&type, NULL);
    start(selection_require(type, DEVICE_SELECTED));
}

void acc_init_device(int number, acc_device_t type)
{
    place_set_routine(__func__);
    stand_in_select(&type, &number);
    start(api_device(__func__, type, number));
}

/* The current device goes last, so that libraries that outlast it stay bound to it.  */
void acc_shutdown(acc_device_t type)
{
    place_set_routine(__func__);
    if (!stand_in_release(&type, NULL))
        return;
    const struct backend *backend = api_device(__func__, type, 0)->backend;
    struct device *current = selection_current_if_known();
    for (int number = 0; number < selection_count(type); number++) {
        struct device *device = selection_require(type, number);
        if (device != current)
            device_shutdown(device);
    }
    if (current && current->backend->type == backend->type)
        device_shutdown(current);
}

void acc_shutdown_device(int number, acc_device_t type)
{
    place_set_routine(__func__);
    if (stand_in_release(&type, &number))
        device_shutdown(api_device(__func__, type, number));
}

/* Only host code gets here.  As in GCC, the host also counts as no device.  */
int acc_on_device(acc_device_t type)
{
    return type == acc_device_host || type == acc_device_none;
}

EXPORT_PLAIN_AND_FORTRAN(acc_get_num_devices);
EXPORT_PLAIN_AND_FORTRAN(acc_set_device_type);
EXPORT_PLAIN_AND_FORTRAN(acc_get_device_type);
EXPORT_PLAIN_AND_FORTRAN(acc_set_device_num);
EXPORT_PLAIN_AND_FORTRAN(acc_get_device_num);
EXPORT_PLAIN_AND_FORTRAN(acc_get_property);
EXPORT_PLAIN(acc_get_property_string);
EXPORT_PLAIN_AND_FORTRAN(acc_init);
EXPORT_PLAIN_AND_FORTRAN(acc_init_device);
EXPORT_PLAIN_AND_FORTRAN(acc_shutdown);
EXPORT_PLAIN_AND_FORTRAN(acc_shutdown_device);
EXPORT_PLAIN_AND_FORTRAN(acc_on_device);
