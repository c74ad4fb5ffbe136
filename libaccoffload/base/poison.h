/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* What a kernel gets for a pointer whose target is absent.  The region may never follow it, so that
   is no error yet.  But a host address would work on a CPU, on the wrong copy.  So the device gets an
   address that no process has, and the fault that it causes is reported with the pointer's name.  */

#ifndef ACCOFFLOAD_POISON_H
#define ACCOFFLOAD_POISON_H

#include <stdbool.h>
#include <stdint.h>

/* The last line of each message about such a pointer.  */
#define MANAGED_ADVICE                                                                             \
    "Heap data needs no clause if the code that allocates it is built with -gpu=managed."

/* The upper half of the address space is the operating system's.  Distances stay as they are.  */
#define POISON_BITS (~(uintptr_t)0 << 47)

static inline uintptr_t poison(uintptr_t host)
{
    return host | POISON_BITS;
}

static inline bool is_poison(uintptr_t address)
{
    return (address & POISON_BITS) == POISON_BITS;
}

static inline uintptr_t unpoison(uintptr_t address)
{
    return address & ~POISON_BITS;
}

/* Remembers that the region at the current place gets poison for NAME, which points to HOST.  */
void poison_note(const char *name, uintptr_t host, const char *device);

/* For a launch on threads of this process.  Once there is poison, it has their faults caught.  */
void poison_catch_faults(void);

/* Stops the program because the current region is sure to follow NAME.  */
_Noreturn void poison_report(const char *name, uintptr_t host, const char *device);

/* For a fault at an unknown address: stops the program with the latest names, if there are any.  */
void poison_report_suspects(void);

#endif
