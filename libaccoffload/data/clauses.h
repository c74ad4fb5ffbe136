/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The actions of a directive's data clauses on a device with its own memory.
   A directive acts as a whole, so the order of its clauses does not matter and
   data that it names twice gets the union of the transfers.  */

#ifndef ACCOFFLOAD_CLAUSES_H
#define ACCOFFLOAD_CLAUSES_H

#include "data/section.h"
#include "device/task.h"

/* One entry of a directive, and the references that it holds.  */
struct clause {
    struct section section;
    struct mapping *mapping;
    bool attached;
    bool is_new;      /* this directive made MAPPING */
    void *dimensions; /* on the heap, for a section that is no entry of the call; or null */
};

/* Returns the number of entries of SITE that are not arguments.  */
size_t clauses_count(const struct accrt_site *site);

/* Stops the program if a section of CALL is malformed.  */
void clauses_check(const struct accrt_call *call);

struct clause_list {
    struct clause *at;
    size_t count;
    size_t capacity; /* zero unless AT is on the heap */
};

/* Likewise, and returns the clauses in address order.  ROOM holds one for each
   entry, which is enough unless there are rows.  */
struct clause_list clauses_read(const struct accrt_call *call, struct clause *room);

/* Likewise, but in the order written and without the pointers to rows.  */
struct clause_list clauses_read_data(const struct accrt_call *call, struct clause *room);
/* Likewise, but with the pointers that have ACCRT_MAP_ROW_POINTERS.  */
struct clause_list clauses_read_for_update(const struct accrt_call *call, struct clause *room);

/* Appends CLAUSE to LIST, which moves to the heap.  */
void clauses_add(struct clause_list *list, struct clause clause);

/* Puts LIST in address order.  */
void clauses_sort(struct clause_list list);

/* Frees what any of those has allocated.  */
void clauses_free(struct clause_list list);

/* Whether CALL may have any copy to deal with on DEVICE, which shares the host's memory.  */
bool clauses_meet_captures(const struct device *device, const struct accrt_call *call);

/* Takes the data that TASK's device shares with the host out of LIST, and treats those clauses as hints.
   IS_ENTRY tells which half of a clause such as copy is meant.  Returns whether any of an async task is on the stack.  */
bool clauses_drop_shared(struct task *task, struct clause_list *list, bool is_entry);

/* Performs the entry actions of a region, or of an enter data directive.  */
void clauses_enter(struct task *task, struct clause *clauses, size_t count, enum counter counter);

/* Performs the exit actions of a region, on the CLAUSES that it entered.  */
void clauses_leave(struct task *task, struct clause *clauses, size_t count);

/* Performs an exit data directive whose site has FLAGS.  Absent data is skipped.  */
void clauses_exit(struct task *task, struct clause *clauses, size_t count, intptr_t flags);

/* OpenMP has one count, so its exit data may end what its data region began.  These are for such a
   region.  */
void clauses_enter_openmp(struct task *task, struct clause *clauses, size_t count);
void clauses_leave_openmp(struct task *task, struct clause *clauses, size_t count);

/* Performs the update directive CALL, whose clauses do act in order.  */
void clauses_update(struct task *task, const struct accrt_call *call);

/* Remembers the pointers that the entered CLAUSES were written against, for
   later regions that use them without a clause.  */
void clauses_note_bases(struct task *task, const struct clause *clauses, size_t count);

#endif
