#include "gcc/common/markers.h"

#include "gcc/common/cxx.h"
#include "gcc/common/gc-roots.h"

static tree marker_decls[MARKER_NONE];

void markers_restart(tree directive_marker)
{
    marker_decls[MARKER_DIRECTIVE] = keep_alive(directive_marker);
}

const char *marker_name(enum marker which)
{
    static const char *const names[] = {
        "__accplugin_directive",   "__accplugin_begin",      "__accplugin_end",
        "__accplugin_loop",        "__accplugin_body",       "__accplugin_region",
        "__accplugin_reduction",   "__accplugin_room",       "__accplugin_on_host",
        "__accplugin_atomic_addf", "__accplugin_atomic_add", "__accplugin_atomic_extreme"};
    return names[which];
}

static tree marker_type(enum marker which)
{
    tree real = which == MARKER_ATOMIC_ADD_FLOAT ? float_type_node : double_type_node;
    if (which == MARKER_ATOMIC_ADD_FLOAT || which == MARKER_ATOMIC_ADD_DOUBLE)
        return build_function_type_list(real, ptr_type_node, real, NULL_TREE);
    if (which == MARKER_ATOMIC_EXTREME)
        return build_function_type_list(uint64_type_node, ptr_type_node, uint64_type_node,
                                        integer_type_node, integer_type_node, integer_type_node,
                                        NULL_TREE);
    if (which == MARKER_ON_HOST)
        return build_function_type_list(integer_type_node, NULL_TREE);
    return build_varargs_function_type_list(which == MARKER_DIRECTIVE ? integer_type_node
                                                                      : void_type_node,
                                            integer_type_node, NULL_TREE);
}

tree marker_decl(enum marker which)
{
    tree &decl = marker_decls[which];
    if (decl)
        return decl;
    if (which == MARKER_DIRECTIVE)
        decl = add_builtin_function(marker_name(which), marker_type(which), 0, NOT_BUILT_IN,
                                    nullptr, NULL_TREE);
    else
        decl = cxx_adopt(build_fn_decl(marker_name(which), marker_type(which)));
    TREE_NOTHROW(decl) = true;
    DECL_ATTRIBUTES(decl) = tree_cons(get_identifier("leaf"), NULL_TREE, DECL_ATTRIBUTES(decl));
    return keep_alive(decl);
}

tree marker_call(location_t where, enum marker which, const std::vector<tree> &arguments)
{
    tree decl = marker_decl(which);
    tree call = build_call_array_loc(where, TREE_TYPE(TREE_TYPE(decl)), build_fold_addr_expr(decl),
                                     (int)arguments.size(), arguments.data());
    TREE_SIDE_EFFECTS(call) = true;
    return call;
}

enum marker marker_of(tree function)
{
    if (!function)
        return MARKER_NONE;
    return (enum marker)(std::find(marker_decls, marker_decls + MARKER_NONE, function) -
                         marker_decls);
}

enum marker marker_of(const gimple *stmt)
{
    return is_gimple_call(stmt) ? marker_of(gimple_call_fndecl(stmt)) : MARKER_NONE;
}

static void remove_call(cgraph_edge *edge, enum marker which)
{
    gcall *call = edge->call_stmt;
    push_cfun(DECL_STRUCT_FUNCTION(edge->caller->decl));
    cgraph_edge::remove(edge);
    gimple_stmt_iterator position = gsi_for_stmt(call);
    if (tree result = gimple_call_lhs(call)) {
        tree type = TREE_TYPE(result);
        tree value = which == MARKER_ON_HOST ? build_one_cst(type) : build_zero_cst(type);
        gsi_replace(&position, gimple_build_assign(result, value), false);
    } else {
        gsi_remove(&position, true);
    }
    pop_cfun();
}

void markers_remove()
{
    for (int which = 0; which < MARKER_NONE; which++) {
        cgraph_node *node = marker_decls[which] ? cgraph_node::get(marker_decls[which]) : nullptr;
        while (node && node->callers)
            remove_call(node->callers, (enum marker)which);
    }
}
