#include "codegen/sums.h"

#include <string.h>

#include "kernel/build.h"
#include "kernel/walk.h"
#include "scalar/aliases.h"
#include "scalar/definitions.h"
#include "scalar/effects.h"
#include "scalar/pointers.h"

struct planner {
    struct ir_function *function;
    struct pointers pointers;
    sum_list sums;
    bool synchronises; /* the loop has an atomic operation or a call that may see the sums */
};

static const struct ir_expr *origin_of(const struct planner *p, const struct ir_expr *address)
{
    return pointer_origin(definitions_of(p->function), address);
}

static bool only_adds(const struct planner *p, const struct ir_stmt *stmt)
{
    return stmt->is_atomic && strstr(stmt->name, "_add_") && stmt->var->type.size >= 4 &&
           !definitions_use_count(definitions_of(p->function), stmt->var) &&
           !may_point_to_private(&p->pointers, stmt->operands.at[0]);
}

static void note_addition(struct planner *p, struct ir_stmt *stmt, double weight)
{
    const struct ir_expr *origin = origin_of(p, stmt->operands.at[0]);
    struct sum *sum = p->sums.at;
    while (sum < p->sums.at + p->sums.count &&
           !(ir_equal(sum->origin, origin) && ir_same_type(sum->type, stmt->var->type)))
        sum++;
    if (sum == p->sums.at + p->sums.count) {
        LIST_PUSH(p->sums, ((struct sum){.origin = origin, .type = stmt->var->type}));
        sum = &p->sums.at[p->sums.count - 1];
    }
    LIST_PUSH(sum->additions, stmt);
    sum->updates += weight;
}

static void survey(struct planner *p, struct ir_block block, double weight)
{
    enum { FEW_TRIPS = 4 };
    for (size_t i = 0; i < block.count; i++) {
        struct ir_stmt *stmt = block.at[i];
        if (only_adds(p, stmt))
            note_addition(p, stmt, weight);
        else if (stmt->kind == IR_CALL)
            p->synchronises |=
                stmt->callee ? stmt->callee->reads || stmt->callee->writes : !stmt->takes_context;
        double trips = stmt->kind == IR_REPEAT ? FEW_TRIPS : 1;
        if (stmt->loop)
            trips = known_trip_count(stmt->loop) == UINT64_MAX
                        ? FEW_TRIPS
                        : (double)known_trip_count(stmt->loop);
        survey(p, stmt->body, weight * trips);
        survey(p, stmt->otherwise, weight);
    }
}

/* An iteration may read what it alone has added to.  Returns the condition under which BODY has no
   other name for the SUM's data.  */
static const struct ir_expr *is_unseen(const struct planner *p, const struct sum *sum,
                                       struct ir_block body)
{
    const struct ir_expr *holds = ir_constant(ir_scalar(IR_U8), true);
    struct access whole = {sum->origin, .type = ir_blob(IR_FLEXIBLE, 1)}, other = whole;
    struct access typed = {sum->additions.at[0]->operands.at[0], .type = sum->type};
    access_list accesses = accesses_of(body);
    for (const struct access *access = accesses.at; access < accesses.at + accesses.count;
         access++) {
        other.address = access->address ? origin_of(p, access->address) : NULL;
        if (!other.address || !may_alias(&whole, &other) || !may_alias(&typed, access))
            continue;
        if (ir_equal(other.address, whole.address))
            return ir_constant(holds->type, false);
        if (other.address->op == IR_SLOT && whole.address->op == IR_SLOT)
            holds = ir_both(holds, ir_binary(IR_NOT_EQUAL, whole.address, other.address));
    }
    return holds;
}

sum_list sums_of(struct ir_function *function, const struct ir_stmt *stmt)
{
    sum_list result = {0};
    if (!stmt->loop || !ir_divides_among_gangs(stmt->loop) || !effects_of(stmt->body).has_atomics)
        return result;
    struct planner p = {function, .pointers = pointers_of(function)};
    survey(&p, stmt->body, 1);
    for (size_t i = 0; !p.synchronises && i < p.sums.count; i++) {
        p.sums.at[i].is_unseen = is_unseen(&p, &p.sums.at[i], stmt->body);
        if (!ir_is_integer_equal(p.sums.at[i].is_unseen, 0))
            LIST_PUSH(result, p.sums.at[i]);
    }
    return result;
}
