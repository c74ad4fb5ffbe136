/* Adjacent nests of a kernels region become one, if no iteration of that depends on another.  Each
   then does for its own elements what the nests did, in their order, so no result changes.

       for (i < n) a[i] = b[i] + 1;      for (i < n) {
       t = 2 * u;                            a[i] = b[i] + 1;      after  t = 2 * u;
       for (j < m) c[j] = t * a[j];          c[i] = t * a[i];      and if  m == n
                                         }  */

#include <assert.h>

#include "kernel/build.h"
#include "kernel/walk.h"
#include "parallelise/nest.h"
#include "scalar/definitions.h"
#include "scalar/effects.h"
#include "scalar/liveness.h"

/* Larger bodies gain little, and take registers and time to analyse.  */
enum { MOST_ACCESSES = 48 };

/* The loops of a tight nest without clauses, outermost first, or none.  */
static struct ir_block levels_of(struct ir_stmt *stmt)
{
    struct ir_block loops = ir_all_loops(ir_just(&stmt));
    if (stmt->kind != IR_LOOP)
        return (struct ir_block){0};
    struct bitset changing = changing_in(ir_just(&stmt));
    for (size_t i = 0; i < loops.count; i++) {
        const struct ir_stmt *level = loops.at[i];
        const struct ir_dimension *dimension = &level->loop->dimensions.at[0];
        if (!may_rearrange(level) || level->loop->dimensions.count != 1 ||
            !has_fixed_bounds(loops.at[i], &changing) ||
            effects_of_operands(loops.at[i]).may_trap || !ir_is_signed(dimension->index->type) ||
            !ir_is_integer_equal(dimension->step, 1) ||
            (i + 1 < loops.count ? level->body.count != 1 || level->body.at[0] != loops.at[i + 1]
                                 : effects_of(level->body).has_loops))
            return (struct ir_block){0};
    }
    return loops;
}

static struct polynomial length_of(atom_list *atoms, const struct ir_expr *count)
{
    return affine_likely_value(atoms, count->op == IR_SELECT ? count->operands[1] : count);
}

/* Fortran's array statements each take their bounds from one of their arrays.  */
static bool may_be_equal(const struct ir_expr *a, const struct ir_expr *b)
{
    atom_list atoms = {0};
    struct polynomial first = length_of(&atoms, a);
    struct polynomial difference = polynomial_add(first, -1, length_of(&atoms, b));
    for (size_t i = 0; i < difference.count; i++) {
        for (unsigned j = 0; j < difference.at[i].degree; j++) {
            const struct ir_expr *atom = atoms.at[difference.at[i].atoms[j]];
            if (atom->op != IR_READ || atom->var->name)
                return false;
        }
    }
    return !difference.count || !polynomial_is_constant(difference);
}

static bool share_an_array(struct ir_block a, struct ir_block b)
{
    access_list first = accesses_of(a), second = accesses_of(b);
    for (const struct access *x = first.at; x < first.at + first.count; x++)
        for (const struct access *y = second.at; y < second.at + second.count; y++)
            if (x->address && y->address && x->address->op == IR_OFFSET &&
                ir_equal(ir_address_root(x->address), ir_address_root(y->address)))
                return true;
    return false;
}

/* Whether the loop NEXT and those of EARLIER have a variable in common that is more than a temporary
   of each, or one of them has a private object.  */
static bool hand_on_variables(const struct ir_function *function, struct ir_block earlier,
                              struct ir_stmt *next)
{
    struct effects a = effects_of(earlier), b = effects_of(ir_just(&next));
    struct bitset live = {0};
    for (size_t i = 0; i < earlier.count; i++) {
        struct bitset inputs =
            liveness_before(function, ir_just(&earlier.at[i]), &earlier.at[i]->live_after);
        bitset_merge(&live, &inputs);
        bitset_merge(&live, &earlier.at[i]->live_after);
    }
    bitset_merge(&live, &next->live_after);
    for (size_t i = 0; i < function->vars.count; i++) {
        const struct ir_var *var = function->vars.at[i];
        bool is_in_a = effects_mention(&a, var), is_in_b = effects_mention(&b, var);
        if ((is_in_a || is_in_b) && var->is_object && !var->home)
            return true;
        if (is_in_a && is_in_b && bitset_has(&live, i) &&
            (bitset_has(&a.assigned, i) || bitset_has(&b.assigned, i)))
            return true;
    }
    return false;
}

/* Whether STMT may run before LOOPS instead of after them.  */
static bool may_precede(struct ir_stmt *stmt, struct ir_block loops)
{
    struct effects own = effects_of(ir_just(&stmt)), others = effects_of(loops);
    bitset_merge(&others.read, &others.assigned);
    return ir_is_closed(ir_just(&stmt)) && !own.has_loops && !own.writes && !own.may_return &&
           !bitset_intersects(&own.assigned, &others.read) &&
           !bitset_intersects(&own.read, &others.assigned) &&
           !may_overwrite_any(accesses_of(loops), accesses_of(ir_just(&stmt)));
}

static struct ir_block joined(struct ir_block a, struct ir_block b)
{
    struct ir_block both = {0};
    emit_block((struct ir_cursor){.block = &both}, a);
    emit_block((struct ir_cursor){.block = &both}, b);
    return both;
}

static bool may_join(const struct ir_function *function, struct ir_block earlier,
                     struct ir_stmt *next)
{
    struct ir_block first = levels_of(earlier.at[0]), second = levels_of(next);
    if (!first.count || first.count != second.count ||
        accesses_of(joined(earlier, ir_just(&next))).count > MOST_ACCESSES)
        return false;
    for (size_t i = 0; i < first.count; i++) {
        const struct ir_dimension *a = &first.at[i]->loop->dimensions.at[0];
        const struct ir_dimension *b = &second.at[i]->loop->dimensions.at[0];
        if (!ir_same_type(a->index->type, b->index->type) ||
            !(ir_equal(a->count, b->count) ||
              (may_be_equal(a->count, b->count) && share_an_array(earlier, ir_just(&next)))))
            return false;
    }
    return !hand_on_variables(function, earlier, next);
}

bool fusion_extend(struct fusion *fusion, const struct ir_function *function, struct ir_block block)
{
    size_t next = fusion->end;
    while (next < block.count && may_precede(block.at[next], fusion->loops))
        next++;
    if (next == block.count || !may_join(function, fusion->loops, block.at[next]))
        return false;
    *fusion = (struct fusion){joined(fusion->before, ir_slice(block, fusion->end, next)),
                              joined(fusion->loops, ir_slice(block, next, next + 1)), next + 1};
    return true;
}

void fuse_loops(struct nest *nest)
{
    struct ir_block into = levels_of(nest->code.at[0]);
    for (size_t n = 1; n < nest->code.count; n++) {
        struct ir_block from = levels_of(nest->code.at[n]);
        assert(from.count && from.count == into.count && from.at && into.at);
        struct ir_block body = from.at[from.count - 1]->body;
        for (size_t i = 0; i < from.count; i++) {
            const struct ir_dimension *a = &into.at[i]->loop->dimensions.at[0];
            const struct ir_dimension *b = &from.at[i]->loop->dimensions.at[0];
            const struct ir_expr *index = ir_read(a->index);
            ir_substitute(body, IR_READ, b->index,
                          ir_equal(a->lower, b->lower)
                              ? index
                              : ir_add(ir_subtract(index, a->lower), b->lower));
            if (!ir_equal(a->count, b->count))
                conditions_add(&nest->checks.relied_on,
                               (struct condition){ir_binary(IR_EQUAL, a->count, b->count),
                                                  "the nests have one shape"});
            for (size_t id = 0; id < nest->function->vars.count; id++)
                if (nest->function->vars.at[id]->scope == from.at[i]->loop)
                    nest->function->vars.at[id]->scope = into.at[i]->loop;
        }
        emit_block((struct ir_cursor){.block = &into.at[into.count - 1]->body}, body);
    }
    nest->code.count = 1;
    nest->may_come_apart = nest->checks.relied_on.count;
}

/* Whether the launcher computes EXPR without a word from the device.  */
static bool is_known_to_host(const struct nest *nest, const struct ir_expr *expr,
                             struct bitset *seen)
{
    for (size_t i = 0; i < expr->count; i++)
        if (!is_known_to_host(nest, expr->operands[i], seen))
            return false;
    if (expr->op != IR_READ)
        return expr->op != IR_LOAD;
    if (bitset_has(seen, expr->var->id))
        return true;
    bitset_add(seen, expr->var->id);
    const struct ir_expr *value = definitions_sole_value(definitions_of(nest->function), expr->var);
    for (size_t i = 0; i < nest->checks.code.count; i++)
        if (nest->checks.code.at[i]->var == expr->var)
            value = nest->checks.code.at[i]->operands.at[0];
    return value && is_known_to_host(nest, value, seen);
}

bool fusion_is_sound(struct nest *nest)
{
    struct ir_block loops = ir_all_loops(nest->code);
    for (size_t i = 0; i < loops.count; i++) {
        struct question question;
        if (!is_parallel(nest, loops.at[i], &question))
            return false;
        nest->may_come_apart |= question.assumes_apart;
        rely_on(&question);
    }
    /* If only the device can choose between the versions, all of them are launched.  */
    struct bitset seen = {0};
    for (size_t i = 0; nest->may_come_apart && i < nest->checks.relied_on.count; i++)
        if (!is_known_to_host(nest, nest->checks.relied_on.at[i].holds, &seen))
            return false;
    return true;
}
