/* What only OpenMP and "do concurrent" have: blocks with private variables, teams of threads, last
   values, and the constructs that mean little to one thread.  */

#include "gcc/common/cxx.h"
#include "gcc/common/markers.h"
#include "gcc/common/tree-build.h"
#include "gcc/common/tree-search.h"
#include "gcc/read/read.h"

/* One that an operand of COMPUTE is to set, and that its body may read.  */
static tree new_variable(construct_builder &compute)
{
    compute.variables.push_back(create_tmp_var_raw(ptrdiff_type_node));
    DECL_CONTEXT(compute.variables.back()) = current_function_decl;
    return compute.variables.back();
}

/* The region's limit on threads, as a value that the region can use too; or null.  */
static tree thread_limit(construct_builder &compute)
{
    tree &limit = compute.operands[CONSTRUCT_VECTOR_LENGTH];
    if (is_default_size(limit))
        return NULL_TREE;
    if (TREE_CONSTANT(limit))
        return limit;
    if (TREE_CODE(limit) != MODIFY_EXPR)
        limit = build2(MODIFY_EXPR, ptrdiff_type_node, new_variable(compute), limit);
    return TREE_OPERAND(limit, 0);
}

/* Null for one thread.  The host version never has more.  */
static tree team_size(construct_builder &team, construct_builder &compute)
{
    tree asked = std::exchange(team.operands[CONSTRUCT_WORKERS], number(ACCRT_SIZE_DEFAULT));
    tree is_enabled = std::exchange(team.operands[CONSTRUCT_ENABLED], number(true));
    tree limit = thread_limit(compute);
    tree size = is_default_size(asked) ? limit : limit ? arithmetic(MIN_EXPR, asked, limit) : asked;
    if (!size)
        return NULL_TREE;
    tree on_host = as_number(marker_call(UNKNOWN_LOCATION, MARKER_ON_HOST, {}));
    return build3(COND_EXPR, ptrdiff_type_node,
                  build2(GT_EXPR, boolean_type_node, is_enabled, on_host), size, number(1));
}

static bool shares_work(tree body)
{
    return find_node(body, [](tree t) {
        const construct *inner = construct_ended_by(t);
        return inner && inner->directive->origin.leaves & LEAF_FOR;
    });
}

tree finish_block(construct_builder &block, tree body, construct_builder *compute)
{
    const directive *directive = block.model->directive;
    tree size = directive->origin.leaves && compute ? team_size(block, *compute) : NULL_TREE;
    if (size && !shares_work(body)) {
        location_t where = directive->location;
        tree thread = create_tmp_var_raw(ptrdiff_type_node);
        DECL_CONTEXT(thread) = current_function_decl;
        loop_form form = {thread,  size_one_node, number(0), size,
                          LT_EXPR, true,          NULL_TREE, number(0)};
        marked_loop marked = mark_loop(block, form, body, 0, true, where);
        append_to_statement_list(
            while_loop(marked.test, with_variables({thread}, marked.body), marked.increment, where),
            &BIND_EXPR_BODY(marked.block));
        body = marked.block;
    }
    return finish_construct(block, body);
}

void answer_device_number(construct_builder &target, tree *body)
{
    tree device = NULL_TREE;
    replace_nodes(body, [&](tree t) {
        tree callee = TREE_CODE(t) == CALL_EXPR ? get_callee_fndecl(t) : NULL_TREE;
        if (!callee || !DECL_NAME(callee) || !id_equal(DECL_NAME(callee), "omp_get_device_num"))
            return NULL_TREE;
        device = device ? device : new_variable(target);
        tree on_host = build2(NE_EXPR, boolean_type_node,
                              marker_call(EXPR_LOCATION(t), MARKER_ON_HOST, {}), integer_zero_node);
        return build3(COND_EXPR, TREE_TYPE(t), on_host, t, fold_convert(TREE_TYPE(t), device));
    });
    if (!device)
        return;
    tree &asked = target.operands[CONSTRUCT_DEVICE_NUMBER];
    tree find_default = cxx_adopt(build_fn_decl(
        "accrt_omp_get_default_device", build_function_type_list(integer_type_node, NULL_TREE)));
    if (!directive_find(target.model->directive, CLAUSE_DEVICE_NUM))
        asked = as_number(build_call_expr(find_default, 0));
    asked = build2(MODIFY_EXPR, ptrdiff_type_node, device, asked);
}

static void make_sequential(reading &r)
{
    directive *copy = ARENA_NEW(directive);
    *copy = *r.directive;
    copy->clauses = {};
    for (size_t i = 0; i < r.directive->clauses.count; i++) {
        clause kept = r.directive->clauses.at[i];
        if (kept.kind == CLAUSE_INDEPENDENT || kept.kind == CLAUSE_AUTO)
            kept.kind = CLAUSE_SEQ;
        if (kept.kind != CLAUSE_GANG)
            LIST_PUSH(copy->clauses, kept);
    }
    copy->is_ordered_for_some = copy->origin.leaves & LEAF_DISTRIBUTE;
    r.directive = r.loop.model->directive = copy;
}

bool has_last_value(const construct_builder &loop, tree variable)
{
    for (size_t i = 0; i < loop.model->items.size(); i++)
        if (loop.model->items[i].clause == CLAUSE_LASTPRIVATE &&
            mentions(loop.item_operands[i * ITEM_OPERAND_COUNT + ITEM_VARIABLE], variable))
            return true;
    return false;
}

void note_kept_indices(construct_builder &target, tree body,
                       const std::function<tree(tree)> &index_of)
{
    std::multiset<tree> open;
    std::function<tree(tree)> visit = [&](tree t) {
        if (is_variable(t) && !open.count(t))
            target.kept_indices.insert(t);
        if (TREE_CODE(t) == DECL_EXPR ||
            (TREE_CODE(t) == CALL_EXPR && marker_of(get_callee_fndecl(t)) == MARKER_DIRECTIVE))
            return t;
        tree index = index_of(t);
        bool is_assignment = TREE_CODE(t) == MODIFY_EXPR && DECL_P(TREE_OPERAND(t, 0));
        if (!index && !is_assignment)
            return NULL_TREE;
        auto entry = open.insert(index);
        for (int i = is_assignment; i < TREE_OPERAND_LENGTH(t); i++)
            replace_nodes(&TREE_OPERAND(t, i), visit);
        open.erase(entry);
        return t;
    };
    replace_nodes(&body, visit);
}

void settle_order(reading &r, const std::set<tree> &indices, const construct_builder *compute)
{
    for (tree index : indices)
        if (compute && r.directive->origin.leaves & LEAF_SIMD &&
            compute->kept_indices.count(index) && INTEGRAL_TYPE_P(TREE_TYPE(index)))
            add_private_item(r.loop, index, CLAUSE_LASTPRIVATE);
    bool is_ordered = directive_find(r.directive, CLAUSE_SEQ);
    for (tree index : indices)
        is_ordered |= has_last_value(r.loop, index);
    for (size_t i = 0; i < r.loop.model->items.size(); i++) {
        const item &item = r.loop.model->items[i];
        tree type =
            TREE_TYPE(TREE_TYPE(r.loop.item_operands[i * ITEM_OPERAND_COUNT + ITEM_VARIABLE]));
        is_ordered |= item.clause == CLAUSE_LASTPRIVATE &&
                      (!item.is_whole || !type || AGGREGATE_TYPE_P(type) ||
                       (lang_GNU_Fortran() && POINTER_TYPE_P(type)));
    }
    if (is_ordered && r.directive->origin.model == FROM_OPENMP)
        make_sequential(r);
}

/* These calls tell the importer what the threads must do.  */
static tree after_calls(std::initializer_list<built_in_function> functions, tree construct)
{
    tree statements = NULL_TREE;
    for (built_in_function function : functions)
        append_to_statement_list(
            build_call_expr_loc(EXPR_LOCATION(construct), builtin_decl_explicit(function), 0),
            &statements);
    append_to_statement_list_force(OMP_BODY(construct) ? OMP_BODY(construct)
                                                       : build_empty_stmt(UNKNOWN_LOCATION),
                                   &statements);
    return statements;
}

static tree for_thread(tree number, tree construct)
{
    tree thread = build_call_expr(builtin_decl_explicit(BUILT_IN_OMP_GET_THREAD_NUM), 0);
    return build3_loc(EXPR_LOCATION(construct), COND_EXPR, void_type_node,
                      build2(EQ_EXPR, boolean_type_node, as_number(thread), as_number(number)),
                      after_calls({}, construct), NULL_TREE);
}

/* A device's atomic operations order nothing else, so one that must has the region to itself.  */
static tree in_order(tree atomic)
{
    if (OMP_ATOMIC_MEMORY_ORDER(atomic) == OMP_MEMORY_ORDER_RELAXED)
        return NULL_TREE;
    OMP_ATOMIC_MEMORY_ORDER(atomic) = OMP_MEMORY_ORDER_RELAXED;
    tree fence = build_call_expr(builtin_decl_explicit(BUILT_IN_SYNC_SYNCHRONIZE), 0);
    return build2(COMPOUND_EXPR, TREE_TYPE(atomic), fence, atomic);
}

/* What the statement T comes to, or null if it is none of those.  */
static tree simplified(tree t)
{
    std::string_view name = get_tree_code_name(TREE_CODE(t));
    switch (TREE_CODE(t)) {
    case OMP_SECTION: return after_calls({}, t);
    case OMP_MASTER: return for_thread(integer_zero_node, t);
    case OMP_CRITICAL:
        return after_calls({BUILT_IN_GOMP_CRITICAL_START, BUILT_IN_GOMP_CRITICAL_END}, t);
    case OMP_ORDERED: return after_calls({}, t);
    case OMP_SINGLE:
    case OMP_SECTIONS:
    case OMP_TASKGROUP:
        for (tree clause = OMP_CLAUSES(t); clause; clause = OMP_CLAUSE_CHAIN(clause))
            if (OMP_CLAUSE_CODE(clause) != OMP_CLAUSE_NOWAIT &&
                OMP_CLAUSE_CODE(clause) != OMP_CLAUSE_COPYPRIVATE &&
                OMP_CLAUSE_CODE(clause) != OMP_CLAUSE_REDUCTION)
                report(REPORT_SORRY, EXPR_LOCATION(t), "'%s' on this construct in a target region",
                       omp_clause_code_name[OMP_CLAUSE_CODE(clause)]);
        return after_calls({BUILT_IN_GOMP_BARRIER}, t);
    case OMP_ATOMIC:
    case OMP_ATOMIC_READ:
    case OMP_ATOMIC_CAPTURE_OLD:
    case OMP_ATOMIC_CAPTURE_NEW: return in_order(t);
    case OMP_TASK:
    case OMP_TASKLOOP:
        report(REPORT_SORRY, EXPR_LOCATION(t), "a device cannot run tasks");
        return build_empty_stmt(EXPR_LOCATION(t));
    default:
        if (name != "omp_masked")
            return NULL_TREE;
        return for_thread(
            TREE_OPERAND(t, 1) ? OMP_CLAUSE_OPERAND(TREE_OPERAND(t, 1), 0) : integer_zero_node, t);
    }
}

void simplify_thread_constructs(tree *body)
{
    walk_tree(
        body,
        [](tree *t, int *, void *) {
            if (tree simple = simplified(*t))
                *t = simple;
            return NULL_TREE;
        },
        nullptr, nullptr);
}
