#include "gcc/read-c.h"

#include "gcc/c-family.h"
#include "gcc/cxx.h"
#include "gcc/declarations.h"
#include "gcc/markers.h"
#include "gcc/pragma.h"

static tree read_statement(tree *statement, int *walk_subtrees, void *compute);

tree unwrap(tree t)
{
    while (t && (TREE_CODE(t) == CLEANUP_POINT_EXPR || TREE_CODE(t) == EXPR_STMT ||
                 (CONVERT_EXPR_P(t) && VOID_TYPE_P(TREE_TYPE(t)))))
        t = TREE_OPERAND(t, 0);
    return t;
}

/* A false if clause may be what keeps a section from following a null pointer.  */
static void guard_sections(construct_builder &builder)
{
    tree &enabled = builder.operands[CONSTRUCT_ENABLED];
    if (integer_onep(enabled))
        return;
    enabled = save_expr(enabled);
    auto guard = [&](tree &operand) {
        if (!TREE_CONSTANT(operand))
            operand = fold_build3(COND_EXPR, TREE_TYPE(operand),
                                  fold_build2(NE_EXPR, boolean_type_node, enabled,
                                              build_zero_cst(TREE_TYPE(enabled))),
                                  operand, build_zero_cst(TREE_TYPE(operand)));
    };
    for (size_t i = 0; i < builder.item_operands.size(); i++)
        if (i % ITEM_OPERAND_COUNT != ITEM_VARIABLE &&
            clause_table[builder.model->items[i / ITEM_OPERAND_COUNT].clause].map != NO_MAP)
            guard(builder.item_operands[i]);
    std::for_each(builder.dimensions.begin(), builder.dimensions.end(), guard);
}

/* The construct's markers, around BODY if it has one.  */
static tree finish_construct(construct_builder &builder, tree body)
{
    guard_sections(builder);
    location_t where = builder.model->directive->location;
    std::vector<tree> operands(builder.operands, builder.operands + CONSTRUCT_OPERAND_COUNT);
    for (const std::vector<tree> *more :
         {&builder.item_operands, &builder.dimensions, &builder.waits})
        operands.insert(operands.end(), more->begin(), more->end());
    tree begin = marker_call(where, MARKER_BEGIN, operands);
    tree statements = NULL_TREE, end = marker_call(where, MARKER_END, {operands[CONSTRUCT_ID]});
    append_to_statement_list(begin, &statements);
    if (body)
        append_to_statement_list(build2_loc(where, TRY_FINALLY_EXPR, void_type_node, body, end),
                                 &statements);
    /* The temporaries of a clause's expressions last as long as the construct.  */
    if (lang_GNU_CXX())
        statements = build1(CLEANUP_POINT_EXPR, void_type_node, statements);
    return build3_loc(where, BIND_EXPR, void_type_node, NULL_TREE, statements, NULL_TREE);
}

tree with_variables(const std::vector<tree> &variables, tree statement)
{
    for (tree variable : variables) {
        tree statements = NULL_TREE;
        append_to_statement_list_force(build1(DECL_EXPR, void_type_node, variable), &statements);
        append_to_statement_list_force(statement, &statements);
        statement = build3(BIND_EXPR, void_type_node, variable, statements, NULL_TREE);
    }
    return statement;
}

static bool is_independent(const reading &r, const construct_builder *compute)
{
    bool is_ordered =
        directive_find(r.directive, CLAUSE_SEQ) || directive_find(r.directive, CLAUSE_AUTO);
    if (!compute)
        return !is_ordered && routine_level(current_function_decl);
    if (compute->model->part == ON_KERNELS)
        return directive_find(r.directive, CLAUSE_INDEPENDENT);
    return compute->model->part == ON_PARALLEL && !is_ordered;
}

static void read_loop_part(reading &r, tree *body, const construct_builder *compute)
{
    const directive *directive = r.directive;
    if (!compute && directive_levels(directive) && !routine_level(current_function_decl))
        report(REPORT_ERROR, directive->location,
               "a gang, worker or vector loop must be inside a compute construct, or a routine of "
               "that level");
    if (is_independent(r, compute))
        read_independent_loops(r.loop, body, r.depth);
    else
        read_sequential_loops(r.loop, body, r.depth,
                              compute && directive_find(directive, CLAUSE_REDUCTION));
}

static tree read_directive(tree call, tree body, construct_builder *compute)
{
    std::vector<tree> references = name_members(call, &body);
    reading r = read_clauses(call, compute);
    if (compute && r.main.model) {
        report(directive_is(r.directive, ON_COMPUTE) ? REPORT_SORRY : REPORT_ERROR,
               r.directive->location, "'%s' inside a compute construct",
               directive_table[r.directive->kind].spelling);
    }
    if (directive_is(r.directive, ON_COMPUTE)) {
        compute = &r.main;
        r.main.model->loop = new_loop_model(r.directive->location);
        infer_extents(r.main, body);
    }
    if (directive_is(r.directive, ON_KERNELS))
        keep_changed_scalars(body);
    if (r.loop.model)
        read_loop_part(r, &body, compute);
    walk_tree(&body, read_statement, compute, nullptr);
    if (r.loop.model)
        body = finish_construct(r.loop, body);
    return with_variables(references, r.main.model ? finish_construct(r.main, body) : body);
}

static bool is_directive_marker(tree t)
{
    return t && TREE_CODE(t) == CALL_EXPR && marker_of(get_callee_fndecl(t)) == MARKER_DIRECTIVE;
}

/* The statement that "switch (marker) default:" governs.  */
static tree governed_statement(tree switch_statement)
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

tree marker_in(tree statement)
{
    tree t = unwrap(statement);
    if (t && TREE_CODE(t) == INIT_EXPR)
        t = unwrap(TREE_OPERAND(t, 1));
    return is_directive_marker(t) ? t : NULL_TREE;
}

static void read_executable_directives(tree list, construct_builder *compute)
{
    tree *previous = nullptr;
    for (tree_stmt_iterator i = tsi_start(list); !tsi_end_p(i); tsi_next(&i)) {
        tree *statement = tsi_stmt_ptr(i), call = marker_in(*statement);
        if (call && is_trailer(call)) {
            *statement = build_empty_stmt(EXPR_LOCATION(call));
            if (previous && marker_in(*previous))
                *previous = read_directive(marker_in(*previous), NULL_TREE, compute);
        } else if (call && directive_of(call)->kind == DIRECTIVE_DECLARE &&
                   !is_initialising_globals()) {
            *statement = read_directive(call, rest_of_block(i), compute);
        }
        if (TREE_CODE(*statement) != DEBUG_BEGIN_STMT)
            previous = statement;
    }
}

static tree read_statement(tree *statement, int *walk_subtrees, void *data)
{
    construct_builder *compute = (construct_builder *)data;
    tree t = *statement;
    if (TREE_CODE(t) == STATEMENT_LIST) {
        read_executable_directives(t, compute);
    } else if (TREE_CODE(t) == SWITCH_STMT && marker_in(SWITCH_STMT_COND(t))) {
        *statement = read_directive(marker_in(SWITCH_STMT_COND(t)), governed_statement(t), compute);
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

static void read_with_nested(tree fndecl)
{
    size_t known = constructs.size();
    tree outer = current_function_decl;
    current_function_decl = fndecl;
    walk_tree(&DECL_SAVED_TREE(fndecl), read_statement, nullptr, nullptr);
    current_function_decl = outer;
    cgraph_node *node = cgraph_node::get(fndecl);
    cgraph_node *nested = node ? first_nested_function(node) : nullptr;
    if (constructs.size() != known)
        check_jumps(&DECL_SAVED_TREE(fndecl));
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
        return is_directive_marker(*t) ? *t : NULL_TREE;
    };
    if (parsed_directives.empty() ||
        (lang_GNU_CXX() &&
         !walk_tree_without_duplicates(&DECL_SAVED_TREE(fndecl), find_marker, nullptr)))
        return;
    cxx_prepare(fndecl);
    read_with_nested(fndecl);
}
