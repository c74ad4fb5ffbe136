/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* A reference model of the data environment that OpenACC and OpenMP share: the two reference counters, the attachment
   counters, and every word on both sides.  It has no queues and shares no code with the runtime.

   Memory is a row of cells of equally many words, and a section is a run of cells.  The last cells
   are holders: their first word is an index, and their second a pointer.  */

#ifndef ACCOFFLOAD_TEST_MODEL_H
#define ACCOFFLOAD_TEST_MODEL_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DATA_CELLS = 12, CELLS = 18, INDEX_WORD = 0, POINTER_WORD = 1, MOST_CLAUSES = 4 };

/* A word that the specification gives no value.  */
#define UNDEFINED LONG_MIN

/* The first four may create a mapping.  */
enum action { CREATE, COPYIN, COPYOUT, COPY, PRESENT, NO_CREATE, DELETE, ATTACH };
enum presence { IS_ABSENT, IS_PARTLY_PRESENT, IS_PRESENT };

struct span {
    int first, end;
};

struct model_clause {
    enum action action; /* ATTACH stands for detach too */
    struct span cells;
    bool is_zero;
    bool holds; /* it has added to a counter */
    bool is_always;
    bool is_final; /* OpenMP's "delete" */
};

struct model_mapping {
    struct span cells;
    int structured, dynamic;
    int regions;    /* the dynamic references that OpenMP's data regions hold */
    int serial;     /* that no other has had */
    char *address;  /* on the device, once the runtime has told it */
    bool is_users;  /* from acc_map_data */
    bool is_target; /* a kernel has reached it through an attached pointer */
};

struct model_attachment {
    int count;
    int target, serial; /* a cell, and the mapping that it was in */
};

struct model {
    long unit;           /* words in a cell */
    long *memory;        /* the program's, of which the model uses only the address */
    long *host, *device; /* the values of its words */
    struct model_mapping mappings[CELLS]; /* each at its first cell */
    struct model_mapping *mapping_of[CELLS];
    struct model_attachment attachments[CELLS];
    int serials;
    /* Bits for the cells that actions have used.  Those in ENDED were in a mapping that earlier
       directives made, and that they have named whenever they used it.  */
    uint32_t touched, ended;
};

static inline uint32_t span_bits(struct span cells)
{
    return (1U << cells.end) - (1U << cells.first);
}

static inline enum presence model_presence(const struct model *m, struct span cells)
{
    for (int cell = cells.first; cell < cells.end; cell++)
        if (m->mapping_of[cell] != m->mapping_of[cells.first])
            return IS_PARTLY_PRESENT;
    return m->mapping_of[cells.first] ? IS_PRESENT : IS_ABSENT;
}

static inline void model_fill_device(struct model *m, struct span cells, long value)
{
    for (long word = cells.first * m->unit; word < cells.end * m->unit; word++)
        m->device[word] = value;
    m->touched |= span_bits(cells);
}

/* Each side keeps its own value of an attached pointer.  */
static inline void model_transfer(struct model *m, struct span cells, bool to_device)
{
    long *to = to_device ? m->device : m->host, *from = to_device ? m->host : m->device;
    for (int cell = cells.first; cell < cells.end; cell++)
        for (long word = 0; word < m->unit; word++)
            if (word != POINTER_WORD || !m->attachments[cell].count)
                to[cell * m->unit + word] = from[cell * m->unit + word];
    m->touched |= span_bits(cells);
}

static inline struct model_mapping *model_create(struct model *m, struct span cells)
{
    struct model_mapping *mapping = &m->mappings[cells.first];
    *mapping = (struct model_mapping){.cells = cells, .serial = ++m->serials};
    for (int cell = cells.first; cell < cells.end; cell++)
        m->mapping_of[cell] = mapping;
    model_fill_device(m, cells, UNDEFINED);
    return mapping;
}

static inline void model_delete(struct model *m, const struct model_mapping *mapping)
{
    for (int cell = mapping->cells.first; cell < mapping->cells.end; cell++) {
        m->mapping_of[cell] = NULL;
        m->attachments[cell].count = 0;
    }
    m->touched |= span_bits(mapping->cells);
    if (mapping->address && !mapping->is_target)
        m->ended |= span_bits(mapping->cells);
}

/* Returns the cell that the host's pointer in HOLDER leads into, or -1.  */
static inline int model_target(const struct model *m, int holder)
{
    uintptr_t offset = (uintptr_t)m->host[holder * m->unit + POINTER_WORD] - (uintptr_t)m->memory;
    uintptr_t cell = offset / (sizeof(long) * (size_t)m->unit);
    return cell < DATA_CELLS ? (int)cell : -1;
}

/* The caller puts the device address into the pointer's word, which stays undefined till then.  */
static inline bool model_attach(struct model *m, int holder)
{
    int target = model_target(m, holder);
    if (!m->mapping_of[holder] || !m->mapping_of[target])
        return false;
    struct model_attachment *attachment = &m->attachments[holder];
    const struct model_mapping *mapping = m->mapping_of[target];
    if (attachment->count && attachment->target == target && attachment->serial == mapping->serial)
        attachment->count++;
    else
        *attachment = (struct model_attachment){1, target, mapping->serial};
    m->device[holder * m->unit + POINTER_WORD] = UNDEFINED;
    m->touched |= 1U << holder;
    return true;
}

static inline void model_detach(struct model *m, int holder, bool finalize)
{
    int *count = &m->attachments[holder].count;
    if (!*count)
        return;
    *count = finalize ? 0 : *count - 1;
    if (!*count)
        m->device[holder * m->unit + POINTER_WORD] = m->host[holder * m->unit + POINTER_WORD];
    m->touched |= 1U << holder;
}

static inline bool model_may_create(const struct model_clause *clause)
{
    return clause->action <= COPY;
}

/* The first half of a directive's entry actions.  Absent sections that overlap share a mapping.  */
static inline void model_create_absent(struct model *m, const struct model_clause *clauses,
                                       int count)
{
    uint32_t fresh = 0, joins_next = 0;
    for (const struct model_clause *c = clauses; c < clauses + count; c++) {
        if (model_may_create(c) && !m->mapping_of[c->cells.first]) {
            fresh |= span_bits(c->cells);
            joins_next |= span_bits(c->cells) & span_bits(c->cells) >> 1;
        }
    }
    for (int cell = 0, first = 0; cell < CELLS; cell++) {
        if (joins_next >> cell & 1)
            continue;
        if (fresh >> cell & 1)
            model_create(m, (struct span){first, cell + 1});
        first = cell + 1;
    }
    for (const struct model_clause *c = clauses; c < clauses + count; c++)
        if (c->is_zero && fresh & span_bits(c->cells))
            model_fill_device(m, c->cells, 0);
    for (const struct model_clause *c = clauses; c < clauses + count; c++)
        if ((c->action == COPYIN || c->action == COPY) &&
            (c->is_always || fresh & span_bits(c->cells)))
            model_transfer(m, c->cells, true);
}

/* What takes or drops references.  */
enum actor { ACC_REGION, ACC_DIRECTIVE, OMP_REGION, OMP_DIRECTIVE };

/* The second half.  */
static inline void model_take_references(struct model *m, struct model_clause *clauses, int count,
                                         enum actor actor)
{
    for (struct model_clause *c = clauses; c < clauses + count; c++) {
        struct model_mapping *mapping = m->mapping_of[c->cells.first];
        c->holds = c->action == ATTACH ? model_attach(m, c->cells.first) : mapping != NULL;
        if (!c->holds || c->action == ATTACH)
            continue;
        ++*(actor == ACC_REGION ? &mapping->structured : &mapping->dynamic);
        mapping->regions += actor == OMP_REGION;
    }
}

static inline bool model_is_unreferenced(const struct model_mapping *mapping)
{
    return mapping && !mapping->structured && !mapping->dynamic;
}

/* What acc_map_data made keeps one reference, and OpenACC leaves OpenMP's regions theirs.  */
static inline void model_drop_dynamic(struct model_mapping *mapping, enum actor actor,
                                      bool finalize)
{
    mapping->regions -= actor == OMP_REGION && mapping->regions;
    int least = mapping->is_users + (actor == ACC_DIRECTIVE ? mapping->regions : 0);
    if (mapping->dynamic > least)
        mapping->dynamic = finalize ? least : mapping->dynamic - 1;
    if (mapping->regions > mapping->dynamic - mapping->is_users)
        mapping->regions = mapping->dynamic - mapping->is_users;
}

/* The exit actions of a region, or of exit data.  */
static inline void model_exit(struct model *m, const struct model_clause *clauses, int count,
                              enum actor actor, bool finalize)
{
    for (const struct model_clause *c = clauses; c < clauses + count; c++) {
        struct model_mapping *mapping = m->mapping_of[c->cells.first];
        if (!mapping || ((actor == ACC_REGION || actor == OMP_REGION) && !c->holds))
            continue;
        if (c->action == ATTACH)
            model_detach(m, c->cells.first, finalize);
        else if (actor == ACC_REGION)
            mapping->structured--;
        else
            model_drop_dynamic(mapping, actor, finalize || c->is_final);
    }
    for (const struct model_clause *c = clauses; c < clauses + count; c++)
        if ((c->action == COPYOUT || c->action == COPY) && (actor != OMP_REGION || c->holds) &&
            m->mapping_of[c->cells.first] &&
            (c->is_always || model_is_unreferenced(m->mapping_of[c->cells.first])))
            model_transfer(m, c->cells, false);
    for (int cell = 0; cell < CELLS; cell++)
        if (model_is_unreferenced(m->mapping_of[cell]))
            model_delete(m, m->mapping_of[cell]);
}

#endif
