/* Makes the body of a construct use the views of views.h.  For an allocatable array:

                                          view = a.data; offset = a.offset;
     BEGIN (parallel);                    BEGIN (parallel, the extent of view);
     (*a.data)[a.offset + i] = 0;         (*view)[offset + i] = 0;

   A body that needs a whole holder, to pass it on or to change it, gets a copy whose data is the
   view.  If it leaves a pointer associated, the host takes that over after the construct.  */

#include "gcc/common/tree-search.h"
#include "gcc/fortran/associations.h"
#include "gcc/fortran/generic.h"
#include "gcc/fortran/views.h"

class view_applier
{
  public:
    view_applier(view_scope &scope, tree *prelude, const std::vector<const view *> *only)
        : scope(scope), prelude(prelude), only(only)
    {
    }
    void run(tree *body);
    std::vector<const view *> used;
    tree postlude = NULL_TREE;

  private:
    view_scope &scope;
    tree *prelude;
    const std::vector<const view *> *only;
    std::set<tree> declared;
    std::map<const view *, tree> copies; /* of the holders that BODY needs whole */
    std::vector<std::pair<tree, tree>> saved;

    const view *view_for(tree t);
    const view *holder_of(tree reference);
    tree save(tree value);
    void note_whole_use(tree t);
    tree return_association(const view &seen, tree copy);
    void use_directly(const view &seen, tree *body);
    tree copy_holder(const view &seen, tree body);
    tree replace_variable(tree decl, const view &seen);
    tree value_before_region(tree t);
    tree replace_type_inquiry(tree t);
    tree replace(tree t);
};

const view *view_applier::view_for(tree t)
{
    if (!is_variable(t) || declared.count(t))
        return nullptr;
    tree unused = NULL_TREE;
    const view *seen = &scope.view_of(t, &unused);
    if (!seen->value || (only && !std::count(only->begin(), only->end(), seen)))
        return nullptr;
    if (!std::count(used.begin(), used.end(), seen)) {
        used.push_back(seen);
        append_to_statement_list(unused, prelude);
    }
    return seen;
}

/* The view whose holder REFERENCE is, or is a fixed part of, unless that is its variable.  */
const view *view_applier::holder_of(tree reference)
{
    while (TREE_CODE(reference) == COMPONENT_REF ||
           (TREE_CODE(reference) == ARRAY_REF && CONSTANT_CLASS_P(TREE_OPERAND(reference, 1))))
        reference = TREE_OPERAND(reference, 0);
    tree decl = INDIRECT_REF_P(reference) ? tree_strip_nop_conversions(TREE_OPERAND(reference, 0))
                                          : reference;
    const view *seen = dummy_behind(decl) == decl ? view_for(decl) : nullptr;
    if (!seen || !seen->holder || INDIRECT_REF_P(seen->holder) != INDIRECT_REF_P(reference))
        return nullptr;
    return seen->holder == decl && POINTER_TYPE_P(TREE_TYPE(decl)) ? nullptr : seen;
}

tree view_applier::save(tree value)
{
    for (auto [known, variable] : saved)
        if (operand_equal_p(known, value))
            return variable;
    saved.emplace_back(value, scope.save(value, prelude));
    return saved.back().second;
}

static bool is_null_test(tree t)
{
    return COMPARISON_CLASS_P(t) && POINTER_TYPE_P(TREE_TYPE(TREE_OPERAND(t, 0))) &&
           integer_zerop(TREE_OPERAND(t, 1)) &&
           TREE_CODE(tree_strip_nop_conversions(TREE_OPERAND(t, 0))) == PARM_DECL;
}

/* Looks for uses of holders that are more than reading one of their scalars.  */
void view_applier::note_whole_use(tree t)
{
    auto visit = [](tree *node, int *walk_subtrees, void *data) {
        view_applier &self = *(view_applier *)data;
        tree t = *node;
        bool is_lvalue = TREE_CODE(t) == MODIFY_EXPR || TREE_CODE(t) == ADDR_EXPR;
        const view *seen = self.holder_of(is_lvalue ? TREE_OPERAND(t, 0) : t);
        if ((seen && !is_lvalue && is_gimple_reg_type(TREE_TYPE(t))) || is_null_test(t)) {
            *walk_subtrees = false;
            return NULL_TREE;
        }
        if (!seen && dummy_behind(t) == t && (seen = self.view_for(t)) &&
            !(seen->holder && INDIRECT_REF_P(seen->holder)))
            seen = nullptr;
        if (seen && !self.copies.count(seen)) {
            tree copy = self.copies[seen] =
                create_tmp_var_raw(TYPE_MAIN_VARIANT(TREE_TYPE(seen->holder)));
            DECL_CONTEXT(copy) = current_function_decl;
            TREE_ADDRESSABLE(copy) = true;
        }
        return NULL_TREE;
    };
    walk_tree(&t, visit, this, nullptr);
}

tree view_applier::replace_variable(tree decl, const view &seen)
{
    tree type = TREE_TYPE(decl);
    if (copies.count(&seen) && dummy_behind(decl) == decl) {
        if (seen.holder == decl)
            return copies[&seen];
        tree address = fold_convert(type, build_fold_addr_expr(copies[&seen]));
        return seen.optional ? unless_null(save(unless_null(decl, integer_one_node)), address)
                             : address;
    }
    if (POINTER_TYPE_P(type) || TREE_CODE(TREE_TYPE(seen.variable)) != REFERENCE_TYPE)
        return seen.variable;
    return build1(INDIRECT_REF, type, seen.variable);
}

/* T as the host can read it before the region, or null if it depends on more than pointers and
   variables from outside.  It is zero behind a null pointer.  */
tree view_applier::value_before_region(tree t)
{
    tree value = t;
    while (TREE_CODE(t) == COMPONENT_REF || INDIRECT_REF_P(t) || CONVERT_EXPR_P(t) ||
           TREE_CODE(t) == ADDR_EXPR) {
        if (INDIRECT_REF_P(t))
            value = unless_null(TREE_OPERAND(t, 0), value);
        t = TREE_OPERAND(t, 0);
    }
    return is_variable(t) && !declared.count(t) ? value : NULL_TREE;
}

/* The tables of dynamic types are on the host, so that answers what a region asks of whole variables.  */
tree view_applier::replace_type_inquiry(tree t)
{
    tree value = is_dynamic_size(t) ? value_before_region(t) : NULL_TREE;
    if ((TREE_CODE(t) == EQ_EXPR || TREE_CODE(t) == NE_EXPR) && table_in(TREE_OPERAND(t, 0)) &&
        table_in(TREE_OPERAND(t, 1))) {
        tree a = value_before_region(TREE_OPERAND(t, 0)),
             b = value_before_region(TREE_OPERAND(t, 1));
        value = a && b ? build2(TREE_CODE(t), TREE_TYPE(t), a, b) : NULL_TREE;
    }
    if (strcmp(callee_of(t), "_gfortran_is_extension_of") == 0) {
        tree table = value_before_region(CALL_EXPR_ARG(t, 0)),
             base = value_before_region(CALL_EXPR_ARG(t, 1));
        value = table && base ? unless_null(table, unless_null(base, t)) : NULL_TREE;
    }
    return value ? save(value) : NULL_TREE;
}

/* What stands for T, or null.  */
tree view_applier::replace(tree t)
{
    if (tree answer = only ? NULL_TREE : replace_type_inquiry(t))
        return answer;
    if (is_null_test(t) && view_for(tree_strip_nop_conversions(TREE_OPERAND(t, 0))))
        return save(t);
    /* Unconverted, or an atomic statement would not know its own variable.  */
    if (TREE_CODE(t) == ADDR_EXPR)
        if (const view *seen = view_for(TREE_OPERAND(t, 0)); seen && !seen->holder)
            return seen->address();
    if (const view *seen = holder_of(t); seen && !copies.count(seen)) {
        bool is_data = POINTER_TYPE_P(TREE_TYPE(t)) &&
                       (TREE_CODE(t) != COMPONENT_REF ||
                        TREE_OPERAND(t, 1) == TREE_OPERAND(data_of(seen->holder), 1) ||
                        id_equal(DECL_NAME(TREE_OPERAND(t, 1)), "data"));
        return is_data ? fold_convert(TREE_TYPE(t), seen->variable)
                       : save(unless_null(seen->optional, t));
    }
    const view *seen = view_for(t);
    return seen ? replace_variable(t, *seen) : NULL_TREE;
}

static bool is_call_of(tree t, built_in_function code)
{
    tree callee = TREE_CODE(t) == CALL_EXPR ? get_callee_fndecl(t) : NULL_TREE;
    return callee && fndecl_built_in_p(callee, code);
}

/* The host cannot see a device's heap, nor is mapped data in it.  So BODY may only allocate
   the holder COPY if it deallocates it too.  */
static void check_allocations(tree body, tree copy, tree name)
{
    auto is_its_data = [&](tree t) {
        return operand_equal_p(tree_strip_nop_conversions(t), data_of(copy));
    };
    std::vector<tree> allocations;
    tree release = NULL_TREE;
    find_node(body, [&](tree t) {
        if (is_call_of(t, BUILT_IN_FREE) && is_its_data(CALL_EXPR_ARG(t, 0)))
            release = t;
        if (TREE_CODE(t) == MODIFY_EXPR && is_its_data(TREE_OPERAND(t, 0)) &&
            (is_call_of(tree_strip_nop_conversions(TREE_OPERAND(t, 1)), BUILT_IN_MALLOC) ||
             is_call_of(tree_strip_nop_conversions(TREE_OPERAND(t, 1)), BUILT_IN_REALLOC)))
            allocations.push_back(t);
        /* gfortran keeps the memory if only the shape is new, but the host would not get that.  */
        if (tree only = TREE_CODE(t) == COND_EXPR ? expr_single(COND_EXPR_THEN(t)) : NULL_TREE;
            only && TREE_CODE(only) == MODIFY_EXPR && is_its_data(TREE_OPERAND(only, 0)) &&
            is_call_of(tree_strip_nop_conversions(TREE_OPERAND(only, 1)), BUILT_IN_REALLOC))
            COND_EXPR_COND(t) = boolean_true_node;
        return false;
    });
    if (release && allocations.empty())
        report(REPORT_ERROR, EXPR_LOCATION(release),
               "a compute construct cannot deallocate '%s', which it did not allocate",
               IDENTIFIER_POINTER(name));
    for (tree allocation : allocations) {
        if (release &&
            !is_call_of(tree_strip_nop_conversions(TREE_OPERAND(allocation, 1)), BUILT_IN_REALLOC))
            continue;
        const char *text = arena_format(
            "a compute construct cannot allocate '%s' for the host, nor change its shape",
            IDENTIFIER_POINTER(name));
        TREE_SET_CODE(allocation, COMPOUND_EXPR);
        TREE_OPERAND(allocation, 0) = fortran_stop(EXPR_LOCATION(allocation), text);
        TREE_OPERAND(allocation, 1) =
            VOID_TYPE_P(TREE_TYPE(allocation)) ? void_node : build_zero_cst(TREE_TYPE(allocation));
    }
}

static bool is_pointer(const view &seen)
{
    tree data = data_of(seen.holder),
         holder = TREE_CODE(data) == COMPONENT_REF ? TREE_OPERAND(data, 0) : data;
    if (is_descriptor(TREE_TYPE(holder)))
        return is_array_pointer(TREE_TYPE(holder));
    return !is_allocatable_scalar(find_node(holder, is_variable));
}

/* Returns the statement that ends a region by giving the host the association of COPY.  That goes
   through a variable of its own, whose address the runtime translates.  It is 1 for no change.  */
tree view_applier::return_association(const view &seen, tree copy)
{
    tree room = scope.new_variable(build_array_type_nelts(TREE_TYPE(copy), 1), NULL_TREE);
    DECL_NAME(room) = DECL_NAME(seen.variable);
    tree last = build4(ARRAY_REF, TREE_TYPE(copy), room, size_zero_node, NULL_TREE, NULL_TREE);
    tree address = data_of(last);
    tree has_changed = build2(NE_EXPR, boolean_type_node, unshare_expr(address),
                              build_one_cst(TREE_TYPE(address)));
    append_to_statement_list(build_assignment(unshare_expr(address), integer_one_node), prelude);
    tree keep = build_assignment(unshare_expr(seen.holder), last);
    append_to_statement_list(
        build3(COND_EXPR, void_type_node, unless_null(seen.optional, has_changed), keep, NULL_TREE),
        &postlude);
    return build_assignment(unshare_expr(last), copy);
}

/* BODY, in a block with its own holder for the data of SEEN.  */
tree view_applier::copy_holder(const view &seen, tree body)
{
    tree copy = copies[&seen], statements = NULL_TREE;
    association_use use =
        !only && is_pointer(seen) ? association_use_in(body, copy) : association_use{true, false};
    if (AGGREGATE_TYPE_P(TREE_TYPE(copy))) {
        tree original = scope.new_variable(TREE_TYPE(copy), NULL_TREE);
        tree keep = build_assignment(original, seen.holder);
        if (seen.optional)
            keep = build3(COND_EXPR, void_type_node,
                          build2(NE_EXPR, boolean_type_node, seen.optional, null_pointer_node),
                          keep, NULL_TREE);
        append_to_statement_list(keep, prelude);
        append_to_statement_list(build_assignment(data_of(original), null_pointer_node), prelude);
        append_to_statement_list(build_assignment(copy, original), &statements);
    }
    append_to_statement_list(
        build_assignment(
            data_of(copy),
            use.needs_old
                ? unless_null(save(unless_null(seen.value, integer_one_node)), seen.variable)
                : integer_one_node),
        &statements);
    append_to_statement_list(body, &statements);
    if (use.leaves_new)
        append_to_statement_list(return_association(seen, copy), &statements);
    if (!only || !AGGREGATE_TYPE_P(TREE_TYPE(copy)))
        check_allocations(body, copy, DECL_NAME(seen.variable));
    tree block = build3(BIND_EXPR, void_type_node, copy, statements, NULL_TREE);
    TREE_SIDE_EFFECTS(block) = true;
    return block;
}

/* For a holder that is a plain pointer, or that *BODY only reads.  */
void view_applier::use_directly(const view &seen, tree *body)
{
    check_allocations(*body, seen.variable, DECL_NAME(seen.variable));
    if (only || !VAR_P(seen.holder) || !POINTER_TYPE_P(TREE_TYPE(seen.holder)) || !is_pointer(seen))
        return;
    association_use use = association_use_in(*body, seen.variable);
    if (use.leaves_new)
        *body = build_sequence({*body, return_association(seen, seen.variable)});
    if (use.needs_old)
        return;
    append_to_statement_list(build_assignment(seen.variable, integer_zero_node), prelude);
    *body = build_sequence({build_assignment(seen.variable, integer_one_node), *body});
    used.erase(std::find(used.begin(), used.end(), &seen));
}

void view_applier::run(tree *body)
{
    declared = variables_declared_in(*body);
    note_whole_use(*body);
    auto visit = [](tree *node, int *walk_subtrees, void *self) {
        if (tree replacement = ((view_applier *)self)->replace(*node)) {
            *node = replacement;
            *walk_subtrees = false;
        }
        return NULL_TREE;
    };
    walk_tree(body, visit, this, nullptr);
    for (const view *seen : std::vector<const view *>(used))
        if (copies.count(seen))
            *body = copy_holder(*seen, *body);
        else if (seen->holder)
            use_directly(*seen, body);
}

std::vector<const view *> view_scope::apply(tree *body, tree *prelude,
                                            const std::vector<const view *> *only)
{
    view_applier applier(*this, prelude, only);
    applier.run(body);
    append_to_statement_list(applier.postlude, &postlude);
    return applier.used;
}
