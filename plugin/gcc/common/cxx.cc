/* The only file with the C++ front end's header, which clashes with C's.  */

#define ACC_WANTS_CXX
#include "gcc/common/cxx.h"

namespace
{

struct alias_table {
    tree function;
    std::map<tree, tree> replacements;
    tree references;
};

} // namespace

/* A capture or a structured binding is only a name for some expression.  Each
   becomes a reference, so that the data rules can treat it as a variable.  */
static tree name_alias(tree *node, int *walk_subtrees, void *data)
{
    alias_table &table = *(alias_table *)data;
    if (auto known = table.replacements.find(*node); known != table.replacements.end())
        *node = unshare_expr(known->second);
    tree decl = TREE_CODE(*node) == DECL_EXPR ? DECL_EXPR_DECL(*node) : NULL_TREE;
    if (!decl || !VAR_P(decl) || !DECL_HAS_VALUE_EXPR_P(decl) || TREE_STATIC(decl) ||
        !DECL_NAME(decl) || variably_modified_type_p(TREE_TYPE(decl), NULL_TREE))
        return NULL_TREE;
    tree value = unshare_expr(DECL_VALUE_EXPR(decl)), type = TREE_TYPE(decl);
    walk_tree(&value, name_alias, data, nullptr);
    bool is_address = TYPE_REF_P(type) || id_equal(DECL_NAME(decl), "this");
    if (!is_address && TREE_CODE(value) == COMPONENT_REF &&
        DECL_BIT_FIELD_TYPE(TREE_OPERAND(value, 1)))
        return NULL_TREE;
    tree reference = build_decl(DECL_SOURCE_LOCATION(decl), VAR_DECL, DECL_NAME(decl),
                                build_reference_type(is_address ? TREE_TYPE(type) : type));
    DECL_CONTEXT(reference) = table.function;
    DECL_IGNORED_P(reference) = TREE_USED(reference) = true;
    DECL_CHAIN(reference) = std::exchange(table.references, reference);
    table.replacements[decl] = build1(is_address ? NOP_EXPR : INDIRECT_REF, type, reference);
    if (!is_address)
        mark_addressable(value);
    *node = build2(
        INIT_EXPR, void_type_node, reference,
        fold_convert(TREE_TYPE(reference), is_address ? value : build_fold_addr_expr(value)));
    *walk_subtrees = false;
    return NULL_TREE;
}

void cxx_prepare(tree fndecl)
{
    if (!lang_GNU_CXX())
        return;
    alias_table table = {fndecl, {}, NULL_TREE};
    tree &body = DECL_SAVED_TREE(fndecl);
    walk_tree(&body, name_alias, &table, nullptr);
    if (table.references) {
        body = build3(BIND_EXPR, void_type_node, table.references, body, NULL_TREE);
        TREE_SIDE_EFFECTS(body) = true;
    }
    /* The constant evaluator takes any "this" for a parameter or a capture.  */
    std::map<tree, tree> names;
    for (tree reference = table.references; reference; reference = DECL_CHAIN(reference))
        names[reference] = std::exchange(DECL_NAME(reference), NULL_TREE);
    /* It remembers expressions as they were before.  */
    clear_fold_cache();
    cp_fold_function(fndecl);
    for (auto [reference, name] : names)
        DECL_NAME(reference) = name;
}

tree cxx_adopt(tree function)
{
    if (lang_GNU_CXX()) {
        retrofit_lang_decl(function);
        SET_DECL_LANGUAGE(function, lang_c);
    }
    return function;
}

static tree lookup(const std::string &name)
{
    size_t separator = name.rfind("::");
    if (separator == std::string::npos)
        return lookup_name(get_identifier(name.c_str()), LOOK_where::ALL, LOOK_want::NORMAL);
    tree scope = separator ? lookup(name.substr(0, separator)) : global_namespace;
    scope = scope && TREE_CODE(scope) == TYPE_DECL ? TREE_TYPE(scope) : scope;
    if (!scope || (TREE_CODE(scope) != NAMESPACE_DECL && !CLASS_TYPE_P(scope)))
        return NULL_TREE;
    tree found = lookup_qualified_name(scope, get_identifier(&name[separator + 2]),
                                       LOOK_want::NORMAL, false);
    return found == error_mark_node ? NULL_TREE : found;
}

std::vector<tree> cxx_declarations(const char *name)
{
    tree found = lookup(name);
    std::vector<tree> all;
    if (found && BASELINK_P(found))
        found = BASELINK_FUNCTIONS(found);
    for (lkp_iterator each(found); each; ++each)
        all.push_back(STRIP_TEMPLATE(*each));
    return all;
}

tree cxx_pattern(tree function)
{
    function = DECL_ORIGIN(function);
    if (!lang_GNU_CXX() || !DECL_LANG_SPECIFIC(function) || !DECL_TEMPLATE_INSTANTIATION(function))
        return function;
    tree general = most_general_template(function);
    return general ? DECL_TEMPLATE_RESULT(general) : function;
}

tree cxx_operation(location_t where, tree_code code, tree first, tree second)
{
    tree result = build_x_binary_op(where, code, first, second, tf_none);
    return result == error_mark_node ? NULL_TREE : result;
}

std::vector<table_entry> cxx_entries(tree function)
{
    std::vector<table_entry> entries = {{function, 0, 0}};
    /* A thunk for a covariant result has thunks of its own.  */
    for (size_t i = 0; lang_GNU_CXX() && i < entries.size(); i++)
        for (tree thunk = DECL_THUNKS(entries[i].function); thunk; thunk = DECL_CHAIN(thunk)) {
            if (THUNK_VIRTUAL_OFFSET(thunk) || THUNK_ALIAS(thunk) || !cgraph_node::get(thunk) ||
                !cgraph_node::get(thunk)->definition)
                continue;
            table_entry entry = entries[i];
            entry.function = thunk;
            (DECL_THIS_THUNK_P(thunk) ? entry.to_this : entry.to_result) +=
                THUNK_FIXED_OFFSET(thunk);
            entries.push_back(entry);
        }
    return entries;
}

bool cxx_is_closure(tree type)
{
    return lang_GNU_CXX() && CLASS_TYPE_P(type) && CLASSTYPE_LAMBDA_EXPR(type);
}

bool cxx_is_lambda(tree function)
{
    return lang_GNU_CXX() && LAMBDA_FUNCTION_P(function);
}

std::vector<tree> cxx_member_functions(tree type)
{
    std::vector<tree> functions;
    if (!lang_GNU_CXX() || !type || !CLASS_TYPE_P(type))
        return functions;
    for (tree member = TYPE_FIELDS(type); member; member = DECL_CHAIN(member))
        if (DECL_DECLARES_FUNCTION_P(member))
            functions.push_back(STRIP_TEMPLATE(member));
    return functions;
}

tree cxx_closure_function(tree type)
{
    return lambda_function(type);
}

bool is_constant_type(tree type)
{
    return TYPE_READONLY(strip_array_types(type)) && !(lang_GNU_CXX() && cp_has_mutable_p(type));
}
