/* OpenCL C 1.2 has no pointer that reaches every kind of memory.  So a pointer
   value always means global memory, an object whose address escapes lives in a
   frame there, and only the others can use faster memory.  */

#include "codegen/objects.h"

#include "codegen/lowering.h"
#include "kernel/build.h"
#include "kernel/walk.h"
#include "scalar/aliases.h"
#include "scalar/effects.h"

enum {
    GROUP_BYTES = 8192,   /* leaves room for several work-groups on a compute unit */
    FRAME_ALIGNMENT = 64, /* and keeps the threads of a CPU off each other's cache lines */
    /* A thread's own memory is a stack on a CPU, and scarce on a GPU.  */
    CPU_THREAD_BYTES = 64 << 10,
    GPU_THREAD_BYTES = 4 << 10,
};

static size_t align_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static bool take(size_t *room, size_t size)
{
    if (size > *room)
        return false;
    *room -= size;
    return true;
}

static enum ir_sharing sharing_of(const struct ir_var *var, const struct accrt_plan *plan)
{
    if (!(plan->levels & THREAD_LEVELS))
        return IR_PER_LANE;
    return var->scope ? var->scope->sharing : IR_PER_GANG;
}

/* Atomics on small types update the whole word around them.  */
size_t frame_stride(const struct ir_var *var)
{
    return align_up(var->type.size, var->type.alignment > 4 ? var->type.alignment : 4);
}

static void place_in_frame(struct ir_var *var, enum ir_sharing sharing, struct accrt_plan *plan)
{
    bool is_flexible = var->type.size == IR_FLEXIBLE;
    enum accrt_frame frame = (is_flexible ? ACCRT_GANG_ARRAYS : ACCRT_GANG_BYTES) + sharing;
    size_t used = (size_t)plan->frames[frame];
    var->storage = IR_GANG_FRAME + frame;
    var->frame_offset = is_flexible ? used : align_up(used, var->type.alignment);
    plan->frames[frame] = (intptr_t)(var->frame_offset + (is_flexible ? 1 : frame_stride(var)));
}

static const struct ir_expr *address_of(struct ir_var *var)
{
    return var->home ? var->home : ir_address(var);
}

static unsigned access_to(const struct ir_var *var)
{
    return var->home && !var->is_object ? 0 : IR_MAY_ALIAS;
}

static const struct ir_expr *lower_access(const struct ir_expr *expr, void *data)
{
    (void)data;
    if (!expr->var || !ir_in_memory(expr->var))
        return expr;
    const struct ir_expr *address = address_of(expr->var);
    return expr->op == IR_READ ? ir_load(expr->var->type, address, access_to(expr->var)) : address;
}

static void lower_accesses(struct ir_block *out, struct ir_stmt *stmt, void *function)
{
    struct ir_cursor at = {function, out, stmt->location};
    struct ir_var *var = stmt->var;
    ir_rewrite_operands(stmt, lower_access, NULL);
    if (!var || !ir_in_memory(var)) {
        LIST_PUSH(*out, stmt);
    } else if (stmt->kind == IR_ASSIGN) {
        emit_store(at, var->type, address_of(var), stmt->operands.at[0], access_to(var));
    } else {
        stmt->var = ir_new_var(function, var->type, NULL);
        stmt->var->is_object = false;
        LIST_PUSH(*out, stmt);
        emit_store(at, var->type, address_of(var), ir_read(stmt->var), access_to(var));
    }
}

void access_objects_explicitly(struct ir_function *function, struct ir_block *block)
{
    ir_expand(block, lower_accesses, function);
}

/* A parameter arrives in a register, whatever its type.  */
static void receive_parameters(struct ir_function *function)
{
    struct ir_block body = {0};
    struct ir_cursor at = {function, &body, function->location};
    for (size_t i = 0; i < function->parameters.count; i++) {
        struct ir_var *var = function->parameters.at[i];
        if (!var->is_object)
            continue;
        struct ir_var *incoming = ir_new_var(function, var->type, var->name);
        incoming->is_object = false;
        function->parameters.at[i] = incoming;
        emit_assign(at, var, ir_read(incoming));
    }
    emit_block(at, function->body);
    function->body = body;
}

const struct ir_expr *interleaved_address(const struct ir_expr *address, struct ir_datatype element,
                                          const struct ir_expr *start, const struct ir_expr *lane,
                                          const struct ir_expr *lanes)
{
    const struct ir_expr *offset = ir_i64(0);
    for (; address->op == IR_OFFSET; address = address->operands[0])
        offset = ir_add(address->operands[1], offset);
    return ir_element(ir_binary(IR_OFFSET, start, ir_multiply(offset, lanes)), element, lane);
}

static const struct ir_expr *among_lanes(const struct ir_expr *address, struct ir_datatype element)
{
    const struct ir_expr *root = ir_address_root(address);
    if (root->op != IR_ADDRESS || !root->var->is_interleaved)
        return address;
    return interleaved_address(address, element, root, ir_special(IR_LANE),
                               ir_convert(ir_scalar(IR_I64), ir_special(IR_LANES)));
}

static const struct ir_expr *interleave_load(const struct ir_expr *expr, void *data)
{
    (void)data;
    return expr->op == IR_LOAD
               ? ir_load(expr->type, among_lanes(expr->operands[0], expr->type), expr->access)
               : expr;
}

static void interleave_statement(struct ir_stmt *stmt, void *data)
{
    ir_rewrite_operands(stmt, interleave_load, data);
    if (stmt->kind == IR_STORE)
        stmt->operands.at[0] = among_lanes(stmt->operands.at[0], stmt->operands.at[1]->type);
}

/* The lanes of a GPU are fastest with neighbouring addresses.  An object's copies can have those if all
   its accesses have one size.  */
static void interleave_lane_frames(struct ir_function *function)
{
    bool has_candidate = false;
    for (size_t i = 0; i < function->vars.count; i++)
        has_candidate |= function->vars.at[i]->is_interleaved;
    if (!has_candidate)
        return;
    size_t *sizes = ARENA_ARRAY(size_t, function->vars.count);
    access_list accesses = accesses_of(function->body);
    for (const struct access *access = accesses.at; access < accesses.at + accesses.count;
         access++) {
        const struct ir_expr *root = access->address ? ir_address_root(access->address) : NULL;
        if (!root || root->op != IR_ADDRESS)
            continue;
        size_t *size = &sizes[root->var->id];
        root->var->is_interleaved &=
            access->type.kind != IR_BLOB && (!*size || *size == access->type.size);
        *size = access->type.size;
    }
    ir_visit(function->body, interleave_statement, NULL);
}

void place_objects(struct lowering *lowering)
{
    struct ir_function *function = lowering->function;
    struct accrt_plan *plan = lowering->plan;
    /* Sequential routines may call each other deeply, so each gets the smaller room.  */
    size_t thread_bytes =
        lowering->schedule == ACCRT_SCHEDULE_CPU && (lowering->launch || function->level)
            ? CPU_THREAD_BYTES
            : GPU_THREAD_BYTES;
    receive_parameters(function);
    access_objects_explicitly(function, &function->body);
    struct effects effects = effects_of(function->body);
    /* OpenCL lets only a kernel declare work-group memory.  */
    size_t group_bytes = function->level ? 0 : GROUP_BYTES;
    for (size_t i = 0; i < function->vars.count; i++) {
        struct ir_var *var = function->vars.at[i];
        if (!bitset_has(&effects.addressed, i) || var->storage == IR_GROUP_MEMORY)
            continue;
        enum ir_sharing sharing = sharing_of(var, plan);
        bool escapes = bitset_has(&effects.escaped, i);
        if (!escapes && sharing == IR_PER_LANE && take(&thread_bytes, var->type.size))
            var->storage = IR_THREAD_MEMORY;
        else if (!escapes && sharing == IR_PER_GANG && take(&group_bytes, var->type.size))
            var->storage = IR_GROUP_MEMORY;
        else
            place_in_frame(var, sharing, plan);
        var->is_interleaved = lowering->schedule == ACCRT_SCHEDULE_GPU && !escapes &&
                              (var->storage == IR_LANE_FRAME || var->storage == IR_LANE_ARRAY);
    }
    interleave_lane_frames(function);
    for (int i = ACCRT_GANG_BYTES; i <= ACCRT_LANE_BYTES; i++)
        plan->frames[i] = (intptr_t)align_up((size_t)plan->frames[i], FRAME_ALIGNMENT);
}

bool has_reachable_objects(const struct ir_function *function)
{
    struct effects effects = effects_of(function->body);
    for (size_t i = 0; i < function->vars.count; i++)
        if (bitset_has(&effects.escaped, i) && !function->vars.at[i]->home &&
            function->vars.at[i]->storage != IR_GROUP_MEMORY)
            return true;
    return false;
}

bool uses_own_objects(const struct ir_function *function, struct ir_block block)
{
    struct effects effects = effects_of(block);
    for (size_t i = 0; i < function->vars.count; i++) {
        const struct ir_var *var = function->vars.at[i];
        if (effects_mention(&effects, var) && ir_in_memory(var) && !var->home)
            return true;
    }
    return false;
}
