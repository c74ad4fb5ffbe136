#include "gcc/fortran/generic.h"

#include "gcc/common/gc-roots.h"
#include "gcc/common/markers.h"
#include "gcc/common/tree-build.h"
#include "gcc/fortran/carriers.h"
#include "gcc/model/directives.h"

#include "file-prefix-map.h"

tree build_assignment(tree to, tree value)
{
    return build2(MODIFY_EXPR, void_type_node, to,
                  fold_convert(TREE_TYPE(to), unshare_expr(value)));
}

tree substitute_and_fold(tree expression, const std::map<tree, tree> &values)
{
    if (auto known = values.find(expression); known != values.end())
        return unshare_expr(known->second);
    if (!expression || !EXPR_P(expression))
        return expression;
    tree result = copy_node(expression);
    for (int i = 0; i < TREE_OPERAND_LENGTH(result); i++)
        TREE_OPERAND(result, i) = substitute_and_fold(TREE_OPERAND(result, i), values);
    if (TREE_CODE(result) == ADDR_EXPR)
        recompute_tree_invariant_for_addr_expr(result);
    return UNARY_CLASS_P(result) || BINARY_CLASS_P(result) ? fold(result) : result;
}

tree fortran_stop(location_t where, const char *text)
{
    static tree stop;
    if (!stop) {
        stop = keep_alive(build_fn_decl(
            "_gfortran_runtime_error",
            build_varargs_function_type_list(void_type_node, ptr_type_node, NULL_TREE)));
        TREE_THIS_VOLATILE(stop) = true;
    }
    return build_call_expr_loc(where, stop, 1, build_string_literal(strlen(text) + 1, text));
}

tree call_if_linked(location_t where, const char *name, std::vector<tree> arguments,
                    bool with_place)
{
    if (with_place) {
        const char *file = remap_macro_filename(LOCATION_FILE(where) ? LOCATION_FILE(where) : "");
        arguments.push_back(build_string_literal(strlen(file) + 1, file));
        arguments.push_back(number(LOCATION_LINE(where)));
    }
    auto unless_zero = [](tree value, tree statement) {
        tree test = build2(NE_EXPR, boolean_type_node, value, build_zero_cst(TREE_TYPE(value)));
        return build3(COND_EXPR, void_type_node, test, statement, NULL_TREE);
    };
    tree call = runtime_call(where, name, arguments), function = get_callee_fndecl(call);
    if (!DECL_WEAK(function))
        declare_weak(function);
    call = unless_zero(build_fold_addr_expr(function), call);
    return unit_has_directives ? unless_zero(marker_call(where, MARKER_ON_HOST, {}), call) : call;
}

const char *callee_of(tree t)
{
    tree callee = TREE_CODE(t) == CALL_EXPR ? get_callee_fndecl(t) : NULL_TREE;
    return callee && DECL_NAME(callee) ? get_name(callee) : "";
}

bool is_temporary(tree t, const char *prefix)
{
    return VAR_P(t) && DECL_ARTIFICIAL(t) && DECL_NAME(t) && startswith(get_name(t), prefix);
}

bool calls(tree t, const char *name)
{
    return strcmp(callee_of(t), name) == 0;
}

tree add_variable(tree block, tree type)
{
    tree decl = create_tmp_var_raw(TYPE_MAIN_VARIANT(type));
    DECL_CONTEXT(decl) = current_function_decl;
    suppress_warning(decl);
    DECL_CHAIN(decl) = std::exchange(BIND_EXPR_VARS(block), decl);
    return decl;
}

std::vector<tree> host_blocks(tree body)
{
    auto visit = [](tree *t, int *walk_subtrees, void *blocks) {
        *walk_subtrees = !is_compute_construct(*t);
        if (TREE_CODE(*t) == BIND_EXPR)
            ((std::vector<tree> *)blocks)->push_back(*t);
        return NULL_TREE;
    };
    std::vector<tree> blocks;
    walk_tree_without_duplicates(&body, visit, &blocks);
    return blocks;
}
