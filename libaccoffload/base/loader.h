/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What the dynamic loader has mapped, and whether this thread keeps others out of it.  dlopen and
   dlclose hold its lock while they run constructors and destructors.  Nothing here takes that.  */

#ifndef ACCOFFLOAD_LOADER_H
#define ACCOFFLOAD_LOADER_H

#include "base/ranges.h"

/* The program or a shared library.  */
struct loaded {
    struct range range;
    const char *name;
};

/* Returns whether one of them holds ADDRESS, and then sets *FOUND.  */
bool loader_find(uintptr_t address, struct loaded *found);

/* Whether ADDRESS lies in a read-only part of one, as a literal does.  */
bool loader_is_read_only(uintptr_t address);

/* Whether ADDRESS lies in the code of one.  */
bool loader_is_code(uintptr_t address);

/* Whether the loader is among this thread's callers.  At start-up and at exit, it is not locked.  */
bool loader_is_calling(void);

/* Notes that this thread has found work unfinished on a device whose threads need the loader.  Stops
   the program if it goes on asking while it keeps a thread out and no other runs.  */
void loader_note_poll(void);

/* Notes that it has found some finished.  */
void loader_note_progress(void);

#endif
