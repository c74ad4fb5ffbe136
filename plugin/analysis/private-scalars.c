/* Scalars that an independent loop assigns although they are declared outside
   it.  A register needs nothing to be private, since every thread has its own;
   a scalar in memory needs a copy.

       loop: { t = a[i];  b[i] = t; }      loop: { own = a[i];  b[i] = own;
             with t mapped                         if (last iteration) t = own; }  */

#include "analysis/carried.h"
#include "analysis/passes.h"
#include "analysis/writes.h"
#include "kernel/build.h"
#include "kernel/walk.h"
#include "scalar/aliases.h"
#include "scalar/definitions.h"
#include "scalar/effects.h"
#include "scalar/liveness.h"
#include "scalar/optimise.h"

static bool is_outer_scalar(const struct ir_var *var, const struct ir_loop *loop)
{
    return var->type.kind != IR_BLOB && !ir_loop_within(var->scope, loop) &&
           !reduction_of(loop, var);
}

/* Appends "DESTINATION = VALUE" after every statement that assigns WATCHED.  */
struct echo {
    struct ir_function *function;
    struct ir_var *watched, *destination;
    const struct ir_expr *value;
};

static void add_echo(struct ir_block *out, struct ir_stmt *stmt, void *data)
{
    const struct echo *echo = data;
    LIST_PUSH(*out, stmt);
    if (stmt->var == echo->watched || (stmt->loop && reduction_of(stmt->loop, echo->watched)))
        emit_assign((struct ir_cursor){echo->function, out, stmt->location}, echo->destination,
                    echo->value);
}

static bool is_always_assigned(struct ir_function *function, struct ir_block body,
                               struct ir_var *var)
{
    struct ir_block probe = {0};
    struct ir_cursor at = {function, &probe, 0};
    emit_block(at, body);
    emit_value(at, ir_read(var));
    struct bitset inputs = liveness_of(function, probe);
    return !bitset_has(&inputs, var->id);
}

/* A new register that has VALUE when the loop STMT starts.  */
static struct ir_var *outer_register(struct ir_cursor before, const struct ir_stmt *stmt,
                                     const struct ir_expr *value)
{
    struct ir_var *var = ir_new_var(before.function, value->type, NULL);
    var->scope = stmt->loop->parent;
    emit_assign(before, var, value);
    return var;
}

static const struct ir_expr *value_before(struct ir_cursor before, const struct ir_stmt *stmt,
                                          struct ir_var *var)
{
    const struct ir_expr *value = ir_read(var);
    if (var->may_be_absent)
        value = ir_select(ir_is_nonzero(var->home), value, ir_number(var->type, 0));
    return ir_read(outer_register(before, stmt, value));
}

/* Makes each iteration of the loop STMT begin by giving VAR that VALUE.  */
static void begin_with(struct ir_cursor at, struct ir_stmt *stmt, struct ir_var *var,
                       const struct ir_expr *value)
{
    struct ir_block body = stmt->body;
    stmt->body = (struct ir_block){0};
    emit_assign(ir_inside(at, stmt), var, value);
    emit_block(ir_inside(at, stmt), body);
}

/* Whether it depends on nothing in CHANGING whether BLOCK assigns VAR.  */
static bool is_uniformly_assigned(struct ir_block block, struct ir_var *var,
                                  const struct bitset *changing)
{
    for (size_t i = 0; i < block.count; i++) {
        struct ir_stmt *stmt = block.at[i];
        struct effects effects = effects_of(ir_just(&stmt));
        bool is_fixed = ir_closed_run(block, i, i + 1) > i;
        if (is_fixed && !bitset_has(&effects.assigned, var->id))
            continue;
        if (stmt->var == var)
            return true;
        is_fixed &= stmt->kind == IR_IF || stmt->kind == IR_LOOP;
        for (size_t j = 0; j < ir_operand_count(stmt); j++)
            is_fixed &= is_unchanging(*ir_operand(stmt, j), changing);
        if (!is_fixed || !is_uniformly_assigned(stmt->body, var, changing) ||
            !is_uniformly_assigned(stmt->otherwise, var, changing))
            return false;
    }
    return true;
}

/* Where code at the end of the loop STMT's body runs in its last iteration only.  */
static struct ir_cursor in_last_iteration(struct ir_cursor at, struct ir_stmt *stmt)
{
    const struct ir_expr *next = ir_binary(IR_ADD, ir_read(stmt->loop->iteration), ir_u64(1));
    return emit_if(ir_inside(at, stmt), ir_binary(IR_EQUAL, next, ir_read(stmt->loop->total)));
}

/* A mapped scalar that no iteration reads from another.  If only some iterations assign it, each
   gang stores the last value that it has seen.  */
static void privatise_mapped(struct ir_cursor before, struct ir_stmt *stmt, struct ir_cursor after,
                             struct ir_var *var)
{
    struct ir_function *function = before.function;
    struct ir_var *copy = ir_private_copy(function, var, stmt->loop);
    ir_rename(stmt->body, var, copy);
    struct bitset inputs = liveness_of(function, stmt->body);
    struct bitset changing = changing_in(ir_just(&stmt));
    ir_count_jumps(stmt->body);
    if (is_always_assigned(function, stmt->body, copy)) {
        emit_assign(in_last_iteration(before, stmt), var, ir_read(copy));
    } else if (is_uniformly_assigned(stmt->body, copy, &changing)) {
        struct ir_var *is_set =
            ir_private_copy(function, &(struct ir_var){.type = ir_scalar(IR_U32)}, stmt->loop);
        ir_expand(&stmt->body, add_echo, &(struct echo){function, copy, is_set, ir_u64(1)});
        begin_with(before, stmt, is_set, ir_u64(0));
        emit_assign(emit_if(in_last_iteration(before, stmt), ir_read(is_set)), var, ir_read(copy));
    } else {
        struct ir_var *last = outer_register(before, stmt, ir_number(var->type, 0));
        struct ir_var *is_set = outer_register(before, stmt, ir_u64(0));
        ir_expand(&stmt->body, add_echo, &(struct echo){function, copy, last, ir_read(copy)});
        ir_expand(&stmt->body, add_echo, &(struct echo){function, copy, is_set, ir_u64(1)});
        emit_assign(emit_if(after, ir_read(is_set)), var, ir_read(last));
    }
    begin_with(before, stmt, copy,
               bitset_has(&inputs, copy->id) ? value_before(before, stmt, var)
                                             : ir_number(var->type, 0));
}

/* A scalar whose address the loop takes, as in sincos (x, &s, &c).  It may be
   read or written, so each iteration gets the value from
   before the loop and hands back any change.  */
static void privatise_addressed(struct ir_cursor before, struct ir_stmt *stmt,
                                struct ir_cursor after, struct ir_var *var)
{
    struct ir_var *copy = ir_private_copy(before.function, var, stmt->loop);
    ir_rename(stmt->body, var, copy);
    bool is_always_set = always_writes(stmt->body, ir_address(copy));
    const struct ir_expr *initial = value_before(before, stmt, var);
    begin_with(before, stmt, copy, initial);
    struct ir_var *final = outer_register(before, stmt, initial);
    struct ir_cursor at = ir_inside(before, stmt);
    if (!is_always_set)
        at = emit_if(at, ir_binary(IR_NOT_EQUAL, ir_read(copy), initial));
    emit_assign(at, final, ir_read(copy));
    /* A gang that has changed nothing must not undo another's change.  */
    if (var->home)
        after = emit_if(after, ir_binary(IR_NOT_EQUAL, ir_read(final), initial));
    emit_assign(after, var, ir_read(final));
}

/* Whether code outside the loop STMT reads VAR itself.  */
static bool is_read_outside(const struct ir_function *function, struct ir_stmt *stmt,
                            const struct ir_var *var)
{
    struct ir_block body = stmt->body;
    stmt->body = (struct ir_block){0};
    struct effects effects = effects_of(function->body);
    stmt->body = body;
    return bitset_has(&effects.read, var->id);
}

/* A copy shows whether a call has changed it, but not whether it has stored the same value.  */
static bool hides_last_value(const struct ir_function *function, struct ir_stmt *stmt,
                             struct ir_var *var)
{
    return may_write(function, stmt->body, ir_address(var)) &&
           !always_writes(stmt->body, ir_address(var)) &&
           (var->home || is_read_outside(function, stmt, var));
}

void inline_setters(struct ir_region *region)
{
    struct ir_function *kernel = region->kernel;
    struct ir_block loops = ir_all_loops(kernel->body);
    struct bitset scalars = {0};
    for (size_t i = 0; i < loops.count; i++) {
        struct ir_stmt *stmt = loops.at[i];
        if (!stmt->loop->is_independent)
            continue;
        struct effects effects = effects_of(stmt->body);
        for (size_t id = 0; id < kernel->vars.count; id++) {
            struct ir_var *var = kernel->vars.at[id];
            if (bitset_has(&effects.addressed, id) && !var->is_temporary &&
                is_outer_scalar(var, stmt->loop) &&
                (var->home ? may_write(kernel, stmt->body, ir_address(var))
                           : hides_last_value(kernel, stmt, var)))
                bitset_add(&scalars, id);
        }
    }
    inline_calls_with(kernel, &scalars, false);
}

/* Adds the variables whose address is kept by code of BLOCK that no independent
   loop in it holds, and so may be reached through a pointer.  */
static void find_pinned(struct ir_block block, struct bitset *pinned)
{
    for (size_t i = 0; i < block.count; i++) {
        struct ir_stmt *stmt = block.at[i];
        struct effects effects = effects_of_operands(stmt);
        if (stmt->kind != IR_CALL || (stmt->callee && stmt->callee->keeps_addresses))
            bitset_merge(pinned, &effects.escaped);
        if (!stmt->loop || !stmt->loop->is_independent)
            find_pinned(stmt->body, pinned);
        find_pinned(stmt->otherwise, pinned);
    }
}

/* Fortran passes by reference what a routine only reads, too.  So there it takes a value of the
   region's own, which is no index, to suggest that the routine sets it.  */
static bool may_be_set_by_call(const struct ir_region *region, const struct ir_var *var)
{
    struct effects effects = effects_of(region_stmt(region->kernel)->body);
    struct ir_block loops = ir_all_loops(region->kernel->body);
    for (size_t i = 0; i < loops.count; i++) {
        const struct ir_stmt *first = loops.at[i]->body.count ? loops.at[i]->body.at[0] : NULL;
        if (first && first->var == var && loops.at[i]->loop->dimensions.count)
            return !region->is_fortran;
    }
    return !region->is_fortran || bitset_has(&effects.assigned, var->id);
}

/* The loop STMT takes the address of VAR, and accesses it atomically only if another unit's routine
   does, which IS_OPAQUE says is possible.  */
static void settle_addressed(const struct ir_region *region, struct ir_cursor before,
                             struct ir_stmt *stmt, struct ir_cursor after, struct ir_var *var,
                             bool is_opaque)
{
    struct effects effects = effects_of(stmt->body);
    bool is_read = bitset_has(&effects.read, var->id);
    bool is_written = bitset_has(&effects.assigned, var->id) ||
                      may_write(before.function, stmt->body, ir_address(var));
    if (!var->home && hides_last_value(before.function, stmt, var) &&
        may_be_set_by_call(region, var))
        stmt->loop->keeps_order = true;
    else if ((is_read && is_written) || (!var->home && !is_opaque))
        privatise_addressed(before, stmt, after, var);
}

static void privatise_in_loop(const struct ir_region *region, struct ir_cursor before,
                              struct ir_stmt *stmt, struct ir_cursor after,
                              const struct bitset *pinned)
{
    struct ir_function *function = before.function;
    struct effects effects = effects_of(stmt->body);
    struct bitset inputs = liveness_of(function, stmt->body);
    struct atomic_targets atomics = {0};
    if (effects.has_atomics)
        atomics = atomic_targets_of(function, stmt->body);
    for (size_t i = 0, count = function->vars.count; i < count; i++) {
        struct ir_var *var = function->vars.at[i];
        if (!ir_in_memory(var) || !is_outer_scalar(var, stmt->loop) || bitset_has(pinned, i))
            continue;
        if (bitset_has(&effects.addressed, i)) {
            if (!bitset_has(&atomics.known, i))
                settle_addressed(region, before, stmt, after, var, bitset_has(&atomics.guessed, i));
        } else if (bitset_has(&effects.assigned, i) &&
                   (bitset_has(&effects.read, i) || (var->home && stmt->loop->has_last_values)) &&
                   (!bitset_has(&inputs, i) || !carries_value(stmt, var))) {
            privatise_mapped(before, stmt, after, var);
        }
    }
    definitions_forget(function);
}

static void privatise_block(const struct ir_region *region, struct ir_block *block,
                            const struct bitset *pinned)
{
    struct ir_function *function = region->kernel;
    struct ir_block out = {0};
    for (size_t i = 0; i < block->count; i++) {
        struct ir_stmt *stmt = block->at[i];
        struct ir_block after = {0};
        struct bitset pinned_inside = {0};
        bitset_merge(&pinned_inside, pinned);
        if (stmt->loop && stmt->loop->is_independent) {
            privatise_in_loop(region, (struct ir_cursor){function, &out, stmt->location}, stmt,
                              (struct ir_cursor){function, &after, stmt->location}, pinned);
            find_pinned(stmt->body, &pinned_inside);
        }
        privatise_block(region, &stmt->body, &pinned_inside);
        privatise_block(region, &stmt->otherwise, pinned);
        LIST_PUSH(out, stmt);
        emit_block((struct ir_cursor){.block = &out}, after);
    }
    *block = out;
}

static void find_assignment(struct ir_stmt *stmt, void *data)
{
    struct ir_stmt *found = data;
    if (!found->location &&
        (stmt->var == found->var || (stmt->loop && reduction_of(stmt->loop, found->var))))
        found->location = stmt->location;
}

acc_location first_assignment(struct ir_block block, struct ir_var *var)
{
    struct ir_stmt assignment = {.var = var};
    ir_visit(block, find_assignment, &assignment);
    return assignment.location;
}

void report_carried(const struct ir_stmt *stmt, const struct ir_var *var, acc_location where)
{
    if (stmt->loop->origin) {
        stmt->loop->keeps_order = true;
        return;
    }
    report(REPORT_WARNING, stmt->loop->location,
           "'%s' carries a value from one iteration of this parallel loop to the next, and is not "
           "a reduction; set it in each iteration, or add 'seq'",
           var->name);
    report(REPORT_NOTE, where, "'%s' is assigned here", var->name);
}

/* These are the registers of a kernels region, and those that were behind a pointer at first.  */
static void warn_about_carried(struct ir_function *function, struct ir_stmt *stmt,
                               struct bitset *warned)
{
    struct effects effects = effects_of(stmt->body);
    struct bitset inputs = liveness_of(function, stmt->body);
    for (size_t i = 0; i < function->vars.count; i++) {
        struct ir_var *var = function->vars.at[i];
        if (!bitset_has(&effects.assigned, i) || !bitset_has(&inputs, i) || !var->name ||
            var->is_settled || ir_in_memory(var) || !is_outer_scalar(var, stmt->loop) ||
            bitset_has(warned, i) || !carries_value(stmt, var))
            continue;
        if (!stmt->loop->origin)
            bitset_add(warned, i);
        report_carried(stmt, var, first_assignment(stmt->body, var));
    }
}

/* VAR is read after the loop, so the lanes must agree on it.  They take the
   value of the last iteration that assigned it, as a sequential run would.  */
static void keep_last_value(struct ir_cursor before, struct ir_stmt *stmt, struct ir_var *var)
{
    struct ir_loop *loop = stmt->loop;
    struct ir_var *stamp = ir_new_var(before.function, ir_scalar(IR_U64), "stamp");
    stamp->scope = loop->parent;
    emit_assign(before, stamp, ir_u64(0));
    const struct ir_expr *now = ir_binary(IR_ADD, ir_read(loop->iteration), ir_u64(1));
    ir_expand(&stmt->body, add_echo, &(struct echo){before.function, var, stamp, now});
    struct ir_reduction last = {.op = REDUCE_MAX,
                                .type = stamp->type,
                                .target = stamp,
                                .destination = ir_u64(0),
                                .offset = ir_u64(0),
                                .length = ir_u64(1),
                                .last_value_of = var};
    LIST_PUSH(loop->reductions, last);
}

static void keep_last_values(struct ir_block *out, struct ir_stmt *stmt, void *data)
{
    struct ir_function *function = data;
    if (stmt->loop && stmt->loop->is_independent) {
        struct effects effects = effects_of(stmt->body);
        for (size_t i = 0, count = function->vars.count; i < count; i++) {
            struct ir_var *var = function->vars.at[i];
            if (bitset_has(&effects.assigned, i) && bitset_has(&stmt->live_after, i) &&
                !ir_in_memory(var) && is_outer_scalar(var, stmt->loop))
                keep_last_value((struct ir_cursor){function, out, stmt->location}, stmt, var);
        }
    }
    LIST_PUSH(*out, stmt);
}

void privatise_scalars(struct ir_region *region)
{
    struct ir_function *kernel = region->kernel;
    extend_reductions(region);

    struct ir_block loops = ir_all_loops(kernel->body);
    struct bitset warned = {0}, pinned = {0};
    for (size_t i = 0; !region->is_serial && i < loops.count; i++)
        if (loops.at[i]->loop->is_independent)
            warn_about_carried(kernel, loops.at[i], &warned);
    keep_own_order(region);

    find_pinned(kernel->body, &pinned);
    privatise_block(region, &kernel->body, &pinned);
    simplify(kernel);

    liveness_of(kernel, kernel->body);
    ir_expand(&kernel->body, keep_last_values, kernel);
    extend_reductions(region);
}
