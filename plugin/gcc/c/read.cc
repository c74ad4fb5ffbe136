/* Finds the DIRECTIVE markers of a function, and makes each a construct around what it governs.  */

#include "gcc/c/read.h"

#include "gcc/c/declarations.h"
#include "gcc/c/gcc-c-family.h"
#include "gcc/c/openmp-regions.h"
#include "gcc/c/openmp-targets.h"
#include "gcc/c/pragma.h"
#include "gcc/common/cxx.h"
#include "gcc/common/markers.h"
#include "gcc/common/symbols.h"
#include "gcc/common/tree-search.h"
#include "gcc/model/declarations.h"
#include "gcc/model/directives.h"

static tree read_statement(tree *statement, int *walk_subtrees, void *data);

tree strip_statement_wrappers(tree t)
{
    while (t && (TREE_CODE(t) == CLEANUP_POINT_EXPR || TREE_CODE(t) == EXPR_STMT ||
                 (CONVERT_EXPR_P(t) && VOID_TYPE_P(TREE_TYPE(t)))))
        t = TREE_OPERAND(t, 0);
    return t;
}

/* The variable that the loop T steps, or null.  */
static tree index_of(tree t)
{
    tree step = TREE_CODE(t) == FOR_STMT ? find_node(FOR_EXPR(t), modified_variable) : NULL_TREE;
    return step ? modified_variable(step) : NULL_TREE;
}

static void read_loop_part(reading &r, tree *body, const construct_builder *compute)
{
    std::set<tree> indices;
    find_node(*body, [&](tree t) { return indices.insert(index_of(t)), indices.size() > r.depth; });
    indices.erase(NULL_TREE);
    settle_order(r, indices, compute);
    if (is_independent(r, compute))
        read_independent_loops(r.loop, body, r.depth);
    else if (!is_auto(r, compute) || !read_auto_loops(r.loop, body, r.depth))
        read_sequential_loops(r.loop, body, r.depth,
                              compute && directive_find(r.directive, CLAUSE_REDUCTION));
}

static tree read_directive(tree call, tree body, construct_builder *compute)
{
    if (directive_of(call)->kind == DIRECTIVE_LAUNCH)
        return read_launch(call, body, compute);
    std::vector<tree> references = name_members(call, &body);
    reading r = read_clauses(directive_of(call), CALL_EXPR_ARGP(call) + 1, compute, read_item);
    compute = enter_construct(r, compute);
    if (directive_is(r.directive, ON_COMPUTE) && r.directive->origin.model == FROM_OPENACC)
        infer_extents(r.main, body);
    if (clause_for_scalars(r.directive) != CLAUSE_FIRSTPRIVATE)
        keep_changed_scalars(body);
    if (r.directive->origin.leaves & LEAF_TARGET)
        note_kept_indices(r.main, body, index_of);
    if (directive_is(r.directive, ON_LOOP))
        read_loop_part(r, &body, compute);
    walk_tree(&body, read_statement, compute, nullptr);
    if (r.loop.model)
        body = r.directive->kind == DIRECTIVE_BLOCK ? finish_block(r.loop, body, compute)
                                                    : finish_construct(r.loop, body);
    return with_variables(references, r.main.model ? finish_construct(r.main, body) : body);
}

static bool is_directive_marker(tree t)
{
    return t && TREE_CODE(t) == CALL_EXPR && marker_of(get_callee_fndecl(t)) == MARKER_DIRECTIVE;
}

tree governed_statement(tree switch_statement)
{
    tree *body = &SWITCH_STMT_BODY(switch_statement);
    tree label = walk_tree(
        body,
        [](tree *t, int *, void *) {
            tree found = TREE_CODE(*t) == CASE_LABEL_EXPR ? *t : NULL_TREE;
            if (found)
                *t = build_empty_stmt(EXPR_LOCATION(found));
            return found;
        },
        nullptr, nullptr);
    return label ? *body : error_mark_node;
}

static bool is_trailer(tree t)
{
    return is_directive_marker(t) && tree_to_uhwi(CALL_EXPR_ARG(t, 0)) == DIRECTIVE_TRAILER;
}

/* There the markers of declare directives at namespace scope end up.  */
static bool is_initialising_globals()
{
    return DECL_ARTIFICIAL(current_function_decl) &&
           startswith(get_name(current_function_decl), "__static_initialization");
}

/* Takes the statements after POSITION out of their list.  */
static tree rest_of_block(tree_stmt_iterator position)
{
    tree rest = alloc_stmt_list();
    for (tsi_next(&position); !tsi_end_p(position); tsi_delink(&position))
        append_to_statement_list_force(tsi_stmt(position), &rest);
    return rest;
}

tree directive_marker_in(tree statement)
{
    tree t = strip_statement_wrappers(statement);
    if (t && TREE_CODE(t) == INIT_EXPR)
        t = strip_statement_wrappers(TREE_OPERAND(t, 1));
    return is_directive_marker(t) ? t : NULL_TREE;
}

static void read_executable_directives(tree list, construct_builder *compute)
{
    tree *previous = nullptr;
    for (tree_stmt_iterator i = tsi_start(list); !tsi_end_p(i); tsi_next(&i)) {
        if (TREE_CODE(tsi_stmt(i)) == DEBUG_BEGIN_STMT)
            continue;
        tree *statement = tsi_stmt_ptr(i), call = directive_marker_in(*statement);
        if (call && is_trailer(call)) {
            *statement = build_empty_stmt(EXPR_LOCATION(call));
            if (previous && directive_marker_in(*previous))
                *previous = read_directive(directive_marker_in(*previous), NULL_TREE, compute);
        } else if (call && directive_of(call)->kind == DIRECTIVE_DECLARE &&
                   !is_initialising_globals()) {
            *statement = read_directive(call, rest_of_block(i), compute);
        }
        previous = statement;
    }
}

static tree read_statement(tree *statement, int *walk_subtrees, void *data)
{
    construct_builder *compute = (construct_builder *)data;
    tree t = *statement;
    if (TREE_CODE(t) == STATEMENT_LIST) {
        read_executable_directives(t, compute);
    } else if (TREE_CODE(t) == SWITCH_STMT && directive_marker_in(SWITCH_STMT_COND(t))) {
        *statement = read_directive(directive_marker_in(SWITCH_STMT_COND(t)), governed_statement(t),
                                    compute);
        *walk_subtrees = false;
    } else if (is_directive_marker(t)) {
        if (is_initialising_globals())
            declare_globals(directive_of(t), t);
        else if (!is_trailer(t) && !seen_error())
            report(REPORT_ERROR, EXPR_LOCATION(t),
                   "this directive cannot be the body of a statement or construct; add braces");
        *statement = integer_zero_node;
    }
    return NULL_TREE;
}

/* What the loops of FUNCTION ask for, unless it has a compute construct.  */
static unsigned levels_of_loops(tree function)
{
    unsigned levels = 0;
    tree compute = find_node(DECL_SAVED_TREE(function), [&](tree t) {
        if (!is_directive_marker(t) || is_trailer(t))
            return false;
        levels |= directive_of(t)->kind == DIRECTIVE_LOOP ? directive_levels(directive_of(t)) : 0;
        return directive_is(directive_of(t), ON_COMPUTE);
    });
    return compute || is_main_program(function) ? 0 : levels;
}

static void read_with_nested(tree fndecl)
{
    size_t known = constructs.size();
    tree outer = current_function_decl;
    current_function_decl = fndecl;
    imply_routine_level(fndecl, levels_of_loops(fndecl));
    if (offloads_openmp)
        openmp_mark_regions(&DECL_SAVED_TREE(fndecl));
    walk_tree(&DECL_SAVED_TREE(fndecl), read_statement, nullptr, nullptr);
    current_function_decl = outer;
    cgraph_node *node = cgraph_node::get(fndecl);
    cgraph_node *nested = node ? first_nested_function(node) : nullptr;
    if (constructs.size() != known) {
        check_jumps(&DECL_SAVED_TREE(fndecl));
        openmp_targets_report(DECL_SAVED_TREE(fndecl));
    }
    if (constructs.size() != known && !nested)
        drop_needless_addresses(fndecl);
    for (; nested; nested = next_nested_function(nested))
        read_with_nested(nested->decl);
}

void read_function(void *function, void *)
{
    tree fndecl = (tree)function;
    note_definition(fndecl, nullptr);
    auto find_marker = [](tree *t, int *, void *) {
        return is_directive_marker(*t) || (offloads_openmp && *t && TREE_CODE(*t) == OMP_TARGET)
                   ? *t
                   : NULL_TREE;
    };
    if ((parsed_directives.empty() && !offloads_openmp) ||
        (lang_GNU_CXX() &&
         !walk_tree_without_duplicates(&DECL_SAVED_TREE(fndecl), find_marker, nullptr)))
        return;
    cxx_prepare(fndecl);
    read_with_nested(fndecl);
}
