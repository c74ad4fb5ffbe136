/* Scalars that an independent loop assigns although they are declared outside
   it.  A register needs nothing to be private, since every thread has its own;
   a scalar in memory needs a copy.  */

#include "analysis/effects.h"
#include "analysis/liveness.h"
#include "analysis/passes.h"
#include "analysis/pointers.h"
#include "kernel/build.h"
#include "kernel/walk.h"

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

/* A mapped scalar that each iteration writes before reading it.  */
static void privatise_mapped(struct ir_cursor before, struct ir_stmt *stmt, struct ir_cursor after,
                             struct ir_var *var)
{
    struct ir_function *function = before.function;
    struct ir_loop *loop = stmt->loop;
    struct ir_var *copy = ir_private_copy(function, var, loop);
    ir_rename(stmt->body, var, copy);
    if (!is_always_assigned(function, stmt->body, copy)) {
        struct ir_var *last = outer_register(before, stmt, ir_number(var->type, 0));
        struct ir_var *is_set = outer_register(before, stmt, ir_u64(0));
        ir_expand(&stmt->body, add_echo, &(struct echo){function, copy, last, ir_read(copy)});
        ir_expand(&stmt->body, add_echo, &(struct echo){function, copy, is_set, ir_u64(1)});
        emit_assign(emit_if(after, ir_read(is_set)), var, ir_read(last));
        return;
    }
    struct ir_cursor at = {function, &stmt->body, stmt->location};
    const struct ir_expr *next = ir_binary(IR_ADD, ir_read(loop->iteration), ir_u64(1));
    emit_assign(emit_if(at, ir_binary(IR_EQUAL, next, ir_read(loop->total))), var, ir_read(copy));
}

/* Whether BODY is certain to write at ADDRESS, which is a variable's address or value.  */
static bool always_writes(struct ir_block body, const struct ir_expr *address)
{
    ir_count_jumps(body);
    for (size_t i = 0; i < body.count && ir_closed_run(body, i, i + 1) > i; i++) {
        struct ir_stmt *stmt = body.at[i];
        if (stmt->var == address->var)
            return address->op == IR_ADDRESS;
        for (size_t j = 0; j < stmt->operands.count; j++) {
            const struct ir_expr *operand = stmt->operands.at[j];
            if (operand->op == address->op && operand->var == address->var &&
                (stmt->callee
                     ? always_writes(stmt->callee->body, ir_read(stmt->callee->parameters.at[j]))
                     : stmt->kind == IR_STORE && j == 0))
                return true;
        }
        if (effects_of(ir_just(&body.at[i])).may_return)
            break;
    }
    return false;
}

/* A scalar whose address the loop takes, as in sincos (x, &s, &c).  It may be
   read or written, so each iteration gets the value from
   before the loop and hands back any change.  */
static void privatise_addressed(struct ir_cursor before, struct ir_stmt *stmt,
                                struct ir_cursor after, struct ir_var *var)
{
    struct ir_var *copy = ir_private_copy(before.function, var, stmt->loop);
    ir_rename(stmt->body, var, copy);
    const struct ir_expr *initial = ir_read(outer_register(before, stmt, ir_read(var)));
    struct ir_var *final = outer_register(before, stmt, initial);
    struct ir_block body = stmt->body;
    stmt->body = (struct ir_block){0};
    struct ir_cursor at = ir_inside(before, stmt);
    emit_assign(at, copy, initial);
    emit_block(at, body);
    if (!always_writes(body, ir_address(copy)))
        at = emit_if(at, ir_binary(IR_NOT_EQUAL, ir_read(copy), initial));
    emit_assign(at, final, ir_read(copy));
    emit_assign(after, var, ir_read(final));
}

struct atomic_search {
    struct pointers pointers;
    struct bitset targets;
    bool is_guessed;
};

static void find_atomic(struct ir_stmt *stmt, void *data)
{
    struct atomic_search *search = data;
    if (stmt->kind != IR_CALL || !(stmt->callee ? stmt->callee->has_atomics : stmt->is_atomic))
        return;
    search->is_guessed |= stmt->callee && stmt->callee->calls_external;
    if (stmt->callee)
        bitset_merge(&search->targets, &search->pointers.leaked);
    for (size_t i = 0; i < stmt->operands.count; i++) {
        struct bitset targets = pointer_targets(&search->pointers, stmt->operands.at[i]);
        bitset_merge(&search->targets, &targets);
    }
}

/* The variables that BLOCK may access atomically.  */
static struct atomic_search find_atomics(const struct ir_function *function, struct ir_block block)
{
    struct atomic_search search = {.pointers = pointers_of(function)};
    ir_visit(block, find_atomic, &search);
    return search;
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

static void privatise_in_loop(struct ir_cursor before, struct ir_stmt *stmt, struct ir_cursor after,
                              const struct bitset *pinned)
{
    struct ir_function *function = before.function;
    struct effects effects = effects_of(stmt->body);
    struct bitset inputs = liveness_of(function, stmt->body), atomic = {0};
    if (effects.has_atomics)
        atomic = find_atomics(function, stmt->body).targets;
    for (size_t i = 0, count = function->vars.count; i < count; i++) {
        struct ir_var *var = function->vars.at[i];
        if (!ir_in_memory(var) || !is_outer_scalar(var, stmt->loop) || bitset_has(pinned, i))
            continue;
        if (bitset_has(&effects.addressed, i)) {
            if (!var->home && !bitset_has(&atomic, i))
                privatise_addressed(before, stmt, after, var);
        } else if (bitset_has(&effects.assigned, i) && bitset_has(&effects.read, i) &&
                   !bitset_has(&inputs, i)) {
            privatise_mapped(before, stmt, after, var);
        }
    }
}

static void privatise_block(struct ir_function *function, struct ir_block *block,
                            const struct bitset *pinned)
{
    struct ir_block out = {0};
    for (size_t i = 0; i < block->count; i++) {
        struct ir_stmt *stmt = block->at[i];
        struct ir_block after = {0};
        struct bitset pinned_inside = {0};
        bitset_merge(&pinned_inside, pinned);
        if (stmt->loop && stmt->loop->is_independent) {
            privatise_in_loop((struct ir_cursor){function, &out, stmt->location}, stmt,
                              (struct ir_cursor){function, &after, stmt->location}, pinned);
            find_pinned(stmt->body, &pinned_inside);
        }
        privatise_block(function, &stmt->body, &pinned_inside);
        privatise_block(function, &stmt->otherwise, pinned);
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

static void warn_about_carried(struct ir_function *function, struct ir_stmt *stmt,
                               struct bitset *warned)
{
    struct effects effects = effects_of(stmt->body);
    struct bitset inputs = liveness_of(function, stmt->body);
    for (size_t i = 0; i < function->vars.count; i++) {
        struct ir_var *var = function->vars.at[i];
        if (!bitset_has(&effects.assigned, i) || !bitset_has(&inputs, i) || !var->name ||
            bitset_has(&effects.addressed, i) || !is_outer_scalar(var, stmt->loop) ||
            bitset_has(warned, i))
            continue;
        bitset_add(warned, i);
        report(REPORT_WARNING, stmt->loop->location,
               "'%s' carries a value from one iteration of this parallel loop to the next; "
               "add a 'reduction' clause, or 'seq'",
               var->name);
        report(REPORT_NOTE, first_assignment(stmt->body, var), "'%s' is assigned here", var->name);
    }
}

static void warn_about_lost_atomics(const struct ir_function *kernel)
{
    struct atomic_search atomics = find_atomics(kernel, kernel->body);
    for (size_t i = 0; !atomics.is_guessed && i < kernel->vars.count; i++)
        if (bitset_has(&atomics.targets, i) && kernel->vars.at[i]->is_implicit_copy)
            report(REPORT_WARNING, kernel->location,
                   "each gang updates its own copy of '%s' atomically, and the host sees none; "
                   "add 'copy(%s)', or 'firstprivate(%s)' if that is meant",
                   kernel->vars.at[i]->name, kernel->vars.at[i]->name, kernel->vars.at[i]->name);
}

static void warn_about_lost_reductions(const struct ir_stmt *stmt)
{
    for (size_t i = 0; i < stmt->loop->reductions.count; i++) {
        const struct ir_reduction *reduction = &stmt->loop->reductions.at[i];
        const struct ir_var *var = reduction->target;
        if (var && var->is_implicit_copy && !bitset_has(&stmt->live_after, var->id))
            report(REPORT_WARNING, reduction->location,
                   "the result in '%s' stays in each gang, and nothing reads it; add 'copy(%s)' "
                   "to the compute construct",
                   var->name, var->name);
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

void classify_scalars(struct ir_region *region)
{
    struct ir_function *kernel = region->kernel;
    extend_reductions(region);

    struct ir_block loops = ir_all_loops(kernel->body);
    struct bitset warned = {0}, pinned = {0};
    for (size_t i = 0; i < loops.count; i++)
        if (loops.at[i]->loop->is_independent)
            warn_about_carried(kernel, loops.at[i], &warned);

    liveness_of(kernel, kernel->body);
    for (size_t i = 0; i < loops.count; i++)
        warn_about_lost_reductions(loops.at[i]);
    warn_about_lost_atomics(kernel);

    find_pinned(kernel->body, &pinned);
    privatise_block(kernel, &kernel->body, &pinned);
    simplify(kernel);

    liveness_of(kernel, kernel->body);
    ir_expand(&kernel->body, keep_last_values, kernel);
    extend_reductions(region);
}
