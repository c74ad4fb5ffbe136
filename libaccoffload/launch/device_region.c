/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "launch/device_region.h"

#include "data/directive.h"
#include "launch/footprint.h"
#include "launch/kernels.h"
#include "pointers/deep_copy.h"

void device_region_run(struct device *device, const struct accrt_call *call,
                       const struct accrt_region *region, accrt_host_version *host,
                       struct shape asked)
{
    struct clause room[clauses_count(call->site) + 1];
    struct clause_list clauses = clauses_read(call, room);

    struct task task = directive_begin(device, call, call->async, acc_ev_none);
    OBSERVE(compute_begin, &task);
    if (region->extents)
        footprint_add_extents(device, call, region->extents, &clauses);
    struct deep_copy copy = {&task, call, region, .clauses = clauses};
    deep_copy_enter(&copy);
    if (region->footprint && !observers_need(OBSERVER_NEEDS_BAD_ACCESSES))
        footprint_check(device, call, region->footprint);
    OBSERVE(region_begin, device, call, region, host);
    deep_copy_before_launch(&copy);
    kernels_launch(&task, call, region, asked, copy.has_poison);
    deep_copy_after_launch(&copy);
    OBSERVE(region_end, call);
    deep_copy_leave(&copy);
    OBSERVE(compute_end, &task);
    task_end(&task);
}
