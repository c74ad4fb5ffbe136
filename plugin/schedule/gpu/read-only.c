#include "schedule/gpu/read-only.h"

#include <string.h>

#include "codegen/objects.h"
#include "kernel/build.h"
#include "kernel/walk.h"
#include "scalar/aliases.h"
#include "scalar/definitions.h"

static bool is_scratch(const struct ir_expr *address)
{
    const struct ir_expr *root = ir_address_root(address);
    return root->op == IR_ADDRESS || (root->op == IR_SPECIAL && root->bits == IR_EXCHANGE) ||
           (root->op == IR_SLOT && root->bits == ACCRT_SLOT_PARTIALS);
}

struct marker {
    const struct definitions *definitions;
    bool has_reachable_objects;
    /* Each write twice: as it is, and as one to all that its address is derived from.  */
    access_list writes, wholes;
};

static struct access whole_of(const struct definitions *definitions, const struct ir_expr *address)
{
    return (struct access){.address = address ? pointer_origin(definitions, address) : NULL,
                           .type = ir_blob(IR_FLEXIBLE, 1)};
}

static bool may_be_written(const struct marker *m, const struct access *access)
{
    struct access whole = whole_of(m->definitions, access->address);
    if (!whole.address || is_scratch(whole.address) ||
        (m->has_reachable_objects && whole.address->op != IR_SLOT))
        return true;
    for (size_t i = 0; i < m->writes.count; i++)
        if (may_alias(&m->writes.at[i], access) && may_alias(&m->wholes.at[i], &whole))
            return true;
    return false;
}

static const struct ir_expr *mark_load(const struct ir_expr *expr, void *marker)
{
    struct access access;
    if (expr->op != IR_LOAD ||
        !(ir_is_integer(expr->type) || ir_is_real(expr->type) || expr->type.kind == IR_PTR) ||
        ir_is_extended(expr->type) || expr->access & (IR_JOINABLE | IR_VOLATILE) ||
        !access_of_node(expr, &access) || may_be_written(marker, &access))
        return expr;
    return ir_load(expr->type, expr->operands[0], expr->access | IR_READ_ONLY);
}

/* Such a call writes nothing of the program's.  */
static bool is_report(const struct ir_stmt *stmt)
{
    return stmt->kind == IR_CALL && !stmt->callee &&
           (strstr(stmt->name, "acc_report_") || strcmp(stmt->name, "acc_has_failed") == 0);
}

static void add_writes(struct marker *m, const struct ir_function *function, unsigned kept_flags)
{
    access_list accesses = accesses_of(function->body);
    for (size_t i = 0; i < accesses.count; i++) {
        struct access access = accesses.at[i];
        access.flags &= kept_flags;
        if (!access.address && access.stmt->is_atomic)
            access = (struct access){access.stmt->operands.at[0], ir_blob(IR_FLEXIBLE, 1), 0, true,
                                     access.stmt};
        if (!access.is_write ||
            (access.address ? is_scratch(access.address) : is_report(access.stmt)))
            continue;
        LIST_PUSH(m->writes, access);
        LIST_PUSH(m->wholes, whole_of(definitions_of(function), access.address));
    }
}

void mark_read_only_loads(struct lowering *lowering)
{
    const struct ir_function *kernel = lowering->function, *finish = lowering->finish;
    if (!lowering->launch)
        return;
    struct marker marker = {definitions_of(kernel),
                            .has_reachable_objects = has_reachable_objects(kernel)};
    add_writes(&marker, kernel, IR_MAY_ALIAS);
    /* Its stores have the types of the reductions' variables.  */
    if (finish)
        add_writes(&marker, finish, 0);
    ir_rewrite_block(kernel->body, mark_load, &marker);
}
