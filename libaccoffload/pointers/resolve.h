/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* What one pointer in mapped data becomes on the device.  For a region that uses s.p:

     *s.p on the host                    s.p on the device
     present                             the address of that copy
     absent, and its extent is known     likewise, once the region has copied it in
     absent otherwise                    poison
     device memory                       unchanged

   The data that it leads to joins the walk's list.  */

#ifndef ACCOFFLOAD_RESOLVE_H
#define ACCOFFLOAD_RESOLVE_H

#include "pointers/visits.h"

/* Notes that the region does USE through the pointer NAME, whose value BASE leads to MAPPING.  */
void resolve_note_reach(struct walk *walk, struct mapping *mapping, const struct accrt_use *use,
                        uintptr_t base, const char *name);

/* Resolve LINK at AT in the data FROM: a pointer, or the way to a virtual base class.  */
void resolve_pointer(struct walk *walk, const struct visit *from, const struct accrt_link *link,
                     uintptr_t at);
void resolve_virtual_base(struct walk *walk, const struct visit *from,
                          const struct accrt_link *link, uintptr_t at);

/* Resolves one of WALK's bounds, after all the pointers that are followed.  */
void resolve_bound(struct walk *walk, struct linked_pointer pointer);

/* Stops the program if VALUE, which the region makes a pointer of, is a host address.  */
void resolve_check_integer(struct walk *walk, const char *name, uintptr_t value, bool is_argument);
/* Follows all of those, and stops it if what the region computes from them may be one.  */
void resolve_check_sums(const struct walk *walk);

/* Waits for the values that WALK has asked the device for.  The walk must then be made again.  */
void resolve_finish_fetches(struct walk *walk);

#endif
