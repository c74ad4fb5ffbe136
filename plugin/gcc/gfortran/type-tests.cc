/* "select type" compares the addresses of tables, of which a device may have copies.  It compares their
   contents instead: the hash of the type's name, and the host's address of the procedure that copies it.  */

#include "gcc/common/markers.h"
#include "gcc/common/tree-search.h"
#include "gcc/fortran/generic.h"
#include "gcc/gfortran/gfortran.h"
#include "gcc/model/fortran-arrays.h"
#include "gcc/read/read.h"

static tree entry_of(tree table, const char *name)
{
    return named_component(build_fold_indirect_ref(unshare_expr(table)), name);
}

static tree is_set(tree table)
{
    return build2(NE_EXPR, boolean_type_node, unshare_expr(table),
                  build_zero_cst(TREE_TYPE(table)));
}

static tree agree_in(tree a, tree b, const char *name)
{
    tree first = entry_of(a, name);
    return build2(EQ_EXPR, boolean_type_node, first,
                  fold_convert(TREE_TYPE(first), entry_of(b, name)));
}

static tree both(tree a, tree b)
{
    return build2(TRUTH_ANDIF_EXPR, boolean_type_node, a, b);
}

/* Whether TABLE is BASE's, or that of an extension.  */
static tree is_extension(tree table, tree base)
{
    tree link = create_tmp_var_raw(TYPE_MAIN_VARIANT(TREE_TYPE(table)));
    DECL_CONTEXT(link) = current_function_decl;
    tree goes_on = both(is_set(link), invert_truthvalue(agree_in(link, base, "_hash")));
    tree search = while_loop(goes_on, NULL_TREE, build_assignment(link, entry_of(link, "_extends")),
                             UNKNOWN_LOCATION);
    tree first =
        build4(TARGET_EXPR, TREE_TYPE(link), link, unshare_expr(table), NULL_TREE, NULL_TREE);
    TREE_SIDE_EFFECTS(first) = true;
    return build2(COMPOUND_EXPR, boolean_type_node, build_sequence({first, search}), is_set(link));
}

/* What a device evaluates in place of T, or null.  */
static tree test_for_device(tree t)
{
    if (strcmp(callee_of(t), "_gfortran_is_extension_of") == 0) {
        tree table = table_in(CALL_EXPR_ARG(t, 0)), base = table_in(CALL_EXPR_ARG(t, 1));
        return table && base ? both(is_set(base), is_extension(table, base)) : NULL_TREE;
    }
    tree a = TREE_CODE(t) == EQ_EXPR || TREE_CODE(t) == NE_EXPR ? table_in(TREE_OPERAND(t, 0))
                                                                : NULL_TREE;
    tree b = a ? table_in(TREE_OPERAND(t, 1)) : NULL_TREE;
    if (!b || integer_zerop(a) || integer_zerop(b))
        return NULL_TREE;
    tree same =
        both(both(is_set(a), is_set(b)), both(agree_in(a, b, "_hash"), agree_in(a, b, "_copy")));
    return TREE_CODE(t) == EQ_EXPR ? same : invert_truthvalue(same);
}

void fortran_rewrite_type_tests(tree function)
{
    replace_nodes(&DECL_SAVED_TREE(function), [](tree t) {
        tree test = test_for_device(t);
        if (!test)
            return test;
        tree on_host = build2(NE_EXPR, boolean_type_node,
                              marker_call(EXPR_LOCATION(t), MARKER_ON_HOST, {}), integer_zero_node);
        return build3(COND_EXPR, TREE_TYPE(t), on_host, t, fold_convert(TREE_TYPE(t), test));
    });
}
