#include "gcc/c/declarations.h"

#include "gcc/c/read.h"
#include "gcc/common/cxx.h"
#include "gcc/common/gc-roots.h"
#include "gcc/common/symbols.h"
#include "gcc/common/tree-search.h"
#include "gcc/model/declarations.h"
#include "gcc/model/directives.h"

namespace
{

/* C++ parses a class's functions after the class, so which declaration follows a
   directive is decided by their places.  */
struct unnamed_routine {
    const struct directive *directive;
    tree nearest;
    location_t where;
};

} // namespace

static std::vector<unnamed_routine> unnamed_routines; /* in the order of the source */
static std::set<std::string> bound_names;             /* those in bind clauses */

static std::vector<tree> visible_declarations(const char *name)
{
    if (lang_GNU_CXX())
        return cxx_declarations(name);
    tree decl = lookup_name(get_identifier(name));
    return decl ? std::vector<tree>{decl} : std::vector<tree>{};
}

/* DECL if it is a function, or the function of a variable that is a lambda, or null.  */
static tree function_of(tree decl)
{
    if (VAR_P(decl) && cxx_is_closure(TREE_TYPE(decl)))
        return cxx_closure_function(TREE_TYPE(decl));
    return TREE_CODE(decl) == FUNCTION_DECL ? decl : NULL_TREE;
}

static void note_bind_target(tree decl)
{
    tree function = DECL_NAME(decl) ? function_of(decl) : NULL_TREE;
    if (function && bound_names.count(IDENTIFIER_POINTER(DECL_NAME(decl))))
        add_bind_target(IDENTIFIER_POINTER(DECL_NAME(decl)), function);
}

void name_routine(const directive *directive)
{
    const acc_token *name = directive->routine_name;
    bool is_found = false;
    for (tree decl : visible_declarations(name->text)) {
        if (tree function = function_of(decl)) {
            add_routine(function, directive);
            is_found = true;
        }
    }
    if (!is_found)
        report(REPORT_ERROR, name->location, "'%s' is not a declared function", name->text);
}

void declare_routine(const directive *directive)
{
    if (const clause *bind = directive_find(directive, CLAUSE_BIND)) {
        bound_names.insert(bind->name);
        for (tree decl : lang_GNU_C() ? visible_declarations(bind->name) : std::vector<tree>{})
            note_bind_target(decl);
    }
    if (!directive->routine_name)
        unnamed_routines.push_back({directive, NULL_TREE, UNKNOWN_LOCATION});
    else if (lang_GNU_C())
        name_routine(directive);
}

static bool precedes(location_t a, location_t b)
{
    return linemap_compare_locations(line_table, a, b) > 0;
}

static void match_unnamed_routines(tree decl, location_t where)
{
    if (!decl || (TREE_CODE(decl) != FUNCTION_DECL && !VAR_P(decl)) ||
        (DECL_ARTIFICIAL(decl) && (VAR_P(decl) || !cxx_is_lambda(decl))) ||
        (!VAR_P(decl) && cxx_pattern(decl) != decl))
        return;
    note_bind_target(decl);
    auto end = std::partition_point(unnamed_routines.begin(), unnamed_routines.end(),
                                    [&](const unnamed_routine &routine) {
                                        return !precedes(where, routine.directive->location);
                                    });
    for (auto routine = std::make_reverse_iterator(end);
         routine != unnamed_routines.rend() &&
         (!routine->nearest || precedes(where, routine->where) ||
          DECL_CONTEXT(routine->nearest) == decl);
         ++routine) {
        if (auto old = declared_routines.find(routine->nearest);
            old != declared_routines.end() && old->second == routine->directive)
            declared_routines.erase(old);
        routine->nearest = keep_alive(decl);
        routine->where = where;
        declared_routines.emplace(decl, routine->directive);
    }
}

/* A second declaration keeps the place of the first, but it ends here.  */
void note_declaration(void *decl, void *)
{
    match_unnamed_routines((tree)decl, input_location);
}

void note_definition(void *decl, void *)
{
    match_unnamed_routines((tree)decl, DECL_SOURCE_LOCATION((tree)decl));
}

/* GCC tells of no template that is only declared.  These find them later.  */
void note_earlier_templates(void *defined, void *)
{
    tree decl = (tree)defined;
    if (!lang_GNU_CXX() || unnamed_routines.empty() || !decl || TREE_CODE(decl) != FUNCTION_DECL)
        return;
    for (tree earlier : cxx_declarations(IDENTIFIER_POINTER(DECL_NAME(decl))))
        if (TREE_CODE(earlier) == FUNCTION_DECL)
            note_definition(earlier, nullptr);
}

void note_members(void *type, void *)
{
    for (tree function : cxx_member_functions((tree)type))
        note_definition(function, nullptr);
}

/* A device may need an inline override although this file makes no object of its class.  */
void note_override(void *definition, void *)
{
    tree function = (tree)definition;
    if (unit_has_directives && DECL_VIRTUAL_P(function) && !DECL_IN_SYSTEM_HEADER(function))
        TREE_USED(function) = true;
}

void keep_overrides()
{
    std::set<tree> seen;
    std::multimap<std::string, tree> overrides;
    std::function<bool(tree)> note = [&](tree t) {
        if (TREE_CODE(t) == FUNCTION_DECL && seen.insert(t).second)
            find_node(DECL_SAVED_TREE(t), note);
        const char *name = TREE_CODE(t) == OBJ_TYPE_REF ? virtual_name(t) : nullptr;
        for (auto [one, end] = overrides.equal_range(name ? name : ""); one != end; ++one) {
            cgraph_node::get(one->second)->force_output = true;
            note(one->second);
        }
        return false;
    };
    std::vector<tree> functions;
    cgraph_node *node;
    FOR_EACH_DEFINED_FUNCTION(node)
    {
        functions.push_back(node->decl);
        if (DECL_VIRTUAL_P(node->decl) && !DECL_EXTERNAL(node->decl) && !node->thunk &&
            !DECL_CXX_DESTRUCTOR_P(node->decl))
            overrides.emplace(get_name(node->decl), node->decl);
    }
    for (size_t i = 0; !overrides.empty() && i < functions.size(); i++) {
        if (routine_directive(functions[i]))
            note(functions[i]);
        find_node(DECL_SAVED_TREE(functions[i]), [&](tree t) {
            const construct *ended =
                TREE_CODE(t) == TRY_FINALLY_EXPR ? construct_ended_by(TREE_OPERAND(t, 1)) : nullptr;
            return ended && ended->part & ON_COMPUTE && find_node(t, note);
        });
    }
}

bool has_unnamed_routines()
{
    return !unnamed_routines.empty();
}

void check_routines()
{
    for (const unnamed_routine &routine : unnamed_routines)
        if (!routine.nearest || VAR_P(routine.nearest))
            report(REPORT_ERROR, routine.directive->location,
                   "'routine' must be followed by a function, or name one");
}

/* A section of an array stands for all of it.  */
static void declare_global(const clause &clause, const clause_variable &variable, tree decl)
{
    if (!decl || !VAR_P(decl) || !DECL_SIZE_UNIT(decl)) {
        report(REPORT_ERROR, variable.location, "'%s' is not a declared variable of known size",
               variable.text);
    } else if (clause.kind == CLAUSE_COPY || clause.kind == CLAUSE_COPYOUT ||
               clause.kind == CLAUSE_PRESENT) {
        report(REPORT_ERROR, clause.location, "the '%s' clause is not allowed at file scope",
               clause_table[clause.kind].spelling);
    } else if (variable.is_member ||
               (variable.subscripts.count && TREE_CODE(TREE_TYPE(decl)) != ARRAY_TYPE)) {
        report(REPORT_ERROR, variable.location,
               "'%s' cannot be declared at file scope; declare the variable, and use 'enter data' "
               "for what it points to",
               variable.text);
    } else {
        add_global(decl, clause.kind);
    }
}

void declare_globals(const directive *directive, tree call)
{
    int argument = 1;
    for (size_t i = 0; i < directive->clauses.count; i++) {
        const clause &clause = directive->clauses.at[i];
        for (size_t j = 0; j < clause.variables.count; j++) {
            const clause_variable &variable = clause.variables.at[j];
            tree address = call ? follow_members(CALL_EXPR_ARG(call, argument)).root : NULL_TREE;
            argument += (int)argument_count(variable);
            declare_global(clause, variable,
                           !call
                               ? lookup_name(get_identifier(directive->tokens[variable.name].text))
                           : address && TREE_CODE(address) == ADDR_EXPR ? TREE_OPERAND(address, 0)
                                                                        : NULL_TREE);
        }
    }
}
