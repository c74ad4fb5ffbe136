#include "codegen/reduce.h"

#include <math.h>

#include "codegen/iterations.h"
#include "kernel/walk.h"

static const struct ir_expr *extreme(struct ir_datatype type, bool is_greatest)
{
    if (ir_is_real(type))
        return ir_number(type, is_greatest ? INFINITY : -INFINITY);
    uint64_t least = ir_is_signed(type) ? UINT64_C(1) << (8 * type.size - 1) : 0;
    return ir_constant(type, least - is_greatest);
}

const struct ir_expr *reduce_identity(const struct ir_reduction *reduction)
{
    struct ir_datatype type = reduction->type;
    /* Adding a positive zero would change a negative one.  */
    if (reduction->op == REDUCE_ADD && reduction->is_implicit && !ir_is_integer(type))
        return ir_is_real(type) ? ir_number(type, -0.0)
                                : ir_binary(IR_COMPLEX, ir_number(ir_part_type(type), -0.0),
                                            ir_number(ir_part_type(type), -0.0));
    if (reduction->starts_as_nan)
        return ir_number(type, NAN);
    switch (reduction->op) {
    case REDUCE_MAX: return extreme(type, false);
    case REDUCE_MIN: return extreme(type, true);
    case REDUCE_BIT_AND: return ir_number(type, -1);
    case REDUCE_MULTIPLY:
    case REDUCE_EQV:
    case REDUCE_AND: return ir_number(type, 1);
    default: return ir_number(type, 0);
    }
}

/* Partial results may overflow in an order that the source never computes.  */
static const struct ir_expr *wrapping(enum ir_op op, const struct ir_expr *a,
                                      const struct ir_expr *b)
{
    if (!ir_is_signed(a->type))
        return ir_binary(op, a, b);
    return ir_convert(a->type, ir_binary(op, ir_convert(ir_integer(a->type.size, false), a), b));
}

const struct ir_expr *reduce_combine(const struct ir_reduction *reduction, const struct ir_expr *a,
                                     const struct ir_expr *b)
{
    if (reduction->starts_as_nan && ir_is_real(a->type))
        return ir_select(ir_binary(IR_NOT_EQUAL, a, a), b,
                         reduction->op == REDUCE_MAX ? ir_max(a, b) : ir_min(a, b));
    switch (reduction->op) {
    case REDUCE_ADD: return wrapping(IR_ADD, a, b);
    case REDUCE_MULTIPLY: return wrapping(IR_MULTIPLY, a, b);
    case REDUCE_MAX: return ir_max(a, b);
    case REDUCE_MIN: return ir_min(a, b);
    case REDUCE_BIT_AND: return ir_binary(IR_AND, a, b);
    case REDUCE_BIT_OR: return ir_binary(IR_OR, a, b);
    case REDUCE_NEQV:
    case REDUCE_BIT_XOR: return ir_binary(IR_XOR, a, b);
    case REDUCE_EQV: return ir_convert(a->type, ir_binary(IR_EQUAL, a, b));
    default:
        return ir_convert(a->type, ir_binary(reduction->op == REDUCE_AND ? IR_AND : IR_OR,
                                             ir_is_nonzero(a), ir_is_nonzero(b)));
    }
}

bool reduce_is_array(const struct ir_reduction *reduction)
{
    return reduction->copy->type.kind == IR_BLOB;
}

bool reduce_is_single(const struct ir_reduction *reduction)
{
    return reduction->length->op == IR_CONSTANT && reduction->length->bits == 1;
}

/* The reduced scalar of element INDEX in the array at START.  */
static const struct ir_expr *member_address(const struct ir_reduction *reduction,
                                            const struct ir_expr *start,
                                            const struct ir_expr *index)
{
    return ir_offset(ir_element(start, ir_blob(reduction->stride, 1), index),
                     (int64_t)reduction->member);
}

struct ir_cursor reduce_each_element(struct ir_cursor at, const struct ir_reduction *reduction,
                                     const struct ir_expr **index)
{
    *index = ir_u64(0);
    if (reduce_is_single(reduction))
        return at;
    struct ir_var *element = ir_new_var(at.function, ir_scalar(IR_U64), "element");
    *index = ir_read(element);
    return emit_for(at, element, ir_u64(0), reduction->length, ir_u64(1));
}

static const struct ir_expr *element_address(const struct ir_reduction *reduction,
                                             const struct ir_expr *index)
{
    return member_address(reduction, ir_address(reduction->copy), index);
}

const struct ir_expr *reduce_element(const struct ir_reduction *reduction,
                                     const struct ir_expr *index)
{
    if (!reduce_is_array(reduction))
        return ir_read(reduction->copy);
    return ir_load(reduction->type, element_address(reduction, index), IR_MAY_ALIAS);
}

/* The partials of a reduction are its destination and length, then the elements of each
   gang in turn.  They start at what those before it take, times the number of gangs.  */
enum { PARTIALS_HEADER = 16 };

static const struct ir_expr *partials_of(const struct ir_reduction *reduction)
{
    const struct ir_expr *before = ir_u64(reduction->partial_offset);
    if (reduction->partial_arrays)
        before = ir_binary(
            IR_ADD, before,
            ir_binary(IR_MULTIPLY, ir_special(IR_ARRAY_BYTES), ir_u64(reduction->partial_arrays)));
    return ir_binary(IR_OFFSET, ir_slot(IR_PTR, ACCRT_SLOT_PARTIALS),
                     ir_binary(IR_MULTIPLY, ir_slot(IR_U64, ACCRT_SLOT_GANGS), before));
}

static const struct ir_expr *partial_address(const struct ir_reduction *reduction,
                                             const struct ir_expr *gang,
                                             const struct ir_expr *index)
{
    index = ir_binary(IR_ADD, ir_binary(IR_MULTIPLY, gang, reduction->length), index);
    return ir_element(ir_offset(partials_of(reduction), PARTIALS_HEADER), reduction->type, index);
}

static bool may_be_empty(const struct ir_reduction *reduction)
{
    return reduction->length->op != IR_CONSTANT;
}

/* The first gang does, unless there is a REASON not to.  */
static void write_header(struct ir_cursor at, const struct ir_reduction *reduction,
                         const struct ir_expr *reason)
{
    at = emit_if(at, ir_unary(IR_NOT, ir_binary(IR_OR, iterations_launch_value(IR_GANG), reason)));
    emit_store(at, ir_scalar(IR_PTR), partials_of(reduction), reduction->destination, 0);
    if (may_be_empty(reduction))
        emit_store(at, ir_scalar(IR_U64), ir_offset(partials_of(reduction), sizeof(uint64_t)),
                   reduction->length, 0);
}

static void deliver_partial(struct ir_cursor at, const struct ir_reduction *reduction,
                            const struct ir_expr *index, const struct ir_expr *value)
{
    const struct ir_expr *gang = iterations_launch_value(IR_GANG);
    emit_store(at, reduction->type, partial_address(reduction, gang, index), value, 0);
    if (!may_be_empty(reduction))
        write_header(at, reduction, index);
}

static void deliver_atomically(struct ir_cursor at, const struct ir_reduction *reduction,
                               const struct ir_expr *address, const struct ir_expr *value)
{
    struct ir_datatype bits = ir_integer(reduction->type.size, false);
    bool is_integer = ir_is_integer(reduction->type), is_word = bits.size >= 4;
    if (is_word && reduction->op == REDUCE_ADD && (is_integer || ir_is_real(reduction->type))) {
        emit_atomic(at, "add", is_integer ? bits : reduction->type, address, value, NULL);
        return;
    }
    if (is_word && is_integer && (reduction->op == REDUCE_MIN || reduction->op == REDUCE_MAX)) {
        emit_atomic(at, reduction->op == REDUCE_MIN ? "min" : "max", reduction->type, address,
                    value, NULL);
        return;
    }
    struct ir_label *done = ir_new_label(at.function);
    struct ir_cursor retry = ir_inside(at, emit(at, IR_REPEAT));
    const struct ir_expr *old = emit_atomic(retry, "load", bits, address, NULL, NULL);
    const struct ir_expr *wanted =
        reduce_combine(reduction, ir_bitcast(reduction->type, old), value);
    const struct ir_expr *seen =
        emit_atomic(retry, "cas", bits, address, old, ir_bitcast(bits, wanted));
    emit_goto(emit_if(retry, ir_binary(IR_EQUAL, seen, old)), done);
    emit_label(at, done);
}

/* Whether A and B, which are no complex numbers, differ in more than the bits of a NaN.  */
static const struct ir_expr *differs(const struct ir_expr *a, const struct ir_expr *b)
{
    const struct ir_expr *unequal = ir_binary(IR_NOT_EQUAL, a, b);
    if (!ir_is_real(a->type))
        return unequal;
    struct ir_datatype single = ir_scalar(IR_F32), bits = ir_scalar(IR_U32);
    return ir_binary(IR_OR, unequal,
                     ir_binary(IR_NOT_EQUAL, ir_bitcast(bits, ir_convert(single, a)),
                               ir_bitcast(bits, ir_convert(single, b))));
}

/* A loop that updates nothing leaves the variable of an implicit reduction alone.  That may be an
   absent argument, or a constant.  */
static struct ir_cursor if_updated(struct ir_cursor at, const struct ir_reduction *reduction,
                                   const struct ir_expr *value)
{
    const struct ir_expr *identity = reduce_identity(reduction);
    if (!reduction->is_implicit || (reduction->target && !reduction->target->home))
        return at;
    if (reduction->starts_as_nan)
        return emit_if(at, ir_binary(IR_EQUAL, value, value));
    if (!ir_is_complex(value->type))
        return emit_if(at, differs(value, identity));
    return emit_if(
        at,
        ir_binary(
            IR_OR, differs(ir_unary(IR_REAL_PART, value), ir_unary(IR_REAL_PART, identity)),
            differs(ir_unary(IR_IMAGINARY_PART, value), ir_unary(IR_IMAGINARY_PART, identity))));
}

/* The variable's value, if it was OLD before the loop that has given VALUE.  */
static const struct ir_expr *result_of(const struct ir_reduction *reduction,
                                       const struct ir_expr *old, const struct ir_expr *value)
{
    const struct ir_expr *result = reduce_combine(reduction, old, value);
    if (!reduction->replaces_nan || reduction->starts_as_nan)
        return result;
    return ir_select(ir_binary(IR_AND, ir_binary(IR_NOT_EQUAL, old, old),
                               ir_binary(IR_NOT_EQUAL, value, reduce_identity(reduction))),
                     value, result);
}

void reduce_deliver(struct ir_cursor at, const struct ir_reduction *reduction,
                    const struct ir_expr *index, const struct ir_expr *value)
{
    if (reduction->target) {
        emit_assign(if_updated(at, reduction, value), reduction->target,
                    result_of(reduction, ir_read(reduction->target), value));
        return;
    }
    value = emit_value(at, value);
    const struct ir_expr *address = member_address(reduction, reduction->destination, index);
    if (reduction->delivery == IR_DELIVER_DEFERRED)
        deliver_partial(at, reduction, index, value);
    else if (reduction->delivery == IR_DELIVER_ATOMIC)
        deliver_atomically(if_updated(at, reduction, value), reduction, address, value);
    else
        emit_store(if_updated(at, reduction, value), reduction->type, address,
                   result_of(reduction, ir_load(reduction->type, address, IR_MAY_ALIAS), value),
                   IR_MAY_ALIAS);
}

void reduce_begin(struct ir_cursor at, const struct ir_loop *loop)
{
    for (size_t i = 0; i < loop->reductions.count; i++) {
        const struct ir_reduction *reduction = &loop->reductions.at[i];
        const struct ir_expr *index;
        if (reduction->delivery == IR_DELIVER_DEFERRED && may_be_empty(reduction))
            write_header(at, reduction, ir_u64(0));
        struct ir_cursor each = reduce_each_element(at, reduction, &index);
        if (reduce_is_array(reduction))
            emit_store(each, reduction->type, element_address(reduction, index),
                       reduce_identity(reduction), IR_MAY_ALIAS);
        else
            emit_assign(each, reduction->copy, reduce_identity(reduction));
    }
}

void reduce_end(struct ir_cursor at, const struct ir_loop *loop)
{
    for (size_t i = 0; i < loop->reductions.count; i++) {
        const struct ir_reduction *reduction = &loop->reductions.at[i];
        const struct ir_expr *index;
        struct ir_cursor each = reduce_each_element(at, reduction, &index);
        reduce_deliver(each, reduction, index, reduce_element(reduction, index));
    }
}

/* A vector loop from 0 up to COUNT.  */
static struct ir_stmt *emit_vector_loop(struct ir_cursor at, const struct ir_expr *count)
{
    struct ir_stmt *stmt =
        emit_loop_construct(at, (struct ir_dimension){NULL, ir_u64(0), ir_u64(1), count});
    stmt->loop->dimensions.at[0].index = ir_new_var(at.function, count->type, "index");
    stmt->loop->levels = ACCRT_VECTOR;
    return stmt;
}

/* The lanes divide the gangs of a scalar between them, or the elements of an array.  */
static void finish_reduction(struct ir_cursor at, struct ir_reduction model)
{
    const struct ir_reduction *partial = &model;
    if (may_be_empty(partial))
        model.length = emit_value(
            at, ir_load(ir_scalar(IR_U64), ir_offset(partials_of(partial), sizeof(uint64_t)), 0));
    const struct ir_expr *gangs = ir_slot(IR_U64, ACCRT_SLOT_GANGS), *gang, *index = ir_u64(0);
    struct ir_reduction whole = {.op = partial->op,
                                 .type = partial->type,
                                 .copy = ir_new_var(at.function, partial->type, partial->name),
                                 .destination = ir_load(ir_scalar(IR_PTR), partials_of(partial), 0),
                                 .offset = ir_u64(0),
                                 .length = ir_u64(1),
                                 .stride = partial->stride,
                                 .member = partial->member,
                                 .is_implicit = partial->is_implicit,
                                 .replaces_nan = partial->replaces_nan,
                                 .starts_as_nan = partial->starts_as_nan};
    whole.destination = emit_value(at, whole.destination);
    struct ir_stmt *stmt =
        emit_vector_loop(at, reduce_is_single(partial) ? gangs : partial->length);
    struct ir_cursor body = ir_inside(at, stmt), each_gang = body;
    gang = ir_read(stmt->loop->dimensions.at[0].index);
    if (reduce_is_single(partial)) {
        LIST_PUSH(stmt->loop->reductions, whole);
    } else {
        index = gang;
        gang = ir_read(ir_new_var(at.function, gangs->type, "gang"));
        emit_assign(body, whole.copy, reduce_identity(&whole));
        each_gang = emit_for(body, gang->var, ir_u64(0), gangs, ir_u64(1));
        reduce_deliver(body, &whole, index, ir_read(whole.copy));
    }
    const struct ir_expr *value =
        emit_value(each_gang, ir_load(whole.type, partial_address(partial, gang, index), 0));
    emit_assign(each_gang, whole.copy, reduce_combine(&whole, ir_read(whole.copy), value));
}

struct ir_function *reduce_build_finish(struct ir_function *kernel, struct accrt_plan *plan)
{
    struct ir_function *finish = ARENA_NEW(struct ir_function);
    finish->name = arena_format("%s_finish", kernel->name);
    struct ir_block loops = ir_all_loops(kernel->body);
    for (size_t i = 0; i < loops.count; i++) {
        for (size_t j = 0; j < loops.at[i]->loop->reductions.count; j++) {
            struct ir_reduction *reduction = &loops.at[i]->loop->reductions.at[j];
            if (reduction->delivery != IR_DELIVER_DEFERRED)
                continue;
            size_t bytes =
                PARTIALS_HEADER +
                (may_be_empty(reduction) ? 0 : reduction->length->bits * reduction->type.size);
            reduction->partial_arrays = (size_t)plan->partial_arrays;
            plan->partial_arrays += may_be_empty(reduction);
            reduction->partial_offset = (size_t)plan->partial_bytes;
            plan->partial_bytes += (intptr_t)(bytes + -bytes % PARTIALS_HEADER);
            finish_reduction((struct ir_cursor){finish, &finish->body, kernel->location},
                             *reduction);
        }
    }
    return finish->body.count ? finish : NULL;
}
