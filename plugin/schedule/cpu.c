/* The cpu schedule.  A gang is one thread and takes one contiguous chunk of a
   gang loop.  Worker and vector loops are plain counted loops, which the
   device's compiler vectorises.  */

#include "analysis/effects.h"
#include "kernel/walk.h"
#include "schedule/iterations.h"
#include "schedule/reduce.h"
#include "schedule/schedule.h"

/* The compilers vectorise no floating-point min or max reduction, but they do
   vectorise the update of an array with one accumulator per iteration.  */
enum { STRIP_LENGTH = 128 };

struct cpu_loop {
    struct ir_stmt *stmt;
    enum ir_simd simd;
    const struct ir_expr *first, *end;
    LIST(struct ir_reduction) stripped;
    LIST(struct ir_var *) strips;
};

static bool has_own_objects(const struct ir_function *function, const struct ir_stmt *stmt,
                            const struct effects *effects)
{
    for (size_t i = 0; i < function->vars.count; i++) {
        const struct ir_var *var = function->vars.at[i];
        if (var->is_object && !var->home && ir_loop_within(var->scope, stmt->loop) &&
            effects_mention(effects, var))
            return true;
    }
    return effects->calls_use_objects;
}

/* SIMD lanes would share the one copy that a thread has of a private object.  */
static enum ir_simd simd_of(const struct ir_function *function,
                            const struct definitions *definitions, struct ir_stmt *stmt)
{
    struct effects effects = effects_of(stmt->body);
    if (!stmt->loop->is_independent || effects.has_loops || effects.has_atomics)
        return IR_SIMD_UNKNOWN;
    if (has_own_objects(function, stmt, &effects) || writes_shared_private(definitions, stmt))
        return stmt->loop->reductions.count ? IR_SIMD_IF_SAFE : IR_SIMD_UNKNOWN;
    return IR_SIMD_SAFE;
}

/* One thread needs no copy of an array that no other gang writes.  */
static void reduce_arrays_in_place(struct ir_stmt *stmt)
{
    struct ir_loop *loop = stmt->loop;
    size_t kept = 0;
    for (size_t i = 0; i < loop->reductions.count; i++) {
        struct ir_reduction *reduction = &loop->reductions.at[i];
        if (reduce_is_array(reduction) && reduction->count > 1 && loop->dimensions.count &&
            reduction->delivery == IR_DELIVER_DIRECT)
            ir_substitute(stmt->body, IR_ADDRESS, reduction->copy, reduction->destination);
        else
            loop->reductions.at[kept++] = *reduction;
    }
    loop->reductions.count = kept;
}

/* The first iteration of GANG.  The first gangs take one more than the rest.  */
static const struct ir_expr *chunk_start(struct ir_cursor at, const struct ir_loop *loop,
                                         const struct ir_expr *gang)
{
    const struct ir_expr *total = ir_read(loop->total), *gangs = iterations_launch_value(IR_GANGS);
    const struct ir_expr *start = ir_binary(IR_MULTIPLY, gang, ir_binary(IR_DIVIDE, total, gangs));
    const struct ir_expr *extra = emit_value(at, ir_binary(IR_REMAINDER, total, gangs));
    return emit_value(at, ir_binary(IR_ADD, start, ir_min(gang, extra)));
}

static void choose_range(struct ir_cursor at, struct cpu_loop *cpu)
{
    const struct ir_loop *loop = cpu->stmt->loop;
    cpu->first = ir_u64(0);
    cpu->end = ir_read(loop->total);
    if (loop->levels & ACCRT_GANG) {
        const struct ir_expr *gang = iterations_launch_value(IR_GANG);
        cpu->first = chunk_start(at, loop, gang);
        cpu->end = chunk_start(at, loop, ir_binary(IR_ADD, gang, ir_u64(1)));
    }
}

static void choose_strips(struct ir_function *function, struct cpu_loop *cpu)
{
    struct ir_loop *loop = cpu->stmt->loop;
    for (size_t i = 0; cpu->simd == IR_SIMD_SAFE && i < loop->reductions.count; i++) {
        struct ir_reduction reduction = loop->reductions.at[i];
        reduction.type = ir_value_type(reduction.type);
        if (!ir_is_real(reduction.type) || reduce_is_array(&reduction) ||
            (reduction.op != REDUCE_MAX && reduction.op != REDUCE_MIN))
            continue;
        struct ir_datatype strip = ir_blob(STRIP_LENGTH * reduction.type.size, reduction.type.size);
        LIST_PUSH(cpu->stripped, reduction);
        LIST_PUSH(cpu->strips, ir_new_var(function, strip, "strip"));
    }
}

enum strip_move { STRIP_CLEAR, STRIP_LOAD, STRIP_STORE, STRIP_COMBINE };

static void move_strips(struct ir_cursor at, const struct cpu_loop *cpu, enum strip_move move,
                        const struct ir_expr *position)
{
    for (size_t i = 0; i < cpu->strips.count; i++) {
        const struct ir_reduction *r = &cpu->stripped.at[i];
        const struct ir_expr *address = ir_element(ir_address(cpu->strips.at[i]), r->type, position);
        const struct ir_expr *stored = ir_load(r->type, address, 0);
        if (move == STRIP_CLEAR || move == STRIP_STORE)
            emit_store(at, r->type, address,
                       move == STRIP_CLEAR ? reduce_identity(r) : ir_read(r->copy), 0);
        else
            emit_assign(at, r->copy,
                        move == STRIP_LOAD ? stored : reduce_combine(r, ir_read(r->copy), stored));
    }
}

static void sweep_strips(struct ir_cursor at, const struct cpu_loop *cpu, enum strip_move move)
{
    if (!cpu->strips.count)
        return;
    struct ir_var *position = ir_new_var(at.function, ir_scalar(IR_U64), "position");
    const struct ir_expr *used =
        emit_value(at, ir_min(ir_binary(IR_SUBTRACT, cpu->end, cpu->first), ir_u64(STRIP_LENGTH)));
    move_strips(emit_for(at, position, ir_u64(0), used, ir_u64(1)), cpu, move, ir_read(position));
}

/* LENGTH iterations from number START, over which only the last index moves.  */
static void emit_run(struct ir_cursor at, const struct cpu_loop *cpu, const struct ir_expr *start,
                     const struct ir_expr *length)
{
    const struct ir_loop *loop = cpu->stmt->loop;
    const struct ir_dimension *last = &loop->dimensions.at[loop->dimensions.count - 1];
    struct ir_var *position = ir_new_var(at.function, ir_scalar(IR_U64), "position");
    struct ir_cursor body = emit_for(at, position, ir_u64(0), length, ir_u64(1));
    at.block->at[at.block->count - 1]->simd = cpu->simd;
    emit_assign(body, loop->iteration, ir_binary(IR_ADD, start, ir_read(position)));
    move_strips(body, cpu, STRIP_LOAD, ir_read(position));
    emit_block(body, cpu->stmt->body);
    move_strips(body, cpu, STRIP_STORE, ir_read(position));
    emit_assign(body, last->index, iterations_next_index(last));
}

static void emit_runs(struct ir_cursor at, const struct cpu_loop *cpu)
{
    const struct ir_loop *loop = cpu->stmt->loop;
    if (loop->dimensions.count == 1 && !cpu->strips.count) {
        iterations_seek(at, loop, cpu->first);
        emit_run(at, cpu, cpu->first, emit_value(at, ir_binary(IR_SUBTRACT, cpu->end, cpu->first)));
        return;
    }
    struct ir_var *start = ir_new_var(at.function, ir_scalar(IR_U64), "start");
    struct ir_var *length = ir_new_var(at.function, ir_scalar(IR_U64), "length");
    length->is_temporary = false;
    at = emit_for(at, start, cpu->first, cpu->end, ir_read(length));
    const struct ir_expr *position = iterations_seek(at, loop, ir_read(start));
    const struct ir_expr *row = loop->dimensions.at[loop->dimensions.count - 1].count;
    emit_assign(at, length,
                ir_min(ir_binary(IR_SUBTRACT, cpu->end, ir_read(start)),
                       ir_binary(IR_SUBTRACT, row, position)));
    if (cpu->strips.count)
        emit_assign(at, length, ir_min(ir_read(length), ir_u64(STRIP_LENGTH)));
    emit_run(at, cpu, ir_read(start), ir_read(length));
}

static void lower_loop(struct ir_block *out, struct ir_stmt *stmt, void *function)
{
    struct ir_cursor at = {function, out, stmt->location};
    if (stmt->kind != IR_LOOP) {
        LIST_PUSH(*out, stmt);
        return;
    }
    struct ir_loop *loop = stmt->loop;
    struct cpu_loop cpu = {.stmt = stmt, .simd = stmt->simd};
    reduce_begin(at, loop);
    if (loop->dimensions.count) {
        iterations_evaluate(at, loop);
        choose_range(at, &cpu);
        choose_strips(function, &cpu);
        sweep_strips(at, &cpu, STRIP_CLEAR);
        emit_runs(at, &cpu);
        sweep_strips(at, &cpu, STRIP_COMBINE);
    } else {
        emit_block(at, stmt->body);
    }
    reduce_end(at, loop);
}

void lower_for_cpu(struct ir_function *function)
{
    struct definitions definitions = definitions_of(function);
    struct ir_block loops = ir_all_loops(function->body);
    for (size_t i = 0; i < loops.count; i++)
        loops.at[i]->simd = simd_of(function, &definitions, loops.at[i]);
    for (size_t i = 0; i < loops.count; i++)
        reduce_arrays_in_place(loops.at[i]);
    ir_expand(&function->body, lower_loop, function);
}
