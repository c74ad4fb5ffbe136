#include "kernel/ir.h"

enum type_class { CLASS_SIGNED, CLASS_UNSIGNED, CLASS_REAL, CLASS_COMPLEX, CLASS_OTHER };

static const struct {
    const char *name;
    size_t size, alignment;
    enum type_class type_class;
} types[] = {
#define TYPE(id, name, size, alignment, class) {name, size, alignment, CLASS_##class},
#include "kernel/types.def"
    {"blob", 0, 1, CLASS_OTHER}};

const struct ir_op_info ir_op_table[IR_OP_COUNT] = {
#define OPERATOR(id, name, operands, c_operator) {name, operands, c_operator},
#include "kernel/operators.def"
};

struct ir_datatype ir_scalar(enum ir_kind kind)
{
    return (struct ir_datatype){kind, types[kind].size, types[kind].alignment};
}

struct ir_datatype ir_blob(size_t size, size_t alignment)
{
    /* C pads a type to its alignment, which must not make a copy longer.  */
    while (size % alignment)
        alignment /= 2;
    return (struct ir_datatype){IR_BLOB, size, alignment};
}

struct ir_datatype ir_integer(size_t size, bool is_signed)
{
    enum ir_kind kind = IR_I8;
    while (types[kind].size < size || (types[kind].type_class == CLASS_SIGNED) != is_signed)
        kind++;
    return ir_scalar(kind);
}

struct ir_datatype ir_part_type(struct ir_datatype type)
{
    return ir_scalar(IR_F32 + (type.kind - IR_C32));
}

struct ir_datatype ir_complex_type(struct ir_datatype part)
{
    return ir_scalar(IR_C32 + (part.kind - IR_F32));
}

const char *ir_type_name(struct ir_datatype type)
{
    if (type.kind == IR_BLOB)
        return arena_format("blob%zu_%zu", type.size, type.alignment);
    return types[type.kind].name;
}

bool ir_same_type(struct ir_datatype a, struct ir_datatype b)
{
    return a.kind == b.kind &&
           (a.kind != IR_BLOB || (a.size == b.size && a.alignment == b.alignment));
}

bool ir_is_integer(struct ir_datatype type)
{
    return ir_is_signed(type) || types[type.kind].type_class == CLASS_UNSIGNED;
}

bool ir_is_signed(struct ir_datatype type)
{
    return types[type.kind].type_class == CLASS_SIGNED;
}

bool ir_is_real(struct ir_datatype type)
{
    return types[type.kind].type_class == CLASS_REAL;
}

bool ir_is_complex(struct ir_datatype type)
{
    return types[type.kind].type_class == CLASS_COMPLEX;
}

bool ir_is_extended(struct ir_datatype type)
{
    enum ir_kind kind = ir_is_complex(type) ? ir_part_type(type).kind : type.kind;
    return kind == IR_F80 || kind == IR_F128;
}

bool ir_is_comparison(enum ir_op op)
{
    return op >= IR_EQUAL && op <= IR_GREATER_EQUAL;
}

bool ir_in_memory(const struct ir_var *var)
{
    return var->is_object || var->home;
}

bool ir_loop_within(const struct ir_loop *inner, const struct ir_loop *outer)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner == outer;
}

bool ir_is_within_team(const struct ir_loop *loop)
{
    return loop->origin && loop->origin->model == FROM_OPENMP &&
           !(loop->origin->leaves & LEAF_DISTRIBUTE);
}

bool ir_divides_among_gangs(const struct ir_loop *loop)
{
    return loop->levels & ACCRT_GANG || loop->gang_dimension > 1;
}

bool ir_is_team_call(const struct ir_stmt *stmt)
{
    return stmt->callee && stmt->callee->level;
}

acc_location ir_source_location(const struct ir_stmt *stmt)
{
    return stmt->inlined_from ? stmt->inlined_from : stmt->location;
}

const char *ir_levels_name(unsigned levels)
{
    static const char *const names[] = {
        "seq",    "gang",        "worker",        "gang worker",
        "vector", "gang vector", "worker vector", "gang worker vector"};
    return names[levels];
}

uint64_t known_trip_count(const struct ir_loop *loop)
{
    uint64_t total = 1;
    for (size_t i = 0; i < loop->dimensions.count; i++) {
        const struct ir_expr *count = loop->dimensions.at[i].count;
        if (count->op != IR_CONSTANT || __builtin_mul_overflow(total, count->bits, &total))
            return UINT64_MAX;
    }
    return total;
}

struct ir_var *reduction_variable(const struct ir_reduction *reduction)
{
    return reduction->target ? reduction->target : reduction->pointer;
}

struct ir_reduction *reduction_of(const struct ir_loop *loop, const struct ir_var *var)
{
    for (size_t i = 0; i < loop->reductions.count; i++)
        if (reduction_variable(&loop->reductions.at[i]) == var)
            return &loop->reductions.at[i];
    return NULL;
}

const struct ir_reduction *reduction_around(const struct ir_loop *loop, const struct ir_var *var)
{
    while (loop && !reduction_of(loop, var))
        loop = loop->parent;
    return loop ? reduction_of(loop, var) : NULL;
}

const struct ir_reduction *reduction_with_copy(const struct ir_loop *loop,
                                               const struct ir_var *copy)
{
    for (size_t i = 0; copy && i < loop->reductions.count; i++)
        if (loop->reductions.at[i].copy == copy)
            return &loop->reductions.at[i];
    return NULL;
}
