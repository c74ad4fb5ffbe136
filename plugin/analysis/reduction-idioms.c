/* Five ways to write a reduction that take several statements:

       if (ok) if (c) { t = 1; goto end; }  t = 0;  end: ok = t;    ok = ok ? (c ? 1 : 0) : 0;
       t = s + a;  s = t + b;                                       s = s + a;  s = s + b;
       t = s;  if (c) t = t + a;  s = t;                            if (c) s = s + a;
       if (x > m) if (c) m = x;                                     if (c) if (x > m) m = x;
       r = re (z);  i = im (z);  z = complex (r, i) + a;            z = z + a;  */

#include "analysis/passes.h"
#include "analysis/recurrences.h"
#include "kernel/build.h"
#include "kernel/walk.h"
#include "scalar/effects.h"
#include "scalar/liveness.h"
#include "scalar/optimise.h"

enum { MAX_TESTS = 12, MAX_NODES = 64 };

/* Statements that only compute RESULT, by tests and jumps.  */
struct condition {
    struct ir_var *result;
    const struct bitset *live; /* after them */
    struct ir_block others;    /* compute temporaries for the tests */
    size_t tests;
    bool is_impure;
};

static void note_part(struct ir_stmt *stmt, void *data)
{
    struct condition *c = data;
    c->tests += stmt->kind == IR_IF;
    if (stmt->kind == IR_IF || stmt->label || (stmt->kind == IR_ASSIGN && stmt->var == c->result))
        return;
    c->is_impure |= !stmt->var || stmt->body.count || bitset_has(c->live, stmt->var->id) ||
                    effects_of(ir_just(&stmt)).writes_outside;
    LIST_PUSH(c->others, stmt);
}

/* Where control goes: a list of statements, each nested one followed by those after its branch.  */
struct rest {
    struct ir_block block;
    const struct rest *outer;
};

/* The result once REST has run, if it is VALUE so far.  Statements are skipped until the label
   SOUGHT, if there is one.  Null if that is not found.  */
static const struct ir_expr *outcome(const struct condition *c, const struct rest *rest,
                                     const struct ir_label *sought, const struct ir_expr *value)
{
    if (!rest)
        return sought ? NULL : value;
    if (!rest->block.count)
        return outcome(c, rest->outer, sought, value);
    const struct ir_stmt *stmt = rest->block.at[0];
    struct rest next = {ir_slice(rest->block, 1, rest->block.count), rest->outer};
    struct rest yes = {stmt->body, &next}, no = {stmt->otherwise, &next};
    if (stmt->kind == IR_IF && sought) {
        const struct ir_expr *found =
            ir_holds_label(yes.block) ? outcome(c, &yes, sought, value) : NULL;
        return found ? found : outcome(c, &no, sought, value);
    }
    if (stmt->kind == IR_IF) {
        const struct ir_expr *a = outcome(c, &yes, NULL, value), *b = outcome(c, &no, NULL, value);
        return a && b ? ir_select(stmt->operands.at[0], a, b) : NULL;
    }
    if (sought)
        return outcome(c, &next, stmt->kind == IR_LABEL && stmt->label == sought ? NULL : sought,
                       value);
    return outcome(c, &next, stmt->kind == IR_GOTO ? stmt->label : NULL,
                   stmt->kind == IR_ASSIGN && stmt->var == c->result ? stmt->operands.at[0]
                                                                     : value);
}

static void find_constant(struct ir_stmt *stmt, void *result)
{
    if (stmt->kind == IR_ASSIGN && stmt->operands.at[0]->op == IR_CONSTANT)
        *(struct ir_var **)result = stmt->var;
}

static bool select_result(struct ir_cursor at, struct ir_block run, const struct bitset *ids)
{
    struct condition c = {.live = &run.at[run.count - 1]->live_after};
    struct effects effects = effects_of(run);
    ir_visit(run, find_constant, &c.result);
    if (!c.result || !bitset_intersects(&effects.read, ids))
        return false;
    ir_visit(run, note_part, &c);
    const struct ir_expr *value =
        c.is_impure || !c.tests || c.tests > MAX_TESTS
            ? NULL
            : outcome(&c, &(struct rest){run, NULL}, NULL, ir_read(c.result));
    if (!value)
        return false;
    emit_block(at, c.others);
    emit_assign(at, c.result, value);
    return true;
}

static void select_results(struct ir_function *function, struct ir_block *block,
                           const struct bitset *ids)
{
    struct ir_block out = {0};
    for (size_t i = 0; i < block->count; i++) {
        struct ir_stmt *stmt = block->at[i];
        size_t end = stmt->kind == IR_IF ? ir_closed_run(*block, i, block->count) : i;
        if (end > i && select_result((struct ir_cursor){function, &out, stmt->location},
                                     ir_slice(*block, i, end), ids)) {
            i = end - 1;
            continue;
        }
        select_results(function, &stmt->body, ids);
        select_results(function, &stmt->otherwise, ids);
        LIST_PUSH(out, stmt);
    }
    *block = out;
}

static bool has_independent_loop_on(struct ir_block block, const struct ir_var *var)
{
    struct ir_block loops = ir_all_loops(block);
    for (size_t i = 0; i < loops.count; i++) {
        struct effects effects = effects_of(ir_just(&loops.at[i]));
        if (loops.at[i]->loop->is_independent && effects_mention(&effects, var))
            return true;
    }
    return false;
}

/* Whether VAR can do the job of COPY in REST, which ends by assigning VAR.  An independent loop
   keeps its variables, because they get clauses of their own.  */
static bool can_replace(struct ir_block rest, const struct ir_var *copy, const struct ir_var *var)
{
    struct effects all = effects_of(rest), between = effects_of(ir_slice(rest, 0, rest.count - 1));
    return ir_is_closed(rest) && !effects_mention(&between, var) &&
           !bitset_has(&all.read, var->id) && !all.may_return && !ir_in_memory(copy) &&
           ir_same_type(copy->type, var->type) &&
           !bitset_has(&rest.at[rest.count - 1]->live_after, copy->id) &&
           !has_independent_loop_on(rest, copy);
}

/* Has BLOCK read COPY in place of VAR for as long as they are sure to be equal, which undoes the
   propagation of that copy.  Returns whether they still are at its end.  */
static bool read_copy(struct ir_block block, struct ir_var *copy, struct ir_var *var)
{
    for (size_t i = 0; i < block.count; i++) {
        struct ir_stmt *stmt = block.at[i], own = *stmt;
        if (stmt->kind == IR_LABEL || (stmt->body.count && stmt->kind != IR_IF) || stmt->loop)
            return false;
        own.body = own.otherwise = (struct ir_block){0};
        ir_substitute(ir_just(&(struct ir_stmt *){&own}), IR_READ, var, ir_read(copy));
        bool is_equal = read_copy(stmt->body, copy, var);
        if (!read_copy(stmt->otherwise, copy, var) || !is_equal || stmt->var == copy ||
            stmt->var == var)
            return false;
    }
    return true;
}

/* The assignment STMT may end some work on a copy of its variable, or on a chain of copies.  */
static void coalesce(struct ir_block *out, struct ir_stmt *stmt, void *ids)
{
    LIST_PUSH(*out, stmt);
    struct ir_var *var = stmt->var;
    if (stmt->kind != IR_ASSIGN || !bitset_has(ids, var->id))
        return;
    size_t first = out->count - 1;
    while (out->at[first]->kind != IR_ASSIGN || !ir_reads(out->at[first]->operands.at[0], var))
        if (first-- == 0 || out->at[first]->var == var)
            return;
    for (size_t i = first; i + 1 < out->count; i++) {
        struct ir_block rest = ir_slice(*out, i + 1, out->count);
        struct ir_stmt *link = out->at[i];
        if (link->kind != IR_ASSIGN || link->var == var || !ir_reads(link->operands.at[0], var))
            continue;
        if (link->operands.at[0]->op == IR_READ && !ir_in_memory(link->var) && !ir_in_memory(var))
            read_copy(rest, link->var, var);
        if (!can_replace(rest, link->var, var))
            return;
        ir_rename(rest, link->var, var);
        link->var = var;
    }
}

static void test_last(struct ir_stmt *stmt, void *ids)
{
    struct ir_stmt *inner = stmt->body.count == 1 ? stmt->body.at[0] : NULL;
    if (stmt->kind != IR_IF || !inner || inner->kind != IR_IF || stmt->otherwise.count ||
        inner->otherwise.count || !ir_reads_any(stmt->operands.at[0], ids))
        return;
    const struct ir_expr *test = stmt->operands.at[0];
    stmt->operands.at[0] = inner->operands.at[0];
    inner->operands.at[0] = test;
}

/* Puts what the body of STMT computes from the complex VAR in place of the temporaries.  */
static void rejoin_parts(struct ir_stmt *stmt, void *var)
{
    for (int arm = 0; arm < 2; arm++) {
        struct ir_block block = arm ? stmt->otherwise : stmt->body;
        for (size_t i = 0; i < block.count; i++) {
            struct ir_stmt *part = block.at[i];
            if (part->kind != IR_ASSIGN || !part->var->is_temporary || ir_in_memory(part->var) ||
                !ir_reads(part->operands.at[0], var) || ir_reads(part->operands.at[0], part->var) ||
                ir_node_count(part->operands.at[0]) > MAX_NODES || part->var == var)
                continue;
            for (size_t j = i + 1; j < block.count && block.at[j]->kind == IR_ASSIGN; j++) {
                ir_substitute(ir_just(&block.at[j]), IR_READ, part->var, part->operands.at[0]);
                if (block.at[j]->var == part->var || block.at[j]->var == var)
                    break;
            }
        }
    }
}

void respell_updates(struct ir_function *function, const struct bitset *ids)
{
    ir_count_jumps(function->body);
    liveness_of(function, function->body);
    ir_expand(&function->body, coalesce, (void *)ids);
    liveness_of(function, function->body);
    select_results(function, &function->body, ids);
    ir_visit(function->body, test_last, (void *)ids);
    for (size_t i = 0; i < function->vars.count; i++)
        if (bitset_has(ids, i) && ir_is_complex(function->vars.at[i]->type))
            ir_visit(function->body, rejoin_parts, function->vars.at[i]);
    propagate_values(function, &function->body);
    simplify(function);
    ir_expand(&function->body, coalesce, (void *)ids);
}
