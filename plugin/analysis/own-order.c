/* OpenMP and "do concurrent" allow loops that OpenACC would not call independent: the iterations of one
   thread may share its variables, and a "do concurrent" may reuse an array in each.  */

#include "analysis/passes.h"
#include "kernel/walk.h"
#include "scalar/aliases.h"
#include "scalar/effects.h"
#include "scalar/pointers.h"

struct spread {
    struct bitset varying; /* the variables that differ between iterations because of the index */
    bool has_grown;
};

static void add_varying(struct spread *spread, const struct ir_var *var)
{
    spread->has_grown |= !bitset_has(&spread->varying, var->id);
    bitset_add(&spread->varying, var->id);
}

static void follow_index(struct ir_stmt *stmt, void *data)
{
    struct spread *spread = data;
    struct effects operands = effects_of_operands(stmt);
    bool varies = bitset_intersects(&operands.read, &spread->varying) ||
                  bitset_intersects(&operands.addressed, &spread->varying);
    if (stmt->var && (varies || stmt->is_atomic))
        add_varying(spread, stmt->var);
    for (size_t i = 0; varies && stmt->loop && i < stmt->loop->dimensions.count; i++)
        add_varying(spread, stmt->loop->dimensions.at[i].index);
}

/* Whether all iterations of the loop STMT store to one place, and may read that too.  */
static bool reuses_memory(const struct pointers *pointers, struct ir_stmt *stmt)
{
    struct spread spread = {0};
    for (size_t i = 0; i < stmt->loop->dimensions.count; i++)
        add_varying(&spread, stmt->loop->dimensions.at[i].index);
    while (spread.has_grown) {
        spread.has_grown = false;
        ir_visit(stmt->body, follow_index, &spread);
    }
    access_list accesses = accesses_of(stmt->body);
    for (const struct access *store = accesses.at; store < accesses.at + accesses.count; store++) {
        if (store->stmt->kind != IR_STORE || !store->is_write || !store->address ||
            ir_reads_any(store->address, &spread.varying) ||
            may_point_to_private(pointers, store->address))
            continue;
        const struct ir_expr *root = ir_address_root(store->address);
        bool is_reduced = root->var && reduction_around(stmt->loop, root->var);
        for (const struct access *load = accesses.at; load < accesses.at + accesses.count; load++)
            if (!is_reduced && !load->is_write && load->address && may_alias(store, load) &&
                ir_equal(root, ir_address_root(load->address)))
                return true;
    }
    return false;
}

void keep_own_order(struct ir_region *region)
{
    struct ir_block loops = ir_all_loops(region->kernel->body);
    for (size_t i = 0; i < loops.count; i++) {
        struct ir_loop *loop = loops.at[i]->loop;
        /* Teams still share out theirs.  */
        if (!loop->origin || !loop->keeps_order || loop->origin->leaves & LEAF_DISTRIBUTE)
            continue;
        loop->is_independent = loop->is_auto = false;
        if (!loops.at[i]->obstacle.reason)
            loops.at[i]->obstacle.reason = "its iterations share a thread's variables or number";
    }
}

void find_own_order(struct ir_region *region)
{
    struct ir_block loops = ir_all_loops(region->kernel->body);
    struct pointers pointers = {0};
    for (size_t i = 0; i < loops.count; i++) {
        struct ir_stmt *stmt = loops.at[i];
        const struct source_directive *origin = stmt->loop->origin;
        if (!origin || !stmt->loop->is_independent)
            continue;
        if (!pointers.function)
            pointers = pointers_of(region->kernel);
        bool is_standard = origin->model == FROM_STANDARD;
        if (origin->has_outer_copies && writes_shared_private(&pointers, stmt))
            stmt->loop->keeps_order = true;
        if (is_standard && reuses_memory(&pointers, stmt)) {
            stmt->loop->keeps_order = true;
            stmt->obstacle.reason =
                "every iteration reuses the same elements; name the array in 'local'";
        }
    }
    keep_own_order(region);
}
