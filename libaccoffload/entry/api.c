/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "entry/api.h"

#include "data/declared.h"
#include "device/managed.h"
#include "tools/profile/callbacks.h"

struct device *api_current_device(const char *routine)
{
    place_set_routine(routine);
    /* A callback may come while declared variables are being mapped.  */
    return callbacks_are_running() ? selection_current() : declared_map(selection_current());
}

struct device *api_device(const char *routine, acc_device_t type, int number)
{
    place_set_routine(routine);
    if (number < 0)
        fatal_as(acc_error_device_unavailable, "%d is not a valid device number", number);
    return selection_require(type, number);
}

struct section api_section(void *host, size_t bytes)
{
    struct section section = {
        .name = API_DATA_NAME, .host = range_at((uintptr_t)host, bytes), .base = (uintptr_t)host};
    section_check(&section, false);
    return section;
}

void api_check_device_range(struct device *device, void *address, size_t bytes)
{
    struct range range = api_section(address, bytes).host;
    if (bytes == 0)
        return;
    const struct block *block = ranges_holding(&device->memory.user_blocks, range.start);
    if (!block)
        block = ranges_holding(&device->memory.reservations, range.start);
    /* Memory that the runtime did not allocate is for the back end to judge.  */
    if (block ? !range_contains(block->range, range)
              : !managed_holds(device, range.start) &&
                    !device->backend->is_device_address(device->context, range.start))
        fatal_as(acc_error_invalid_argument,
                 "the %zu bytes at %p are not within one allocation on device %s; pass an address "
                 "from acc_malloc or acc_deviceptr, and check the size",
                 bytes, address, device->label);
}
