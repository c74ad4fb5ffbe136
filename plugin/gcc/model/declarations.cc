#include "gcc/model/declarations.h"

#include "gcc/common/cxx.h"
#include "gcc/common/gc-roots.h"

// clang-format off
#include "omp-offload.h"
// clang-format on

std::map<tree, const directive *> declared_routines;
std::vector<std::pair<tree, enum clause_kind>> declared_globals;

static std::map<std::string, std::vector<tree>> bind_targets; /* by the name in a bind clause */

/* The host may never use it, but a device will.  */
static void preserve(tree decl)
{
    TREE_USED(decl) = DECL_PRESERVE_P(decl) = true;
    if (symtab_node *node = symtab_node::get(decl);
        node && node->definition && !DECL_EXTERNAL(decl))
        node->force_output = true;
}

void add_routine(tree function, const directive *directive)
{
    declared_routines[keep_alive(cxx_pattern(function))] = directive;
}

void add_bind_target(const char *name, tree function)
{
    bind_targets[name].push_back(keep_alive(function));
    preserve(function);
}

void add_global(tree variable, enum clause_kind kind)
{
    TREE_ADDRESSABLE(variable) = true;
    preserve(variable);
    declared_globals.emplace_back(keep_alive(variable), kind);
}

void keep_from_offloading(tree decl)
{
    for (const char *name : {"omp declare target", "omp declare target link", "oacc function"})
        DECL_ATTRIBUTES(decl) = remove_attribute(name, DECL_ATTRIBUTES(decl));
    if (symtab_node *node = VAR_P(decl) && !is_global_var(decl) ? nullptr : symtab_node::get(decl))
        node->offloadable = false;
}

void end_offloading()
{
    g->have_offload = false;
    vec_free(offload_vars);
    symtab_node *node;
    FOR_EACH_SYMBOL(node)
    g->have_offload |= node->offloadable;
}

const directive *routine_directive(tree function)
{
    auto found = declared_routines.find(cxx_pattern(function));
    return found == declared_routines.end() ? nullptr : found->second;
}

unsigned routine_level(tree function)
{
    const directive *routine = routine_directive(function);
    return routine ? directive_levels(routine) : 0;
}

void imply_routine_level(tree function, unsigned levels)
{
    const directive *known = routine_directive(function);
    if (!levels || (known && (directive_levels(known) || directive_find(known, CLAUSE_SEQ))))
        return;
    directive *routine = ARENA_NEW(directive);
    routine->kind = DIRECTIVE_ROUTINE;
    routine->location = DECL_SOURCE_LOCATION(function);
    if (known)
        *routine = *known;
    clause level = {};
    level.kind = levels & ACCRT_GANG     ? CLAUSE_GANG
                 : levels & ACCRT_WORKER ? CLAUSE_WORKER
                                         : CLAUSE_VECTOR;
    LIST_PUSH(routine->clauses, level);
    add_routine(function, routine);
}

/* The types of FUNCTION's parameters, without "this".  */
static tree parameter_types(tree function)
{
    tree types = TYPE_ARG_TYPES(TREE_TYPE(function));
    return TREE_CODE(TREE_TYPE(function)) == METHOD_TYPE ? TREE_CHAIN(types) : types;
}

tree bound_function(tree function)
{
    const directive *routine = routine_directive(function);
    const clause *bind = routine ? directive_find(routine, CLAUSE_BIND) : nullptr;
    if (!bind || !bind->name)
        return function;
    const std::vector<tree> &targets = bind_targets[bind->name];
    for (tree target : targets)
        if (targets.front() == targets.back() ||
            type_list_equal(parameter_types(target), parameter_types(function)))
            return target;
    cgraph_node *node = cgraph_node::get_for_asmname(get_identifier(bind->name));
    return node ? node->decl : NULL_TREE;
}

enum clause_kind declaring_clause(tree variable)
{
    for (auto [declared, clause] : declared_globals)
        if (declared == variable)
            return clause;
    return CLAUSE_COUNT;
}
