/* The objects of an iteration, and copies of blobs.  An object can be interleaved if all accesses
   to it have one size, and its address goes nowhere else.  */

#include <string.h>

#include "codegen/objects.h"
#include "codegen/vectors.h"
#include "kernel/build.h"
#include "kernel/walk.h"
#include "scalar/affine.h"
#include "scalar/aliases.h"
#include "scalar/effects.h"
#include "vectorise/prepare.h"

/* A longer copy is a loop.  */
enum { MOST_WORDS = 16 };

struct interleaver {
    struct ir_function *function;
    const struct ir_loop *loop;
    struct prepared *prepared;
    struct ir_datatype *elements; /* of each object, by id; void if none is known */
    struct ir_var **twins;
};

/* The object of an iteration that ADDRESS lies in, or null.  */
static struct ir_var *own_object(const struct interleaver *v, const struct ir_expr *address)
{
    const struct ir_expr *root = address ? ir_address_root(address) : NULL;
    return root && root->op == IR_ADDRESS && ir_loop_within(root->var->scope, v->loop) ? root->var
                                                                                       : NULL;
}

static struct interleaver interleaver_for(struct ir_function *function, const struct ir_loop *loop,
                                          struct prepared *prepared)
{
    struct interleaver v = {function, loop, prepared,
                            ARENA_ARRAY(struct ir_datatype, function->vars.count),
                            ARENA_ARRAY(struct ir_var *, function->vars.count)};
    access_list accesses = accesses_of(prepared->body);
    for (const struct access *access = accesses.at; access < accesses.at + accesses.count;
         access++) {
        const struct ir_var *object = own_object(&v, access->address);
        if (!object || access->type.kind == IR_BLOB)
            continue;
        size_t known = v.elements[object->id].size;
        if (access->type.size < 4 || (known && known != access->type.size))
            prepared->obstacle = "a private array or structure has members of several sizes, or "
                                 "small ones";
        v.elements[object->id] = access->type;
    }
    return v;
}

/* The type in which to move the bytes from FROM, which is null for zeros, to TO.  */
static struct ir_datatype word_for(const struct interleaver *v, const struct ir_expr *to,
                                   const struct ir_expr *from, size_t alignment)
{
    const struct ir_var *objects[] = {own_object(v, to), own_object(v, from)};
    for (int i = 0; i < 2; i++)
        if (objects[i] && v->elements[objects[i]->id].size)
            return v->elements[objects[i]->id];
    return alignment >= 4 ? ir_integer(alignment >= 8 ? 8 : 4, true) : ir_scalar(IR_VOID);
}

static void emit_word(struct ir_cursor at, struct ir_datatype word, const struct ir_expr *to,
                      const struct ir_expr *from, const struct ir_expr *index)
{
    emit_store(at, word, ir_element(to, word, index),
               from ? ir_load(word, ir_element(from, word, index), IR_MAY_ALIAS)
                    : ir_number(word, 0),
               IR_MAY_ALIAS);
}

/* Returns false if the BYTES may not be whole words.  An address must not change on the way.  */
static bool emit_copy(struct ir_cursor at, struct ir_datatype word, const struct ir_expr *to,
                      const struct ir_expr *from, const struct ir_expr *bytes)
{
    int64_t content = 0;
    atom_list atoms = {0};
    if (word.size)
        content = polynomial_content(affine_value(&(struct affine){.atoms = &atoms}, bytes), 0);
    if (!content || content % (int64_t)word.size || reads_memory(to) ||
        (from && reads_memory(from)))
        return false;
    const struct ir_expr *count =
        ir_divide(ir_convert(ir_scalar(IR_U64), bytes), ir_u64(word.size));
    if (count->op == IR_CONSTANT && count->bits <= MOST_WORDS) {
        for (uint64_t i = 0; i < count->bits; i++)
            emit_word(at, word, to, from, ir_u64(i));
        return true;
    }
    struct ir_var *index = ir_new_var(at.function, count->type, "word");
    count = emit_value(at, count);
    emit_word(emit_for(at, index, ir_u64(0), count, ir_u64(1)), word, to, from, ir_read(index));
    return true;
}

static bool expand_call(const struct interleaver *v, struct ir_cursor at,
                        const struct ir_stmt *stmt)
{
    const struct ir_expr *const *operands = stmt->operands.at;
    bool is_clearing = strcmp(stmt->name, "acc_memset") == 0 && ir_is_integer_equal(operands[1], 0);
    bool is_apart = strcmp(stmt->name, "acc_memmove") == 0 &&
                    own_object(v, operands[0]) != own_object(v, operands[1]);
    const struct ir_expr *from = is_apart ? operands[1] : NULL;
    return (is_clearing || is_apart) && !stmt->var &&
           emit_copy(at, word_for(v, operands[0], from, 1), operands[0], from, operands[2]);
}

static bool expand_store(const struct interleaver *v, struct ir_cursor at,
                         const struct ir_stmt *stmt)
{
    const struct ir_expr *to = stmt->operands.at[0], *value = stmt->operands.at[1];
    const struct ir_expr *from = value->op == IR_LOAD ? value->operands[0] : NULL;
    return value->type.kind == IR_BLOB && (from || value->op == IR_CONSTANT) &&
           !((stmt->access | value->access) & IR_VOLATILE) &&
           emit_copy(at, word_for(v, to, from, value->type.alignment), to, from,
                     ir_u64(value->type.size));
}

static void expand_blob(struct ir_block *out, struct ir_stmt *stmt, void *data)
{
    const struct interleaver *v = data;
    struct ir_cursor at = {v->function, out, stmt->location};
    if (!(stmt->kind == IR_STORE && expand_store(v, at, stmt)) &&
        !(stmt->kind == IR_CALL && !stmt->callee && expand_call(v, at, stmt)))
        LIST_PUSH(*out, stmt);
}

void expand_blobs(struct ir_function *function, const struct ir_loop *loop, struct prepared *p)
{
    struct interleaver v = interleaver_for(function, loop, p);
    ir_expand(&p->body, expand_blob, &v);
}

static const struct ir_expr *interleaved(const struct interleaver *v, const struct ir_expr *address)
{
    const struct ir_var *object = own_object(v, address);
    if (!object || !v->twins[object->id])
        return address;
    return interleaved_address(address, v->elements[object->id], ir_address(v->twins[object->id]),
                               ir_read(v->prepared->lane), vector_lanes(1));
}

static const struct ir_expr *interleave_load(const struct ir_expr *expr, void *v)
{
    return expr->op == IR_LOAD
               ? ir_load(expr->type, interleaved(v, expr->operands[0]), expr->access)
               : expr;
}

static void interleave_statement(struct ir_stmt *stmt, void *v)
{
    ir_rewrite_operands(stmt, interleave_load, v);
    if (stmt->kind == IR_STORE)
        stmt->operands.at[0] = interleaved(v, stmt->operands.at[0]);
}

void interleave_objects(struct ir_function *function, const struct ir_loop *loop,
                        struct prepared *p, size_t room_checks)
{
    struct interleaver v = interleaver_for(function, loop, p);
    struct effects effects = effects_of(p->body);
    bool needs_small_room = false;
    for (size_t i = 0, count = function->vars.count; i < count; i++) {
        const struct ir_var *var = function->vars.at[i];
        if (!bitset_has(&effects.addressed, i) || !ir_loop_within(var->scope, loop))
            continue;
        bool is_flexible = var->type.size == IR_FLEXIBLE;
        size_t bytes = is_flexible ? MOST_OBJECT_BYTES : var->type.size;
        if (bitset_has(&effects.escaped, i))
            p->obstacle = "it keeps or passes on the address of a private variable";
        else if (bytes > MOST_OBJECT_BYTES)
            p->obstacle = "a private array is too large to have a copy for each lane";
        if (is_flexible && var->has_room_check && room_checks)
            room_checks--;
        else
            needs_small_room |= is_flexible;
        v.twins[i] = ir_new_var(function, ir_blob(bytes * VECTOR_MAX_LANES, 64), var->name);
        bitset_add(&p->objects, v.twins[i]->id);
    }
    if (needs_small_room)
        p->guard =
            ir_both(p->guard, ir_less_equal(ir_special(IR_ARRAY_BYTES), ir_u64(MOST_OBJECT_BYTES)));
    if (!p->obstacle)
        ir_visit(p->body, interleave_statement, &v);
}
