/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Running the script of a kernels region: its checks, its sequential loops and its launches.
   A device with its own memory is locked.  */

#ifndef ACCOFFLOAD_SCRIPT_H
#define ACCOFFLOAD_SCRIPT_H

#include "device/task.h"
#include "launch/streams.h"

struct script_inputs {
    const uint64_t *arguments;
    size_t argument_count;
    const struct range *reaches; /* of the pointers among them, by slot */
    /* Queues a part, after filling the slots before the arguments.  */
    void (*launch)(size_t part, uint64_t *slots, void *data);
    void *data;
};

/* Returns the reach of a POINTER of which nothing else is known.  */
static inline struct range script_any_reach(uint64_t pointer)
{
    return pointer ? (struct range){1, INTPTR_MAX} : (struct range){0};
}

/* Runs SCRIPT to its end.  It blocks only where a step needs a value from the device.  */
void script_run(struct task *task, const struct accrt_script *script,
                const struct script_inputs *inputs);

/* Returns what SCRIPT, which only reads SLOTS and computes, leaves on its stack.  */
uint64_t script_value(const struct accrt_script *script, const uint64_t *slots);

/* If a launch of REGION with those SLOTS *NEEDS_ROOM for arrays whose sizes its script tells, adds that to
   *ASKED instead.  */
void script_find_room(const struct accrt_region *region, const uint64_t *slots, struct shape *asked,
                      bool *needs_room);

/* Runs SCRIPT, which only computes with VARIABLES, and calls TOUCH for each ACCRT_TOUCH until that
   returns false.  */
void script_run_touches(const struct accrt_script *script, uint64_t *variables,
                        bool (*touch)(size_t argument, struct range bytes, void *data), void *data);

/* Runs the sweep SCRIPT on the host's memory, and returns the rows of the launch with those SLOTS, or 0
   if it cannot tell.  */
int64_t script_run_sweep(const struct accrt_script *script, const uint64_t *slots,
                         struct streams *streams);

#endif
