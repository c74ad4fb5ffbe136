#include "gcc/read-c.h"

#include "gcc/c-family.h"
#include "gcc/markers.h"
#include "gcc/pragma.h"

static tree read_statement(tree *statement, int *walk_subtrees, void *compute);

tree fold_constants(tree expression)
{
    if (VAR_P(expression) && TREE_READONLY(expression) && !TREE_THIS_VOLATILE(expression) &&
        DECL_INITIAL(expression) && TREE_CODE(DECL_INITIAL(expression)) != ERROR_MARK &&
        INTEGRAL_TYPE_P(TREE_TYPE(expression))) {
        tree initial = DECL_INITIAL(expression);
        DECL_INITIAL(expression) = NULL_TREE; /* it may mention the variable */
        tree value = fold_constants(initial);
        DECL_INITIAL(expression) = initial;
        return TREE_CODE(value) == INTEGER_CST ? fold_convert(TREE_TYPE(expression), value)
                                               : expression;
    }
    if (!UNARY_CLASS_P(expression) && !BINARY_CLASS_P(expression))
        return expression;
    tree copy = copy_node(expression);
    for (int i = 0; i < TREE_OPERAND_LENGTH(copy); i++)
        TREE_OPERAND(copy, i) = fold_constants(TREE_OPERAND(copy, i));
    return fold(copy);
}

static tree word(intptr_t value)
{
    return build_int_cst(ptrdiff_type_node, value);
}

static construct_builder new_construct(const directive *directive, unsigned part)
{
    constructs.push_back(new construct{directive, (directive_part)part, {}, 0, -1});
    tree unset = word(ACCRT_SIZE_DEFAULT);
    return {constructs.back(),
            {build_int_cst(integer_type_node, (int)constructs.size() - 1), word(true),
             word(ACCRT_ASYNC_SYNC), unset, unset, unset},
            {},
            {},
            {}};
}

static tree integer_argument(const clause &clause, tree value)
{
    if (INTEGRAL_TYPE_P(TREE_TYPE(value)))
        return fold_convert(ptrdiff_type_node, fold_constants(value));
    report(REPORT_ERROR, clause.location, "the argument of '%s' must be an integer",
           clause_table[clause.kind].spelling);
    return word(1);
}

static tree positive_argument(const clause &clause, tree value)
{
    value = integer_argument(clause, value);
    bool is_constant = TREE_CODE(value) == INTEGER_CST;
    if (is_constant ? tree_int_cst_sgn(value) > 0 : clause.kind != CLAUSE_COLLAPSE)
        return value;
    report(REPORT_ERROR, clause.location, "the argument of '%s' must be a positive %s",
           clause_table[clause.kind].spelling, is_constant ? "number" : "constant");
    return word(1);
}

/* A directive's clauses, sorted between its parts.  */
struct reading {
    const struct directive *directive;
    construct_builder main, loop;
    unsigned depth;
};

static void read_expressions(reading &r, const clause &clause, const tree *arguments)
{
    tree *operands = r.main.operands;
    switch (clause.kind) {
    case CLAUSE_IF: operands[CONSTRUCT_ENABLED] = integer_argument(clause, arguments[0]); break;
    case CLAUSE_ASYNC:
        operands[CONSTRUCT_ASYNC] = clause.expressions.count
                                        ? integer_argument(clause, arguments[0])
                                        : word(ACCRT_ASYNC_NOVAL);
        break;
    case CLAUSE_NUM_GANGS:
    case CLAUSE_NUM_WORKERS:
    case CLAUSE_VECTOR_LENGTH:
        operands[CONSTRUCT_GANGS + (clause.kind - CLAUSE_NUM_GANGS)] =
            positive_argument(clause, arguments[0]);
        break;
    case CLAUSE_WAIT:
        for (size_t i = 0; i < clause.expressions.count; i++)
            r.main.waits.push_back(integer_argument(clause, arguments[i]));
        if (r.main.model->wait_count != ACCRT_WAIT_ALL)
            r.main.model->wait_count =
                clause.expressions.count ? (intptr_t)r.main.waits.size() : +ACCRT_WAIT_ALL;
        break;
    default: break;
    }
}

static bool is_in_data_clause(const directive *directive, const clause_variable &variable)
{
    for (size_t i = 0; i < directive->clauses.count; i++) {
        const clause &clause = directive->clauses.at[i];
        if (clause_table[clause.kind].map == NO_MAP && clause.kind != CLAUSE_DEVICEPTR)
            continue;
        for (size_t j = 0; j < clause.variables.count; j++)
            if (strcmp(directive->tokens[clause.variables.at[j].name].text,
                       directive->tokens[variable.name].text) == 0)
                return true;
    }
    return false;
}

static void read_variable(reading &r, const clause &clause, const clause_variable &variable,
                          const tree *arguments)
{
    unsigned errors = report_error_count;
    bool is_for_loop = r.loop.model && clause_table[clause.kind].parts & ON_LOOP;
    read_item(is_for_loop ? r.loop : r.main, clause, clause.kind, variable, arguments);
    if (clause.kind == CLAUSE_REDUCTION && r.main.model && report_error_count == errors &&
        !is_in_data_clause(r.directive, variable))
        read_item(r.main, clause, CLAUSE_COPY, variable, arguments);
}

static size_t argument_count(const clause_variable &variable)
{
    size_t count = 2;
    for (size_t i = 0; i < variable.subscripts.count; i++)
        for (token_range range :
             {variable.subscripts.at[i].lower, variable.subscripts.at[i].length})
            count += range.first != range.end;
    return count;
}

static reading read_clauses(tree call)
{
    const directive *directive = parsed_directives[tree_to_uhwi(CALL_EXPR_ARG(call, 0))];
    unsigned parts = directive_table[directive->kind].parts;
    reading r = {directive, {}, {}, 1};
    if (parts & ~ON_LOOP)
        r.main = new_construct(directive, parts & ~ON_LOOP);
    if (parts & ON_LOOP)
        r.loop = new_construct(directive, ON_LOOP);
    const tree *arguments = CALL_EXPR_ARGP(call) + 1;
    for (size_t i = 0; i < directive->clauses.count; i++) {
        const clause &clause = directive->clauses.at[i];
        if (clause.kind == CLAUSE_COLLAPSE)
            r.depth = tree_to_uhwi(positive_argument(clause, arguments[0]));
        else if (r.main.model)
            read_expressions(r, clause, arguments);
        arguments += clause.expressions.count;
        for (size_t j = 0; j < clause.variables.count; j++) {
            read_variable(r, clause, clause.variables.at[j], arguments);
            arguments += argument_count(clause.variables.at[j]);
        }
    }
    return r;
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
                                  fold_build2(NE_EXPR, boolean_type_node, enabled, word(0)),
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
    if (!body)
        return begin;
    tree statements = NULL_TREE, end = marker_call(where, MARKER_END, {operands[CONSTRUCT_ID]});
    append_to_statement_list(begin, &statements);
    append_to_statement_list(build2_loc(where, TRY_FINALLY_EXPR, void_type_node, body, end),
                             &statements);
    return build3_loc(where, BIND_EXPR, void_type_node, NULL_TREE, statements, NULL_TREE);
}

static void read_loop_part(reading &r, tree *body, const directive *compute)
{
    const directive *directive = r.directive;
    if (!compute && directive_levels(directive))
        report(REPORT_ERROR, directive->location,
               "a gang, worker or vector loop must be inside a compute construct");
    bool is_independent = compute && directive_is(compute, ON_PARALLEL) &&
                          !directive_find(directive, CLAUSE_SEQ) &&
                          !directive_find(directive, CLAUSE_AUTO);
    if (is_independent)
        read_independent_loops(r.loop, body, r.depth);
    else
        read_sequential_loops(r.loop, body, r.depth,
                              compute && directive_find(directive, CLAUSE_REDUCTION));
}

static tree read_directive(tree call, tree body, const directive *compute)
{
    reading r = read_clauses(call);
    if (compute && r.main.model) {
        report(directive_is(r.directive, ON_COMPUTE) ? REPORT_SORRY : REPORT_ERROR,
               r.directive->location, "'%s' inside a compute construct",
               directive_table[r.directive->kind].spelling);
    }
    if (directive_is(r.directive, ON_COMPUTE)) {
        compute = r.directive;
        r.main.model->loop = new_loop_model(compute->location);
    }
    if (r.loop.model)
        read_loop_part(r, &body, compute);
    walk_tree(&body, read_statement, const_cast<directive *>(compute), nullptr);
    if (r.loop.model)
        body = finish_construct(r.loop, body);
    return r.main.model ? finish_construct(r.main, body) : body;
}

static bool is_directive_marker(tree t)
{
    return TREE_CODE(t) == CALL_EXPR && marker_of(get_callee_fndecl(t)) == MARKER_DIRECTIVE;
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

static void read_executable_directives(tree list, const directive *compute)
{
    tree *previous = nullptr;
    for (tree_stmt_iterator i = tsi_start(list); !tsi_end_p(i); tsi_next(&i)) {
        tree *statement = tsi_stmt_ptr(i);
        if (is_trailer(*statement)) {
            *statement = build_empty_stmt(EXPR_LOCATION(*statement));
            if (previous && is_directive_marker(*previous))
                *previous = read_directive(*previous, NULL_TREE, compute);
        }
        if (TREE_CODE(*statement) != DEBUG_BEGIN_STMT)
            previous = statement;
    }
}

static tree read_statement(tree *statement, int *walk_subtrees, void *data)
{
    const directive *compute = (const directive *)data;
    tree t = *statement;
    if (TREE_CODE(t) == STATEMENT_LIST) {
        read_executable_directives(t, compute);
    } else if (TREE_CODE(t) == SWITCH_STMT && is_directive_marker(SWITCH_STMT_COND(t))) {
        *statement = read_directive(SWITCH_STMT_COND(t), governed_statement(t), compute);
        *walk_subtrees = false;
    } else if (is_directive_marker(t)) {
        if (!is_trailer(t) && !seen_error())
            report(REPORT_ERROR, EXPR_LOCATION(t),
                   "this directive cannot be the body of a statement or construct; add braces");
        *statement = build_empty_stmt(EXPR_LOCATION(t));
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

void read_function(void *fndecl, void *)
{
    if (!parsed_directives.empty())
        read_with_nested((tree)fndecl);
}
