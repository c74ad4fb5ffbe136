#include "gcc/common/rewrite.h"

#include "gcc/common/tree-build.h"

/* Operands are copied because statements may share them.  */
tree rewriter::rewrite_expression(tree t)
{
    tree copy = copy_node(t);
    for (int i = 0; i < TREE_OPERAND_LENGTH(t); i++)
        TREE_OPERAND(copy, i) = rewrite(TREE_OPERAND(t, i));
    TREE_TYPE(copy) = replace_type(TREE_TYPE(t));
    tree object = TREE_OPERAND(copy, 0);
    if (TREE_CODE(copy) == MEM_REF && TREE_CODE(object) == ADDR_EXPR &&
        object != TREE_OPERAND(t, 0) && integer_zerop(TREE_OPERAND(copy, 1)) &&
        !TREE_THIS_VOLATILE(copy) &&
        types_compatible_p(TREE_TYPE(copy), TREE_TYPE(TREE_OPERAND(object, 0))))
        return TREE_OPERAND(object, 0);
    if (TREE_CODE(copy) != ADDR_EXPR)
        return copy;
    if (TREE_CODE(object) == MEM_REF && integer_zerop(TREE_OPERAND(object, 1)))
        return TREE_OPERAND(object, 0);
    recompute_tree_invariant_for_addr_expr(copy);
    return copy;
}

tree rewriter::rewrite(tree t)
{
    if (!t)
        return t;
    switch (TREE_CODE(t)) {
    case VAR_DECL:
    case PARM_DECL:
    case RESULT_DECL:
    case LABEL_DECL:
    case SSA_NAME: {
        tree replacement = replace(t);
        is_still_gimple &=
            replacement == t || (DECL_P(replacement) && !is_global_var(replacement) &&
                                 is_gimple_reg(replacement) >= is_gimple_reg(t));
        return unshare_expr(replacement);
    }
    case INTEGER_CST: {
        tree type = replace_type(TREE_TYPE(t));
        return type == TREE_TYPE(t) ? t : wide_int_to_tree(type, wi::to_wide(t));
    }
    case TREE_LIST: return tree_cons(TREE_PURPOSE(t), rewrite(TREE_VALUE(t)), NULL_TREE);
    case CONSTRUCTOR: {
        tree copy = unshare_expr(t);
        for (unsigned i = 0; i < CONSTRUCTOR_NELTS(copy); i++)
            CONSTRUCTOR_ELT(copy, i)->value = rewrite(CONSTRUCTOR_ELT(copy, i)->value);
        return copy;
    }
    default: return EXPR_P(t) ? rewrite_expression(t) : t;
    }
}

static void gimplify_operand(tree *operand, gimple_seq *before, bool may_be_memory)
{
    if (TREE_CODE(*operand) == OBJ_TYPE_REF)
        for (tree *part : {&OBJ_TYPE_REF_EXPR(*operand), &OBJ_TYPE_REF_OBJECT(*operand)})
            gimplify_operand(part, before, false);
    else if (may_be_memory && (REFERENCE_CLASS_P(*operand) || DECL_P(*operand)))
        gimplify_expr(operand, before, nullptr, is_gimple_lvalue, fb_either);
    else if (TREE_CODE(*operand) != CONSTRUCTOR)
        gimplify_expr(operand, before, nullptr, is_gimple_val, fb_rvalue);
}

/* Restores GIMPLE's rule that only a plain copy touches memory, and then on one side.  */
static void regimplify(gimple_stmt_iterator *position)
{
    gimple *stmt = gsi_stmt(*position);
    gimple_seq before = nullptr;
    tree result = gimple_get_lhs(stmt);
    bool is_copy = gimple_assign_single_p(stmt);
    for (unsigned i = 0; i < gimple_num_ops(stmt); i++) {
        tree *operand = gimple_op_ptr(stmt, i);
        if (!*operand || TREE_CODE(*operand) == LABEL_DECL || TREE_CODE(*operand) == TREE_LIST ||
            TREE_CODE(*operand) == CASE_LABEL_EXPR)
            continue;
        gimplify_operand(operand, &before,
                         is_copy || (i == 0 && result) || !is_gimple_reg_type(TREE_TYPE(*operand)));
    }
    if (is_copy)
        gimple_assign_set_rhs_code(stmt, TREE_CODE(gimple_assign_rhs1(stmt)));
    gimple_seq_set_location(before, gimple_location(stmt));
    gsi_insert_seq_before(position, before, GSI_SAME_STMT);

    result = gimple_get_lhs(stmt);
    if (!result || is_gimple_reg(result) || !is_gimple_reg_type(TREE_TYPE(result)) ||
        (is_copy && (is_gimple_val(gimple_assign_rhs1(stmt)) || gimple_clobber_p(stmt))))
        return;
    tree value = create_tmp_var(TYPE_MAIN_VARIANT(TREE_TYPE(result)));
    gimple_set_lhs(stmt, value);
    gimple *store = gimple_build_assign(result, value);
    gimple_set_location(store, gimple_location(stmt));
    gsi_insert_after(position, store, GSI_NEW_STMT);
}

void rewriter::rewrite_operands(gimple_stmt_iterator *position)
{
    gimple *stmt = gsi_stmt(*position);
    is_still_gimple = true;
    for (unsigned i = 0; i < gimple_num_ops(stmt); i++)
        gimple_set_op(stmt, i, rewrite(gimple_op(stmt, i)));
    if (gcall *call = dyn_cast<gcall *>(stmt); call && !gimple_call_internal_p(call))
        gimple_call_set_fntype(call, replace_type(gimple_call_fntype(call)));
    if (gimple_assign_single_p(stmt))
        gimple_assign_set_rhs_code(stmt, TREE_CODE(gimple_assign_rhs1(stmt)));
    if (!is_still_gimple)
        regimplify(position);
}

void rewriter::rewrite_statements(gimple_seq *body)
{
    for (gimple_stmt_iterator i = gsi_start(*body); !gsi_end_p(i); gsi_next(&i)) {
        gimple *stmt = gsi_stmt(i);
        if (gimple_has_location(stmt))
            where = gimple_location(stmt);
        if (gbind *bind = dyn_cast<gbind *>(stmt)) {
            enter(bind);
            rewrite_statements(gimple_bind_body_ptr(bind));
        } else if (gimple_code(stmt) == GIMPLE_TRY) {
            rewrite_statements(gimple_try_eval_ptr(stmt));
            rewrite_statements(gimple_try_cleanup_ptr(stmt));
        } else if (gcatch *handler = dyn_cast<gcatch *>(stmt)) {
            rewrite_statements(gimple_catch_handler_ptr(handler));
        } else if (gimple_code(stmt) == GIMPLE_EH_FILTER) {
            rewrite_statements(gimple_eh_filter_failure_ptr(stmt));
        } else if (is_gimple_omp(stmt) || gimple_has_substatements(stmt)) {
            report(REPORT_ERROR, where,
                   "an OpenMP construct or a transaction cannot be inside "
                   "an OpenACC compute construct");
        } else if (gimple_has_ops(stmt)) {
            rewrite_operands(&i);
        }
    }
}

tree substitution::replace(tree leaf)
{
    auto found = replacements.find(leaf);
    return found == replacements.end() ? leaf : found->second;
}

void substitution::apply(gimple_seq *body)
{
    if (replacements.empty())
        return;
    walk_stmt_info info = {};
    info.info = this;
    auto visit = [](gimple_stmt_iterator *position, bool *handled, walk_stmt_info *walk) {
        substitution &self = *(substitution *)walk->info;
        gimple *stmt = gsi_stmt(*position);
        bool is_affected = false;
        auto find = [](tree *t, int *, void *data) {
            return ((substitution *)data)->replacements.count(*t) ? *t : NULL_TREE;
        };
        for (unsigned i = 0; gimple_has_ops(stmt) && i < gimple_num_ops(stmt); i++)
            is_affected |= walk_tree(gimple_op_ptr(stmt, i), find, &self, nullptr) != NULL_TREE;
        if (!is_affected)
            return NULL_TREE;
        /* The block declares the new temporaries, even inside an OpenMP construct.  */
        code_block code(gimple_location(stmt));
        gsi_replace(position, gimple_build_nop(), false);
        code.add(gimple_seq_alloc_with_stmt(stmt));
        gimple_stmt_iterator inside = gsi_start(code.statements);
        self.rewrite_operands(&inside);
        gbind *bind = code.finish();
        bool is_alone = gimple_seq_singleton_p(gimple_bind_body(bind));
        gsi_replace(position, is_alone ? stmt : bind, false);
        *handled = true;
        return NULL_TREE;
    };
    walk_gimple_seq_mod(body, visit, nullptr, &info);
}
