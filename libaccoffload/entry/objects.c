/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The coming and going of the program's objects: their version, their kernels, their declared variables, and what
   dlclose and the end of main end.  */

#include "backend/cuda/compiler.h"
#include "base/units.h"
#include "data/declared.h"
#include "device/static_copies.h"
#include "tools/compare/named_data.h"

void accrt_load(const char *file, intptr_t version)
{
    require_abi_version(file, version);
}

void accrt_register(const struct accrt_unit *unit)
{
    units_add(unit);
}

void *accrt_compile_cubin(const char *source, intptr_t flags, intptr_t architecture, size_t *size,
                          const char **why)
{
    struct kernel_text text = {.source = source, .is_unfused = flags & ACCRT_UNIT_NO_CONTRACT};
    struct binary image = cuda_compile_cubin(&text, (int)architecture, why);
    *size = image.size;
    return image.data;
}

void accrt_declare(const struct accrt_global *global, intptr_t has_value)
{
    declared_add(global, has_value);
}

void accrt_declare_array(const struct accrt_global *global, intptr_t rank, intptr_t element_size)
{
    declared_add_array(global, rank, element_size, false);
}

void accrt_declare_pointer(const struct accrt_global *global, intptr_t rank, intptr_t element_size)
{
    declared_add_array(global, rank, element_size, true);
}

/* The loader is locked now, and PoCL's threads need it to run a new kernel.  So nothing here may
   wait for a device, and each gives up the library's data and kernels when it is next used.  */
void accrt_unload(const char *file)
{
    struct loaded library;
    if (devices_have_seen_exit() || !loader_find((uintptr_t)file, &library))
        return;
    place_set_routine("dlclose");
    for (struct device *device = devices_first(); device; device = device->next) {
        if (device_is_usable(device) && pthread_mutex_trylock(&device->lock) == 0) {
            static_copies_require_done(device, &library);
            pthread_mutex_unlock(&device->lock);
        }
    }
    units_remove(library.range);
    declared_unload(library.range);
    named_unload(library.range);
}

void accrt_finish(void)
{
    devices_finish(false);
}
