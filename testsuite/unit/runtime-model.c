/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* Seeded random sequences of directives and routines give the counters and the data of
   runtime-model.h.  The model acts at once, so a sequence waits where two steps would race, and
   nowhere else.  Without arguments, this is the quick batch.

   Usage: runtime-model [double|pocl|oclgrind FIRST-SEED COUNT THREADS]  */

#include "runtime-model.h"

#include <pthread.h>
#include <stdarg.h>
#include <sys/param.h>

#include "device/selection.h"
#include "runtime-double.h"

enum {
    QUEUES = 3,
    SYNC = QUEUES,
    STEPS = 40,
    MOST_REGIONS = 4,
    MOST_THREADS = 8,
    MOST_UNIT = 5000
};

/* For each queue, how many of the sequence's operations on it are known to come earlier.  */
struct clock {
    int of[QUEUES];
};

struct operation {
    int queue, number; /* 0 for none */
};

/* A directive, with what the model and the runtime know of it.  */
struct step {
    struct model_clause clauses[MOST_CLAUSES];
    int count, queue;
    bool is_openmp;
    intptr_t waits[QUEUES];
    struct directive directive;
};

struct run {
    uint64_t seed, random;
    struct model model;
    struct clock clocks[QUEUES + 1]; /* the last is the host's */
    struct operation last[CELLS];
    uint32_t unchecked; /* cells whose words on the host have not been compared since their use */
    struct step regions[MOST_REGIONS];
    int depth;
    char log[1 << 14];
    size_t logged;
};

/* Every thread maps this, and none writes it.  */
static long common[MOST_UNIT];

static const struct {
    const char *name;
    enum accrt_map_kind kind;
} actions[] = {[CREATE] = {"create", ACCRT_MAP_ALLOC},
               [COPYIN] = {"copyin", ACCRT_MAP_TO},
               [COPYOUT] = {"copyout", ACCRT_MAP_FROM},
               [COPY] = {"copy", ACCRT_MAP_TOFROM},
               [PRESENT] = {"present", ACCRT_MAP_FORCE_PRESENT},
               [NO_CREATE] = {"no_create", ACCRT_MAP_IF_PRESENT},
               [DELETE] = {"delete", ACCRT_MAP_RELEASE},
               [ATTACH] = {"pointer", ACCRT_MAP_ATTACH}};

static int below(struct run *r, int limit)
{
    r->random = r->random * 6364136223846793005U + 1442695040888963407U;
    return (int)((r->random >> 33) % (unsigned)limit);
}

__attribute__((format(printf, 2, 3))) static void note(struct run *r, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    r->logged +=
        (size_t)vsnprintf(r->log + r->logged, sizeof r->log - r->logged, format, arguments);
    r->logged = MIN(r->logged, sizeof r->log - 1);
    va_end(arguments);
}

static void require(const struct run *r, const char *what, int cell, long actual, long expected)
{
    if (actual == expected || expected == UNDEFINED)
        return;
    fprintf(stderr, "seed %lu: %s of cell %d is %ld, expected %ld, after%s\n", r->seed, what, cell,
            actual, expected, r->log);
    _exit(2);
}

static long *words_at(const struct run *r, int cell)
{
    return r->model.memory + cell * r->model.unit;
}

static size_t bytes_of(const struct run *r, struct span cells)
{
    return (size_t)((cells.end - cells.first) * r->model.unit) * sizeof(long);
}

static int async_of(int queue)
{
    return queue == SYNC ? acc_async_sync : queue;
}

/* Waiting.  */

static void learn(struct run *r, int queue, int other)
{
    for (int i = 0; i < QUEUES; i++)
        r->clocks[queue].of[i] = MAX(r->clocks[queue].of[i], r->clocks[other].of[i]);
}

static bool comes_after(const struct run *r, int queue, int cell)
{
    struct operation last = r->last[cell];
    return MAX(r->clocks[queue].of[last.queue], r->clocks[SYNC].of[last.queue]) >= last.number;
}

/* Makes QUEUE follow OTHER in one of the ways that there are.  STEP may be null.  */
static void follow(struct run *r, int queue, int other, struct step *step)
{
    int way = below(r, 8);
    if (way == 0) {
        note(r, "\n  wait async(%d)", async_of(queue));
        acc_wait_all_async(async_of(queue));
        for (int i = 0; i < QUEUES; i++)
            learn(r, queue, i);
    } else if (way == 1) {
        note(r, "\n  poll %d", other);
        while (!acc_async_test(other))
            sched_yield();
        learn(r, SYNC, other);
    } else if (way < 5 || !step) {
        note(r, "\n  wait(%d) async(%d)", other, async_of(queue));
        acc_wait_async(other, async_of(queue));
    } else {
        note(r, "\n  the next has wait(%d)", other);
        step->waits[step->directive.call.wait_count++] = other;
    }
    learn(r, queue, other);
}

/* Lets QUEUE use the cells in BITS.  */
static void order(struct run *r, int queue, uint32_t bits, struct step *step)
{
    for (int cell = 0; cell < CELLS; cell++)
        if (bits >> cell & 1 && !comes_after(r, queue, cell))
            follow(r, queue, r->last[cell].queue, step);
}

/* Orders what the model has just done, as an operation on QUEUE.  The runtime promises to wait
   before it ends a mapping synchronously, so half of the time that is left to it.  */
static void schedule(struct run *r, int queue, struct step *step)
{
    struct model *m = &r->model;
    order(r, queue, m->touched & ~(queue == SYNC && below(r, 2) ? m->ended : 0), step);
    struct operation operation = {0};
    if (queue != SYNC)
        operation = (struct operation){queue, ++r->clocks[queue].of[queue]};
    for (int cell = 0; cell < CELLS; cell++)
        if (m->touched >> cell & 1)
            r->last[cell] = operation;
    r->unchecked |= m->touched;
    m->touched = m->ended = 0;
}

/* Comparing.  */

static void compare_words(const struct run *r, const char *what, int cell, const long *actual,
                          const long *model)
{
    const long *expected = model + cell * r->model.unit;
    for (long word = 0; word < r->model.unit; word++)
        if (actual[word] != expected[word])
            require(r, what, cell, actual[word], expected[word]);
}

static void compare_addresses(struct run *r, int cell)
{
    struct model_mapping *mapping = r->model.mapping_of[cell];
    char *address = acc_deviceptr(words_at(r, cell));
    require(r, "the presence", cell, address != NULL, mapping != NULL);
    if (!mapping)
        return;
    if (!mapping->address)
        mapping->address = acc_deviceptr(words_at(r, mapping->cells.first));
    require(r, "the offset on the device", cell, address - mapping->address,
            (long)bytes_of(r, (struct span){mapping->cells.first, cell}));
    require(r, "acc_hostptr", cell, (long)acc_hostptr(address), (long)words_at(r, cell));
}

static void compare_counters(const struct run *r)
{
    struct device *device = selection_current();
    device_lock(device);
    for (int cell = 0; cell < CELLS; cell++) {
        const struct model_mapping *expected = r->model.mapping_of[cell];
        uintptr_t host = (uintptr_t)words_at(r, cell);
        const struct mapping *mapping = present_find(&device->present, range_at(host, 1));
        require(r, "the presence", cell, mapping != NULL, expected != NULL);
        if (!mapping || !expected)
            continue;
        require(r, "the size of the mapping", cell, (long)range_size(mapping->host),
                (long)bytes_of(r, expected->cells));
        require(r, "the structured counter", cell, (long)mapping->references[COUNTER_STRUCTURED],
                expected->structured);
        require(r, "the dynamic counter", cell, (long)mapping->references[COUNTER_DYNAMIC],
                expected->dynamic);
        const struct attachment *attachment =
            ranges_holding(&device->present.attachments, host + POINTER_WORD * sizeof(long));
        require(r, "the attachment counter", cell, attachment ? (long)attachment->count : 0,
                r->model.attachments[cell].count);
    }
    device_unlock(device);
}

/* Returns the mapping that HOLDER is attached to, unless that has ended.  */
static struct model_mapping *attached_mapping(const struct model *m, int holder)
{
    const struct model_attachment *attachment = &m->attachments[holder];
    struct model_mapping *mapping = attachment->count ? m->mapping_of[attachment->target] : NULL;
    return mapping && mapping->serial == attachment->serial ? mapping : NULL;
}

static void compare(struct run *r)
{
    struct model *m = &r->model;
    compare_counters(r);
    compare_addresses(r, below(r, CELLS));
    for (int cell = 0; cell < CELLS; cell++) {
        if (m->mapping_of[cell] && !m->mapping_of[cell]->address)
            compare_addresses(r, cell);
        const struct model_mapping *target = attached_mapping(m, cell);
        if (target)
            m->device[cell * m->unit + POINTER_WORD] =
                (long)(target->address + sizeof(long) +
                       bytes_of(r,
                                (struct span){target->cells.first, m->attachments[cell].target}));
        if (r->unchecked >> cell & 1 && comes_after(r, SYNC, cell)) {
            compare_words(r, "a word on the host", cell, words_at(r, cell), m->host);
            r->unchecked &= ~(1U << cell);
        }
    }
}

/* Choosing.  */

static int any_queue(struct run *r)
{
    return below(r, 3) ? below(r, QUEUES) : SYNC;
}

static struct span any_span(struct run *r)
{
    int first = below(r, CELLS), length = 1 + below(r, below(r, 4) ? 3 : CELLS);
    return (struct span){first, MIN(first + length, CELLS)};
}

/* Returns a section that is not partly present.  */
static struct span valid_span(struct run *r)
{
    struct span cells = any_span(r);
    while (model_presence(&r->model, cells) == IS_PARTLY_PRESENT)
        cells.end--;
    return cells;
}

static int any_holder(struct run *r)
{
    return DATA_CELLS + below(r, CELLS - DATA_CELLS);
}

/* A pointer leads to a second word, since one at the edge of a mapping might belong to either side.  */
static void write_on_host(struct run *r, int cell)
{
    struct model *m = &r->model;
    order(r, SYNC, 1U << cell, NULL);
    note(r, "\n  the host writes %d", cell);
    long *expected = m->host + cell * m->unit, first = below(r, 1 << 24);
    for (long word = 0; word < m->unit; word++)
        expected[word] = first + word;
    if (cell >= DATA_CELLS) {
        expected[INDEX_WORD] = -below(r, 2);
        expected[POINTER_WORD] = (long)(words_at(r, below(r, DATA_CELLS)) + 1);
    }
    memcpy(words_at(r, cell), expected, (size_t)m->unit * sizeof(long));
}

/* The runtime reads a pointer when it is attached, so no copy may be on its way there.  */
static struct model_clause pointer_clause(struct run *r, bool attaches)
{
    int holder = any_holder(r);
    if (attaches && !r->model.attachments[holder].count)
        order(r, SYNC, 1U << holder, NULL);
    if (attaches && model_target(&r->model, holder) < 0)
        write_on_host(r, holder);
    return (struct model_clause){.action = ATTACH, .cells = {holder, holder + 1}};
}

enum { ALWAYS_ALLOWED = 1 << (ATTACH + 1) };

/* A third of the data directives are OpenMP's, which have no queue.  */
static struct step any_step(struct run *r)
{
    bool is_openmp = !below(r, 3);
    return (struct step){.queue = is_openmp ? SYNC : any_queue(r), .is_openmp = is_openmp};
}

/* CHOICES has a bit for each action.  */
static void add_clauses(struct run *r, struct step *step, unsigned choices, bool attaches)
{
    for (int more = below(r, 2) ? 1 : 1 + below(r, MOST_CLAUSES);
         more > 0 && step->count < MOST_CLAUSES; more--) {
        enum action action;
        do
            action = (enum action)below(r, ATTACH + 1);
        while (!(choices >> action & 1));
        bool is_zero = (action == CREATE || action == COPYOUT) && attaches && !below(r, 4);
        step->clauses[step->count++] =
            action == ATTACH ? pointer_clause(r, attaches)
                             : (struct model_clause){
                                   action, valid_span(r), is_zero && !step->is_openmp,
                                   .is_always = choices & ALWAYS_ALLOWED && action >= COPYIN &&
                                                action <= COPY && !below(r, 4),
                                   .is_final = step->is_openmp && action == DELETE && !below(r, 3)};
    }
}

/* A new mapping may lie where the one that a pointer was attached to did.  Whether that pointer is
   still attached then depends on the allocator, so it is not attached to the same cell again.  */
static bool is_allowed(const struct model *m, const struct model_clause *clause)
{
    int cell = clause->cells.first;
    if (clause->action == ATTACH)
        return !m->attachments[cell].count || attached_mapping(m, cell);
    enum presence presence = model_presence(m, clause->cells);
    return presence == IS_PRESENT || (presence == IS_ABSENT && clause->action == NO_CREATE);
}

static void enter_in_model(struct run *r, struct step *step, enum actor actor)
{
    model_create_absent(&r->model, step->clauses, step->count);
    int kept = 0;
    for (int i = 0; i < step->count; i++)
        if (is_allowed(&r->model, &step->clauses[i]))
            step->clauses[kept++] = step->clauses[i];
    step->count = kept;
    model_take_references(&r->model, step->clauses, step->count, actor);
}

/* Calling.  */

static struct entry entry_of(struct run *r, const struct model_clause *clause, bool attaches)
{
    long *words = words_at(r, clause->cells.first);
    if (clause->action == ATTACH)
        return (struct entry){attaches ? ACCRT_MAP_ATTACH : ACCRT_MAP_DETACH, "pointer",
                              words + POINTER_WORD, sizeof(void *),
                              attaches ? (void *)words[POINTER_WORD] : NULL};
    return (struct entry){actions[clause->action].kind | (clause->is_zero ? ACCRT_MAP_ZERO : 0) |
                              (clause->is_always ? ACCRT_MAP_ALWAYS_IN | ACCRT_MAP_ALWAYS_OUT : 0) |
                              (clause->is_final ? ACCRT_MAP_FINALIZE : 0),
                          "cells", words, bytes_of(r, clause->cells), words};
}

static void describe(struct run *r, const struct step *step, const char *name)
{
    note(r, "\n  %s%s async(%d)", step->is_openmp ? "omp " : "", name, async_of(step->queue));
    for (const struct model_clause *c = step->clauses; c < step->clauses + step->count; c++)
        note(r, " %s(%s%d:%d)", actions[c->action].name,
             c->is_zero     ? "zero: "
             : c->is_always ? "always: "
             : c->is_final  ? "final: "
                            : "",
             c->cells.first, c->cells.end - c->cells.first);
}

/* Returns the call for what the model has just done of STEP, with its waits.  ARGUMENTS may be null.  */
static struct accrt_call *call_of(struct run *r, struct step *step, const char *name, bool attaches,
                                  const struct entry *arguments)
{
    struct entry entries[ENTRY_LIMIT + 1] = {0}, *next = entries;
    for (int pointers = 0; pointers < 2; pointers++)
        for (const struct model_clause *c = step->clauses; c < step->clauses + step->count; c++)
            if ((c->action == ATTACH) == pointers)
                *next++ = entry_of(r, c, attaches);
    while (arguments && arguments->name)
        *next++ = *arguments++;
    struct accrt_call *call = &fill_directive(&step->directive, 1, entries)->call;
    step->directive.site.flags = step->is_openmp ? ACCRT_SITE_OPENMP : 0;
    call->async = async_of(step->queue);
    call->waits = step->waits;
    call->gangs = 1;
    call->vector_length = 2;
    schedule(r, step->queue, step);
    describe(r, step, name);
    return call;
}

/* Whether to call the routine that equals CALL.  */
static bool takes_routine(struct run *r, const struct step *step, const struct accrt_call *call)
{
    return step->count == 1 && !step->is_openmp && !step->clauses->is_always &&
           !step->clauses->is_zero && !call->wait_count && below(r, 2);
}

/* The steps.  */

static void enter_with(struct run *r, struct step *step)
{
    enter_in_model(r, step, step->is_openmp ? OMP_DIRECTIVE : ACC_DIRECTIVE);
    struct accrt_call *call = call_of(r, step, "enter data", true, NULL);
    enum action action = step->clauses->action;
    if (!takes_routine(r, step, call))
        accrt_enter_data(call);
    else if (action == ATTACH)
        acc_attach_async(*call->addresses, (int)call->async);
    else
        (action == COPYIN ? acc_copyin_async : acc_create_async)(*call->addresses, *call->sizes,
                                                                 (int)call->async);
}

static void enter_data(struct run *r)
{
    struct step step = any_step(r);
    add_clauses(r, &step, 1 << CREATE | 1 << COPYIN | 1 << ATTACH | ALWAYS_ALLOWED, true);
    enter_with(r, &step);
}

/* A deep copy, since a holder and its target are seldom both present by chance.  */
static void enter_holder(struct run *r)
{
    struct model_clause pointer = pointer_clause(r, true);
    int target = model_target(&r->model, pointer.cells.first);
    enter_with(r, &(struct step){.clauses = {{.action = COPYIN, .cells = pointer.cells},
                                             {.action = COPYIN, .cells = {target, target + 1}},
                                             pointer},
                                 .count = 3,
                                 .queue = any_queue(r)});
}

static void exit_with(struct run *r, struct step *step, bool finalize)
{
    model_exit(&r->model, step->clauses, step->count,
               step->is_openmp ? OMP_DIRECTIVE : ACC_DIRECTIVE, finalize);
    struct accrt_call *call =
        call_of(r, step, finalize ? "exit data finalize" : "exit data", false, NULL);
    step->directive.site.flags |= finalize ? ACCRT_SITE_FINALIZE : 0;
    enum action action = step->clauses->action;
    if (!takes_routine(r, step, call))
        accrt_exit_data(call);
    else if (action == ATTACH)
        (finalize ? acc_detach_finalize_async : acc_detach_async)(*call->addresses,
                                                                  (int)call->async);
    else if (action == COPYOUT)
        (finalize ? acc_copyout_finalize_async : acc_copyout_async)(*call->addresses, *call->sizes,
                                                                    (int)call->async);
    else
        (finalize ? acc_delete_finalize_async : acc_delete_async)(*call->addresses, *call->sizes,
                                                                  (int)call->async);
}

static void exit_data(struct run *r)
{
    struct step step = any_step(r);
    add_clauses(r, &step, 1 << COPYOUT | 1 << DELETE | 1 << ATTACH | ALWAYS_ALLOWED, false);
    exit_with(r, &step, !step.is_openmp && !below(r, 3));
}

enum {
    REGION_ACTIONS = ((1 << DELETE) - 1) | 1 << ATTACH,
    OPENMP_ACTIONS = ((1 << PRESENT) - 1) | 1 << ATTACH
};

static void begin_region(struct run *r)
{
    if (r->depth == MOST_REGIONS)
        return;
    struct step *step = &r->regions[r->depth++];
    *step = any_step(r);
    add_clauses(r, step, (step->is_openmp ? OPENMP_ACTIONS : REGION_ACTIONS) | ALWAYS_ALLOWED,
                true);
    enter_in_model(r, step, step->is_openmp ? OMP_REGION : ACC_REGION);
    accrt_data_begin(call_of(r, step, "data", true, NULL));
}

static void end_region(struct run *r)
{
    if (r->depth == 0)
        return;
    struct step *step = &r->regions[--r->depth];
    /* OpenMP's region looks its data up again, and passes over what is no longer whole.  */
    for (struct model_clause *c = step->clauses; step->is_openmp && c < step->clauses + step->count;
         c++)
        c->holds &= model_presence(&r->model, c->cells) == IS_PRESENT;
    model_exit(&r->model, step->clauses, step->count, step->is_openmp ? OMP_REGION : ACC_REGION,
               false);
    schedule(r, step->queue, NULL);
    describe(r, step, "end data");
    accrt_data_end(&step->directive.call);
}

static void update(struct run *r)
{
    struct step step = any_step(r);
    add_clauses(r, &step, 1 << COPYIN | 1 << COPYOUT, false);
    bool is_all_present = true;
    for (const struct model_clause *c = step.clauses; c < step.clauses + step.count; c++) {
        if (r->model.mapping_of[c->cells.first])
            model_transfer(&r->model, c->cells, c->action == COPYIN);
        else
            is_all_present = false;
    }
    struct accrt_call *call = call_of(r, &step, "update", false, NULL);
    step.directive.site.flags |= is_all_present && !step.is_openmp ? 0 : ACCRT_SITE_IF_PRESENT;
    if (!is_all_present || !takes_routine(r, &step, call))
        accrt_update(call);
    else
        (step.clauses->action == COPYIN ? acc_update_device_async : acc_update_self_async)(
            *call->addresses, *call->sizes, (int)call->async);
}

/* Sets one cell on the device to another cell, a firstprivate copy of one, or the common array, plus
   a number.  */
static void compute(struct run *r)
{
    enum { MAPPED, FIRSTPRIVATE, COMMON } source = below(r, 2) ? MAPPED : 1 + below(r, 2);
    struct model *m = &r->model;
    int to = below(r, DATA_CELLS), from = below(r, DATA_CELLS), number = below(r, 1000);
    struct step step = {
        .clauses = {{.action = (enum action)below(r, COPY + 1), .cells = {to, to + 1}},
                    {.action = COPYIN, .cells = {from, from + 1}}},
        .count = source == MAPPED ? 2 : 1,
        .queue = any_queue(r)};
    if (below(r, 2))
        add_clauses(r, &step, REGION_ACTIONS, true);
    if (source == FIRSTPRIVATE)
        order(r, SYNC, 1U << from, NULL);
    enter_in_model(r, &step, ACC_REGION);
    const long *values =
        source == COMMON ? common : (source == MAPPED ? m->device : m->host) + from * m->unit;
    for (long word = 0; word < m->unit; word++)
        m->device[to * m->unit + word] = values[word] + (values[word] == UNDEFINED ? 0 : number);
    m->touched |= 1U << to | (source == MAPPED ? 1U << from : 0);
    model_exit(m, step.clauses, step.count, ACC_REGION, false);

    struct entry sources[] = {POINTER(words_at(r, from)),
                              SECTION(ACCRT_MAP_FIRSTPRIVATE, words_at(r, from), 0, m->unit),
                              POINTER(common)};
    struct accrt_call *around = CALL(VARIABLE(ACCRT_MAP_TO, common));
    around->enabled = source == COMMON;
    accrt_data_begin(around);
    run_add(call_of(
        r, &step, "parallel", true,
        (struct entry[]){
            POINTER(words_at(r, to)), sources[source], INTEGER(m->unit), INTEGER(number), {0}}));
    note(r, " sets %d from %d of source %d", to, from, source);
    accrt_data_end(around);
}

static void follow_pointer(struct run *r)
{
    struct model *m = &r->model;
    int holder = any_holder(r);
    while (holder < CELLS && !attached_mapping(m, holder))
        holder++;
    if (holder == CELLS || m->device[holder * m->unit + INDEX_WORD] == UNDEFINED)
        return;
    int target = m->attachments[holder].target;
    long *word = &m->device[target * m->unit + 1 + m->device[holder * m->unit + INDEX_WORD]];
    *word += *word == UNDEFINED ? 0 : TEST_CONSTANT;
    m->mapping_of[target]->is_target = true;
    m->touched |= 1U << holder | 1U << target;
    run_follow(call_of(r, &(struct step){.queue = any_queue(r)}, "serial", true,
                       (struct entry[]){POINTER(words_at(r, holder)), {0}}));
    note(r, " follows %d to %d", holder, target);
}

static void unmap_data(struct run *r, const struct model_mapping *mapping)
{
    model_delete(&r->model, mapping);
    r->model.ended = 0;
    schedule(r, SYNC, NULL);
    note(r, "\n  acc_unmap_data %d", mapping->cells.first);
    acc_unmap_data(words_at(r, mapping->cells.first));
    acc_free(mapping->address);
}

static void map_or_unmap_data(struct run *r)
{
    struct span cells = valid_span(r);
    struct model_mapping *mapping = r->model.mapping_of[cells.first];
    if (mapping) {
        if (mapping->is_users && !mapping->structured && !mapping->regions)
            unmap_data(r, mapping);
        return;
    }
    mapping = model_create(&r->model, cells);
    mapping->dynamic = mapping->is_users = true;
    mapping->address = acc_malloc(bytes_of(r, cells));
    schedule(r, SYNC, NULL);
    note(r, "\n  acc_map_data %d:%d", cells.first, cells.end - cells.first);
    acc_map_data(words_at(r, cells.first), mapping->address, bytes_of(r, cells));
}

static void read_device(struct run *r, struct span cells)
{
    order(r, SYNC, span_bits(cells), NULL);
    note(r, "\n  read %d:%d on the device", cells.first, cells.end - cells.first);
    long *words = malloc(bytes_of(r, cells));
    acc_memcpy_from_device(words, acc_deviceptr(words_at(r, cells.first)), bytes_of(r, cells));
    for (int cell = cells.first; cell < cells.end; cell++)
        compare_words(r, "a word on the device", cell, words + (cell - cells.first) * r->model.unit,
                      r->model.device);
    free(words);
}

static void look(struct run *r)
{
    struct span cells = any_span(r);
    bool is_present = model_presence(&r->model, cells) == IS_PRESENT;
    require(r, "acc_is_present", cells.first,
            acc_is_present(words_at(r, cells.first), bytes_of(r, cells)), is_present);
    if (is_present)
        read_device(r, cells);
}

static void write_any(struct run *r)
{
    write_on_host(r, below(r, CELLS));
}

static void wait_any(struct run *r)
{
    int queue = any_queue(r);
    follow(r, queue, below(r, QUEUES), NULL);
}

/* The sizes of cells put copies on both sides of each limit between the ways that they take.  */
static void begin_sequence(struct run *r, uint64_t seed, long *room)
{
    static const long units[] = {2,  2,  2,   3,   3,   8,   8,   8,
                                 21, 21, 100, 100, 257, 257, 700, MOST_UNIT};
    *r = (struct run){.seed = seed, .random = seed * 0x9e3779b97f4a7c15};
    r->model.unit = units[below(r, sizeof units / sizeof *units)];
    r->model.memory = room;
    r->model.host = room + CELLS * MOST_UNIT;
    r->model.device = room + 2 * CELLS * MOST_UNIT;
    for (int cell = 0; cell < CELLS; cell++)
        write_on_host(r, cell);
    r->logged = 0;
}

static void take_steps(struct run *r)
{
    static void (*const steps[])(struct run *) = {
        enter_data,     enter_data,        enter_holder, exit_data,  exit_data,
        exit_data,      exit_data,         begin_region, end_region, update,
        update,         compute,           compute,      look,       write_any,
        follow_pointer, map_or_unmap_data, wait_any};
    for (int i = 0; i < STEPS; i++) {
        steps[below(r, sizeof steps / sizeof *steps)](r);
        compare(r);
    }
}

static void end_sequence(struct run *r)
{
    while (r->depth) {
        end_region(r);
        compare(r);
    }
    for (int cell = 0; cell < CELLS; cell++) {
        const struct model_mapping *mapping = r->model.mapping_of[cell];
        if (!mapping)
            continue;
        if (mapping->is_users || below(r, 2))
            read_device(r, mapping->cells);
        if (mapping->is_users)
            unmap_data(r, mapping);
        else
            exit_with(r,
                      &(struct step){.clauses = {{.action = COPYOUT, .cells = mapping->cells}},
                                     .count = 1,
                                     .queue = any_queue(r)},
                      true);
    }
    acc_wait_all();
    memset(r->last, 0, sizeof r->last);
    r->unchecked = UINT32_MAX;
    compare(r);
}

static struct {
    uint64_t first_seed, count, threads;
} plan;

static void *run_share(void *first)
{
    long *room = malloc(3 * CELLS * MOST_UNIT * sizeof *room);
    struct run run;
    for (uint64_t i = (uintptr_t)first; i < plan.count; i += plan.threads) {
        begin_sequence(&run, plan.first_seed + i, room);
        take_steps(&run);
        end_sequence(&run);
    }
    free(room);
    return NULL;
}

static void run_plan(void)
{
    pthread_t threads[MOST_THREADS];
    uint64_t count = plan.threads;
    fill(common, MOST_UNIT, 7);
    for (uint64_t i = 0; i < count; i++)
        CHECK(pthread_create(&threads[i], NULL, run_share, (void *)i) == 0);
    for (uint64_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    const struct device *device = selection_current();
    CHECK(!device->info.shares_memory && !device->present.by_host.root &&
          !device->present.attachments.root);
}

/* No sequence can go on after this, so it takes a process.  */
static void name_partly_present_data(void)
{
    static long room[3 * CELLS * MOST_UNIT];
    struct run run;
    begin_sequence(&run, plan.first_seed, room);
    struct model_clause clause = {.action = (enum action)below(&run, ATTACH), .cells = {0, 1}};
    while (model_presence(&run.model, clause.cells) != IS_PARTLY_PRESENT) {
        take_steps(&run);
        clause.cells = any_span(&run);
    }
    struct accrt_call *call = CALL(entry_of(&run, &clause, true));
    (clause.action == DELETE ? accrt_exit_data : accrt_data_begin)(call);
}

static void run_batch(uint64_t count, uint64_t threads)
{
    plan.first_seed += plan.count;
    plan.count = count;
    plan.threads = threads;
    EXPECT_QUIET(run_plan);
}

static bool follow_on_double(const struct double_launch *launch)
{
    const struct holder *holder = driver->at(launch->slots[FIRST], offsetof(struct holder, tail));
    *longs((uintptr_t)(holder->data + holder->index), 1) +=
        *longs(launch->slots[ACCRT_SLOT_CONSTANTS], 1);
    return true;
}

static const struct double_kernel kernels[] = {
    {"add", {(FIRST + 4) * sizeof(uint64_t)}, 32, 0, add},
    {"follow", {(FIRST + 1) * sizeof(uint64_t)}, 32, 0, follow_on_double},
    {"acc_move", {sizeof(uint64_t)}, 32, 0, move},
    {0}};

static void use_named(const char *name, const char *program)
{
    if (strcmp(name, "double") == 0)
        use_double(program, kernels);
    else if (strcmp(name, "oclgrind") == 0)
        use_target(ON_OCLGRIND);
    else {
        CHECK(strcmp(name, "pocl") == 0);
        use_target(ON_OPENCL);
        setenv("OCL_ICD_VENDORS", "/etc/OpenCL/vendors/pocl.icd", 1);
    }
}

int main(int count, char **arguments)
{
    if (count > 1) {
        CHECK(count == 5);
        use_named(arguments[1], *arguments);
        plan.first_seed = strtoull(arguments[2], NULL, 10);
        plan.count = strtoull(arguments[3], NULL, 10);
        plan.threads = strtoull(arguments[4], NULL, 10);
        CHECK(plan.threads >= 1 && plan.threads <= MOST_THREADS);
        run_plan();
        printf("%lu sequences on %s from %lu thread(s): no divergence\n", plan.count, arguments[1],
               plan.threads);
        return 0;
    }
    plan.first_seed = 1;
    use_named("pocl", *arguments);
    run_batch(300, 1);
    run_batch(80, MOST_THREADS);
    use_named("oclgrind", *arguments);
    run_batch(40, 1);
    use_named("double", *arguments);
    run_batch(1500, 1);
    run_batch(400, MOST_THREADS);
    for (plan.first_seed = 1; plan.first_seed <= 30; plan.first_seed++)
        EXPECT_FATAL(name_partly_present_data, "is partly present");
}
