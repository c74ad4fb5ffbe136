/* The loops of a loop construct.  Each counts in a variable of its own, and those that are collapsed
   set the user's indices in the innermost body, so that nothing stands between them:

     do j = 1, m                 first2 = 1; last2 = m; first1 = 1; last1 = n;
       do i = 1, n               for (count2 = first2; count2 <= last2; count2++)
         call f(i, j)              for (count1 = first1; count1 <= last1; count1++)
                                     { j = count2; i = count1; f (&i, &j); }  */

#include "gcc/fortran/loops.h"

#include "gcc/common/tree-build.h"
#include "gcc/common/tree-search.h"
#include "gcc/fortran/carriers.h"
#include "gcc/fortran/generic.h"
#include "gcc/fortran/views.h"
#include "gcc/model/declarations.h"

static bool is_unit(tree step)
{
    return integer_onep(step) || integer_minus_onep(step);
}

static tree_code comparison_for(tree step)
{
    return TREE_CODE(step) == INTEGER_CST && tree_int_cst_sgn(step) < 0 ? GE_EXPR : LE_EXPR;
}

static tree trip_count(const governed_loop &loop)
{
    tree type = unsigned_type_for(TREE_TYPE(loop.count));
    auto count = [&](tree low, tree high, tree stride) {
        tree span =
            fold_build2(MINUS_EXPR, type, fold_convert(type, high), fold_convert(type, low));
        return fold_build3(
            COND_EXPR, ptrdiff_type_node, fold_build2(LE_EXPR, boolean_type_node, low, high),
            arithmetic(PLUS_EXPR, fold_build2(TRUNC_DIV_EXPR, type, span, stride), number(1)),
            number(0));
    };
    tree stride = fold_convert(type, loop.step);
    return unshare_expr(fold_build3(
        COND_EXPR, ptrdiff_type_node,
        fold_build2(GT_EXPR, boolean_type_node, loop.step, build_zero_cst(TREE_TYPE(loop.step))),
        count(loop.first, loop.last, stride),
        count(loop.last, loop.first, fold_build1(NEGATE_EXPR, type, stride))));
}

/* The value after the last may not fit the index's kind, so the test is in a wider one if there is
   any, and otherwise of the iteration's number.  */
static loop_form form_of(const governed_loop &loop)
{
    tree index = loop.count, stride = fold_convert(unsigned_type_for(TREE_TYPE(index)), loop.step);
    tree_code test = comparison_for(loop.step);
    if (is_unit(loop.step))
        return {index, stride, loop.first, loop.last, test, test == LE_EXPR, NULL_TREE, loop.first};
    if (TREE_CODE(loop.step) == INTEGER_CST &&
        TYPE_PRECISION(TREE_TYPE(index)) < TYPE_PRECISION(ptrdiff_type_node))
        return {index,
                stride,
                as_number(loop.first),
                as_number(loop.last),
                test,
                test == LE_EXPR,
                NULL_TREE,
                loop.first};
    return {index, stride, number(0), trip_count(loop), LT_EXPR, true, number(1), loop.first};
}

static tree new_local(tree type)
{
    tree decl = create_tmp_var_raw(TYPE_MAIN_VARIANT(type));
    DECL_CONTEXT(decl) = current_function_decl;
    return decl;
}

static tree sequential_loop(const governed_loop &loop, tree body, location_t where)
{
    tree count = loop.count, type = TREE_TYPE(count);
    if (is_unit(loop.step))
        return while_loop(
            build2_loc(where, comparison_for(loop.step), boolean_type_node, count, loop.last), body,
            build_assignment(count, build2(PLUS_EXPR, type, count, loop.step)), where);
    tree left = new_local(ptrdiff_type_node), wrapping = unsigned_type_for(type);
    tree next = build2(PLUS_EXPR, wrapping, fold_convert(wrapping, count),
                       fold_convert(wrapping, loop.step));
    tree repeated = while_loop(
        build2(GT_EXPR, boolean_type_node, left, number(0)), body,
        build_sequence({build_assignment(count, next),
                        build_assignment(left, arithmetic(MINUS_EXPR, left, number(1)))}),
        where);
    return with_variables({left},
                          build_sequence({build_assignment(left, trip_count(loop)), repeated}));
}

/* Whether a jump leaves BODY.  */
static bool may_leave(tree body)
{
    std::set<tree> own, targets;
    tree leaves = find_node(body, [&](tree t) {
        if (TREE_CODE(t) == LABEL_EXPR || TREE_CODE(t) == GOTO_EXPR)
            (TREE_CODE(t) == LABEL_EXPR ? own : targets).insert(TREE_OPERAND(t, 0));
        return TREE_CODE(t) == RETURN_EXPR;
    });
    return leaves || !std::includes(own.begin(), own.end(), targets.begin(), targets.end());
}

/* The first governed loop in *CODE that has no directive of its own, or null.  *IS_ALONE gets
   whether the rest of CODE does nothing.  */
static tree *find_loop(tree *code, bool *is_alone)
{
    if (TREE_CODE(*code) == BIND_EXPR)
        return find_loop(&BIND_EXPR_BODY(*code), is_alone);
    if (TREE_CODE(*code) != STATEMENT_LIST) {
        *is_alone &=
            TREE_CODE(*code) == OACC_LOOP || TREE_CODE(*code) == LABEL_EXPR || IS_EMPTY_STMT(*code);
        return TREE_CODE(*code) == OACC_LOOP ? code : nullptr;
    }
    tree *found = nullptr;
    for (tree_stmt_iterator i = tsi_start(*code); !tsi_end_p(i); tsi_next(&i))
        if (tree *loop = find_loop(tsi_stmt_ptr(i), is_alone))
            found = loop;
    return found;
}

static bool is_integer(tree t)
{
    return t && TREE_CODE(TREE_TYPE(t)) == INTEGER_TYPE;
}

static bool read_operands(governed_loop &loop, location_t where,
                          const std::function<tree(tree)> &prepare)
{
    std::vector<tree> carried = carried_by(*loop.node);
    loop.index = carried[DO_INDEX];
    while (loop.index && POINTER_TYPE_P(TREE_TYPE(loop.index)))
        loop.index = build_fold_indirect_ref(loop.index);
    if (!is_integer(loop.index) || !is_integer(carried[DO_FIRST]) ||
        !is_integer(carried[DO_LAST]) || !is_integer(carried[DO_STEP]) ||
        integer_zerop(carried[DO_STEP])) {
        report(REPORT_ERROR, where,
               "the index, bounds and step of this directive's loops must be integers, and no step "
               "zero");
        return false;
    }
    tree type = TYPE_MAIN_VARIANT(TREE_TYPE(loop.index));
    auto save = [&](int which) {
        tree value = fold_convert(type, prepare(carried[which]));
        if (TREE_CODE(value) == INTEGER_CST)
            return value;
        loop.variables.push_back(new_local(type));
        append_to_statement_list(build2(MODIFY_EXPR, void_type_node, loop.variables.back(), value),
                                 &loop.bounds);
        return loop.variables.back();
    };
    loop.first = save(DO_FIRST);
    loop.last = save(DO_LAST);
    loop.step = save(DO_STEP);
    loop.count = new_local(type);
    loop.may_leave = may_leave(OMP_FOR_BODY(*loop.node));
    return true;
}

/* The index of the ordinary "do" that gfortran has made the LOOP_EXPR of, or null.  Its body ends
   with a label for "cycle" and the increment; that of "do while" starts with the label.  */
static tree index_of(tree loop)
{
    tree list = LOOP_EXPR_BODY(loop), index = NULL_TREE;
    list = TREE_CODE(list) == BIND_EXPR ? BIND_EXPR_BODY(list) : list;
    auto is_cycle = [](tree t) {
        return TREE_CODE(t) == LABEL_EXPR && DECL_ARTIFICIAL(LABEL_EXPR_LABEL(t));
    };
    if (TREE_CODE(list) != STATEMENT_LIST || !expr_first(list) || is_cycle(expr_first(list)))
        return NULL_TREE;
    for (tree_stmt_iterator i = tsi_last(list); !tsi_end_p(i); tsi_prev(&i)) {
        if (is_cycle(tsi_stmt(i)))
            return index && !DECL_ARTIFICIAL(index) && is_integer(index) ? index : NULL_TREE;
        if (TREE_CODE(tsi_stmt(i)) == MODIFY_EXPR)
            index = modified_variable(tsi_stmt(i));
    }
    return NULL_TREE;
}

tree loop_index(tree t)
{
    return TREE_CODE(t) == LOOP_EXPR   ? index_of(t)
           : TREE_CODE(t) == OACC_LOOP ? carried_by(t)[DO_INDEX]
                                       : NULL_TREE;
}

void privatise_plain_indices(construct_builder &builder, tree *body)
{
    std::set<tree> own = variables_declared_in(*body);
    replace_nodes(body, [&](tree t) {
        if (tree index = TREE_CODE(t) == LOOP_EXPR ? index_of(t) : NULL_TREE;
            index && !own.count(index))
            add_private_item(builder, index, CLAUSE_PRIVATE);
        return node_directive(t) ? t : NULL_TREE;
    });
}

loop_nest::loop_nest(reading &r, const construct_builder *compute, tree *body,
                     const std::function<tree(tree)> &prepare)
    : r(r)
{
    bool is_alone = true;
    for (tree *node = find_loop(body, &is_alone); node;
         node = find_loop(&OMP_FOR_BODY(*node), &is_alone)) {
        governed_loop loop = {};
        loop.node = node;
        if (!read_operands(loop, r.directive->location, prepare)) {
            loops.clear();
            return;
        }
        bool is_wanted = loops.size() < r.depth || continues_concurrent(*node);
        depth += depth == loops.size() && (!depth || (is_wanted && is_alone && !loop.may_leave));
        loops.push_back(loop);
    }
    const clause *collapse = directive_find(r.directive, CLAUSE_COLLAPSE);
    if (depth < r.depth && !(collapse && collapse->force))
        report_once(REPORT_WARNING, r.directive->location,
                    "'%s' is for %u loops, but only %zu can be joined here, so the others run in "
                    "order",
                    collapse ? "collapse" : "tile", r.depth, depth);
    if (depth < r.depth)
        r.loop.tiling = nullptr;
    std::set<tree> indices;
    for (const governed_loop &loop : loops)
        indices.insert(find_node(loop.index, is_variable));
    settle_order(r, indices, compute);
    for (const governed_loop &loop : loops)
        if (DECL_P(loop.index))
            add_private_item(r.loop, loop.index, loop.may_leave ? CLAUSE_SEQ : CLAUSE_PRIVATE);
    privatise_plain_indices(r.loop, &OMP_FOR_BODY(*loops[0].node));
    for (size_t level = loops.size(); level-- > 0;)
        set_index(level);
}

/* Whether the bounds of loop INNER use the index of loop OUTER.  */
bool loop_nest::depends_on(size_t inner, size_t outer) const
{
    tree index = loops[outer].index;
    return mentions(loops[inner].bounds, DECL_P(index) ? index : find_node(index, is_variable));
}

void loop_nest::set_index(size_t level)
{
    size_t place = level;
    while (place + 1 < depth && !depends_on(place + 1, level))
        place++;
    tree &body = OMP_FOR_BODY(*loops[place].node);
    body = build2(COMPOUND_EXPR, void_type_node,
                  build_assignment(unshare_expr(loops[level].index), loops[level].count), body);
}

tree *loop_nest::body()
{
    return loops.empty() ? nullptr : &OMP_FOR_BODY(*loops[depth - 1].node);
}

tree loop_nest::build_loop(size_t level, const construct_builder *compute)
{
    const governed_loop &loop = loops[level];
    location_t where = r.directive->location;
    tree body = OMP_FOR_BODY(*loop.node);
    bool is_parallel = is_independent(r, compute), is_complete = !loops[0].may_leave;
    bool is_kept = loop.may_leave || has_last_value(r.loop, find_node(loop.index, is_variable));
    bool has_reduction =
        level == 0 && compute && !is_kept && directive_find(r.directive, CLAUSE_REDUCTION);
    if (level >= depth || !(is_parallel || (is_complete && (is_auto(r, compute) || has_reduction))))
        return with_variables(
            {loop.count},
            build_sequence(
                {build_assignment(loop.count, loop.first), sequential_loop(loop, body, where),
                 is_kept ? build_assignment(unshare_expr(loop.index), loop.count) : NULL_TREE}));
    marked_loop marked = mark_loop(r.loop, form_of(loop), body, level, is_parallel, where);
    append_to_statement_list(
        while_loop(marked.test, with_variables({loop.count}, marked.body), marked.increment, where),
        &BIND_EXPR_BODY(marked.block));
    if (is_auto(r, compute))
        make_auto(r.loop, level);
    return marked.block;
}

void loop_nest::finish_inner(const construct_builder *compute)
{
    for (; loops.size() > depth; loops.pop_back())
        replace_loop(loops.size() - 1, compute);
}

void loop_nest::replace_loop(size_t level, const construct_builder *compute)
{
    governed_loop &loop = loops[level];
    bool is_hoisted = level > 0 && level < depth;
    for (size_t outer = 0; outer < level; outer++)
        is_hoisted &= !depends_on(level, outer);
    if (is_hoisted) {
        append_to_statement_list(std::exchange(loop.bounds, NULL_TREE), &loops[0].bounds);
        for (tree variable : std::exchange(loop.variables, {}))
            loops[0].variables.push_back(variable);
    }
    tree code = build_loop(level, compute);
    /* What the construct declares is private to an iteration.  */
    if (level == 0)
        code = finish_construct(r.loop, code);
    *loop.node = with_variables(loop.variables, build_sequence({loop.bounds, code}));
}

void loop_nest::finish(const construct_builder *compute)
{
    for (size_t level = depth; level-- > 0;)
        replace_loop(level, compute);
}

bool calls_host_function(tree bound)
{
    return find_node(bound, [](tree t) {
        if (TREE_CODE(t) != CALL_EXPR || !CALL_EXPR_FN(t))
            return false;
        tree callee = get_callee_fndecl(t);
        return !callee ||
               (DECL_EXTERNAL(callee) && !fndecl_built_in_p(callee) && !routine_directive(callee) &&
                *callee_of(t) != '_' && !startswith(callee_of(t), "acc"));
    });
}

std::set<tree> variables_changed_in(tree body)
{
    std::set<tree> changed;
    std::function<tree(tree)> note = [&](tree t) {
        if (TREE_CODE(t) == OACC_LOOP) {
            changed.insert(carried_by(t)[DO_INDEX]);
            replace_nodes(&OMP_FOR_BODY(t), note);
            return t;
        }
        if (tree set = TREE_CODE(t) == MODIFY_EXPR ? find_node(TREE_OPERAND(t, 0), is_variable)
                                                   : NULL_TREE)
            changed.insert(dummy_behind(set));
        for (int i = 0; TREE_CODE(t) == CALL_EXPR && i < call_expr_nargs(t); i++)
            if (tree passed = find_node(CALL_EXPR_ARG(t, i), is_variable))
                changed.insert(dummy_behind(passed));
        return NULL_TREE;
    };
    replace_nodes(&body, note);
    return changed;
}
