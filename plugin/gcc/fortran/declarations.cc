/* The routine and declare directives.  Those of a module reach other files through the module's
   file, from which gfortran makes attributes.  */

#include "gcc/model/declarations.h"
#include "gcc/common/tree-build.h"
#include "gcc/common/tree-search.h"
#include "gcc/fortran/designators.h"
#include "gcc/fortran/fortran.h"

extern "C" {
#include "fortran/rewrite.h"
}

static const char DECLARED[] = "omp declare target", LINKED[] = "omp declare target link";

static void note_routine(tree function, const directive *routine)
{
    const directive *known = routine_directive(function);
    if (known && directive_levels(known) != directive_levels(routine)) {
        report(REPORT_ERROR, (routine->routine_name ? routine : known)->location,
               "the 'routine' directives for '%s' give it different levels", get_name(function));
        report(REPORT_NOTE, (routine->routine_name ? known : routine)->location,
               "the other is for this");
    }
    if (!known)
        add_routine(function, routine);
}

static void read_routine(tree function)
{
    static const std::map<omp_clause_code, clause_kind> levels = {
        {OMP_CLAUSE_GANG, CLAUSE_GANG},
        {OMP_CLAUSE_WORKER, CLAUSE_WORKER},
        {OMP_CLAUSE_VECTOR, CLAUSE_VECTOR}};
    tree attribute = lookup_attribute(DECLARED, DECL_ATTRIBUTES(function));
    if (!attribute || !lookup_attribute("oacc function", DECL_ATTRIBUTES(function)))
        return;
    directive *routine = ARENA_NEW(directive);
    routine->kind = DIRECTIVE_ROUTINE;
    routine->location = DECL_SOURCE_LOCATION(function);
    for (tree clause = TREE_VALUE(attribute); clause; clause = OMP_CLAUSE_CHAIN(clause))
        if (levels.count(OMP_CLAUSE_CODE(clause))) {
            struct clause level = {};
            level.kind = levels.at(OMP_CLAUSE_CODE(clause));
            LIST_PUSH(routine->clauses, level);
        }
    note_routine(function, routine);
    keep_from_offloading(function);
}

/* The common block that DECL is in, or else DECL.  */
static tree storage_of(tree decl)
{
    return DECL_HAS_VALUE_EXPR_P(decl) ? get_base_address(DECL_VALUE_EXPR(decl)) : decl;
}

static std::set<std::pair<std::string, std::string>> module_variables;

void fortran_declare_variable(const char *module, const char *name)
{
    module_variables.emplace(module, name);
}

/* Variables in equivalence are the fields of one union.  */
static bool is_module_variable(tree decl)
{
    tree module = DECL_CONTEXT(decl), type = TREE_TYPE(storage_of(decl));
    for (tree field = TREE_CODE(type) == UNION_TYPE ? TYPE_FIELDS(type) : NULL_TREE; field;
         field = DECL_CHAIN(field))
        if (DECL_NAME(field) && startswith(get_name(field), DECLARED_MARK))
            return true;
    return !module_variables.empty() && module && TREE_CODE(module) == NAMESPACE_DECL &&
           DECL_NAME(decl) && module_variables.count({get_name(module), get_name(decl)});
}

static void declare_global(tree decl, enum clause_kind kind)
{
    decl = storage_of(decl);
    if (VAR_P(decl) && is_global_var(decl) && declaring_clause(decl) == CLAUSE_COUNT)
        add_global(decl, kind == CLAUSE_LINK ? kind : CLAUSE_CREATE);
}

static void read_variable(tree decl)
{
    bool is_linked = lookup_attribute(LINKED, DECL_ATTRIBUTES(decl));
    if (!is_linked && !lookup_attribute(DECLARED, DECL_ATTRIBUTES(decl)) &&
        !is_module_variable(decl))
        return;
    keep_from_offloading(decl);
    declare_global(decl, is_linked ? CLAUSE_LINK : CLAUSE_CREATE);
}

/* ROUTINE is a directive of the current function.  */
static void note_carried(tree function, const carried_routine &routine)
{
    note_routine(function, routine.directive);
    if (directive_find(routine.directive, CLAUSE_BIND))
        fortran_bind_routine(function, routine, current_function_decl);
}

/* Those that FUNCTION, or a procedure in it, calls by NAME.  */
static void note_callees(tree function, const char *name, const carried_routine &routine)
{
    find_node(DECL_SAVED_TREE(function), [&](tree t) {
        if (TREE_CODE(t) == FUNCTION_DECL && DECL_NAME(t) && id_equal(DECL_NAME(t), name) &&
            !fndecl_built_in_p(t))
            note_carried(t, routine);
        return false;
    });
    for (cgraph_node *inner = first_nested_function(cgraph_node::get(function)); inner;
         inner = next_nested_function(inner))
        note_callees(inner->decl, name, routine);
}

/* A procedure's own saved variables, and those in common, last as long as the program.  */
static void declare_static_variables(const directive *declare, const tree *carried)
{
    for (size_t i = 0; i < declare->clauses.count; i++) {
        const clause &clause = declare->clauses.at[i];
        bool lasts = clause.kind != CLAUSE_PRESENT && clause.kind != CLAUSE_COPY &&
                     clause.kind != CLAUSE_COPYOUT;
        for (size_t j = 0; j < clause.variables.count; j++) {
            tree decl = *carried;
            if (lasts && decl && VAR_P(decl) &&
                (decl_function_context(decl) || storage_of(decl) != decl))
                declare_global(decl, clause.kind);
            carried += 1 + subscript_count(clause.variables.at[j]);
        }
    }
}

void fortran_read_declaratives(tree function, const std::vector<carried_routine> &routines)
{
    for (const carried_routine &routine : routines)
        if (const acc_token *name = routine.directive->routine_name)
            note_callees(function, name->text, routine);
        else
            note_carried(function, routine);
    find_node(DECL_SAVED_TREE(function), [](tree t) {
        if (node_directive(t) && node_directive(t)->kind == DIRECTIVE_DECLARE)
            declare_static_variables(node_directive(t), carried_by(t).data());
        return false;
    });
}

void fortran_read_declarations(const std::vector<tree> &functions)
{
    auto read = [](tree t) {
        if (TREE_CODE(t) == FUNCTION_DECL)
            read_routine(t);
        else if (VAR_P(t))
            read_variable(t);
        return false;
    };
    std::vector<tree> symbols = functions;
    symtab_node *node;
    FOR_EACH_SYMBOL(node)
    symbols.push_back(node->decl);
    std::for_each(symbols.begin(), symbols.end(), read);
    for (tree function : functions)
        find_node(DECL_SAVED_TREE(function), read);
    end_offloading();
}

/* Makes the current procedure create and delete the device's copy of the local allocatable
   DECL wherever it allocates and deallocates that.  */
static void follow_allocations(tree decl)
{
    auto visit = [](tree *t, int *walk_subtrees, void *data) {
        tree call =
            TREE_CODE(*t) == MODIFY_EXPR ? tree_strip_nop_conversions(TREE_OPERAND(*t, 1)) : *t;
        tree callee = TREE_CODE(call) == CALL_EXPR ? get_callee_fndecl(call) : NULL_TREE;
        if (!callee || !fndecl_built_in_p(callee, BUILT_IN_NORMAL))
            return NULL_TREE;
        built_in_function code = DECL_FUNCTION_CODE(callee);
        bool ends = code == BUILT_IN_FREE || code == BUILT_IN_REALLOC;
        bool starts = call != *t && (code == BUILT_IN_MALLOC || code == BUILT_IN_REALLOC);
        tree pointer = starts ? TREE_OPERAND(*t, 0) : ends ? CALL_EXPR_ARG(call, 0) : NULL_TREE;
        if (!pointer || !operand_equal_p(tree_strip_nop_conversions(pointer), (tree)data))
            return NULL_TREE;
        tree statements = NULL_TREE;
        auto add = [&](const char *routine, tree size) {
            append_to_statement_list(runtime_call(EXPR_LOCATION(*t), routine,
                                                  {unshare_expr((tree)data),
                                                   unless_null((tree)data, unshare_expr(size))}),
                                     &statements);
        };
        if (ends)
            add("accoffload_acc_delete_finalize", size_one_node);
        append_to_statement_list(*t, &statements);
        if (starts)
            add("accoffload_acc_create", CALL_EXPR_ARG(call, call_expr_nargs(call) - 1));
        *t = statements;
        *walk_subtrees = false;
        return NULL_TREE;
    };
    walk_tree(&DECL_SAVED_TREE(current_function_decl), visit, data_of(decl), nullptr);
}

/* STATEMENT, and then what follows a change that it makes to the allocation of DECL.  */
static tree following_call(tree statement, tree decl)
{
    location_t where = EXPR_LOCATION(statement);
    extent now = extent_of(decl);
    tree start = create_tmp_var_raw(ptr_type_node), size = create_tmp_var_raw(ptrdiff_type_node);
    DECL_CONTEXT(start) = DECL_CONTEXT(size) = current_function_decl;
    tree has_changed = build2(TRUTH_OR_EXPR, boolean_type_node,
                              build2(NE_EXPR, boolean_type_node, start, now.start),
                              build2(NE_EXPR, boolean_type_node, size, now.size));
    tree renewal =
        build_sequence({runtime_call(where, "accrt_forget", {start, size}),
                        runtime_call(where, "accoffload_acc_create",
                                     {unshare_expr(now.start), unshare_expr(now.size)})});
    return with_variables(
        {start, size},
        build_sequence(
            {build_assignment(start, now.start), build_assignment(size, now.size), statement,
             build3(COND_EXPR, void_type_node, unshare_expr(has_changed), renewal, NULL_TREE)}));
}

/* Likewise after the procedures that it passes DECL to.  */
static void follow_calls(tree decl)
{
    auto visit = [](tree *t, int *walk_subtrees, void *decl) {
        *walk_subtrees = !is_compute_construct(*t) && TREE_CODE(*t) != RETURN_EXPR;
        tree call =
            TREE_CODE(*t) == MODIFY_EXPR ? tree_strip_nop_conversions(TREE_OPERAND(*t, 1)) : *t;
        if (TREE_CODE(call) != CALL_EXPR || (call == *t && !VOID_TYPE_P(TREE_TYPE(call))))
            return NULL_TREE;
        for (int i = 0; i < call_expr_nargs(call) && *walk_subtrees; i++) {
            tree argument = tree_strip_nop_conversions(CALL_EXPR_ARG(call, i));
            *walk_subtrees = TREE_CODE(argument) != ADDR_EXPR || TREE_OPERAND(argument, 0) != decl;
        }
        if (!*walk_subtrees)
            *t = following_call(*t, (tree)decl);
        return NULL_TREE;
    };
    if (extent_of(decl).size)
        walk_tree(&DECL_SAVED_TREE(current_function_decl), visit, decl, nullptr);
}

bool fortran_is_declared(tree decl)
{
    return declaring_clause(storage_of(decl)) == CLAUSE_CREATE;
}

bool fortran_declare_locally(tree decl, const clause &clause)
{
    if (declaring_clause(storage_of(decl)) != CLAUSE_COUNT)
        return true;
    tree type = TREE_TYPE(decl);
    if (!auto_var_in_fn_p(decl, current_function_decl) || !VAR_P(decl) ||
        !(is_descriptor(type) ? is_allocatable(type) : is_allocatable_scalar(decl)))
        return false;
    static std::set<tree> followed;
    if (clause.kind != CLAUSE_PRESENT && followed.insert(decl).second) {
        suppress_warning(decl, OPT_Wuninitialized);
        follow_allocations(decl);
        follow_calls(decl);
    }
    return true;
}
