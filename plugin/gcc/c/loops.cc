/* The loops of a loop construct must have a trip count that is known on entry:

       for (i = lower; i [+ offset] < bound; i += step)

   with any comparison, either direction, and an integer or pointer index.  */

#include "gcc/c/gcc-c-family.h"
#include "gcc/c/read.h"
#include "gcc/common/sanitizers.h"
#include "gcc/common/tree-search.h"

namespace
{

struct counted_loop : loop_form {
    tree *statement;
    std::vector<tree> before; /* the statements that hold its initialisation */
};

} // namespace

static bool is_blank(tree statement)
{
    return TREE_CODE(statement) == DEBUG_BEGIN_STMT || IS_EMPTY_STMT(statement);
}

static tree *last_statement(tree *statement, std::vector<tree> &before)
{
    if (*statement && TREE_CODE(*statement) == BIND_EXPR)
        return last_statement(&BIND_EXPR_BODY(*statement), before);
    /* The scope of an object with a destructor, such as the temporary of a range-for.  */
    if (*statement && TREE_CODE(*statement) == CLEANUP_STMT)
        return last_statement(&TREE_OPERAND(*statement, 0), before);
    if (!*statement || TREE_CODE(*statement) != STATEMENT_LIST)
        return statement;
    tree *last = nullptr;
    for (tree_stmt_iterator i = tsi_start(*statement); !tsi_end_p(i); tsi_next(&i)) {
        if (is_blank(tsi_stmt(i)))
            continue;
        if (last)
            before.push_back(*last);
        last = tsi_stmt_ptr(i);
    }
    return last ? last_statement(last, before) : statement;
}

static tree find_assignment(tree t, tree decl)
{
    return find_node(t, [&](tree node) { return modified_variable(node) == decl; });
}

/* The unsigned type in which steps of INDEX are computed.  */
static tree step_type(tree index)
{
    return build_nonstandard_integer_type(TYPE_PRECISION(TREE_TYPE(index)), true);
}

/* EXPRESSION minus INDEX, if that leaves the index out, or else null.  */
static tree offset_from(tree expression, tree index)
{
    tree type = step_type(index);
    if (expression == index)
        return build_zero_cst(type);
    if (CONVERT_EXPR_P(expression) || TREE_CODE(expression) == NON_LVALUE_EXPR)
        return offset_from(TREE_OPERAND(expression, 0), index);
    tree_code code = TREE_CODE(expression);
    if ((code != PLUS_EXPR && code != MINUS_EXPR && code != POINTER_PLUS_EXPR) ||
        FLOAT_TYPE_P(TREE_TYPE(expression)))
        return NULL_TREE;
    tree moving = TREE_OPERAND(expression, 0), fixed = TREE_OPERAND(expression, 1);
    if (code != MINUS_EXPR && mentions(fixed, index))
        std::swap(moving, fixed);
    tree offset = mentions(fixed, index) ? NULL_TREE : offset_from(moving, index);
    return offset ? fold_build2(code == MINUS_EXPR ? MINUS_EXPR : PLUS_EXPR, type, offset,
                                fold_convert(type, fixed))
                  : NULL_TREE;
}

/* What the assignment of VALUE adds to INDEX, or null.  C++ makes "i += f ()" into
   "i = (t = f (), i + t)".  */
static tree step_of(tree value, tree index)
{
    if (TREE_CODE(value) != COMPOUND_EXPR || TREE_CODE(TREE_OPERAND(value, 0)) != TARGET_EXPR)
        return offset_from(value, index);
    tree temporary = TREE_OPERAND(value, 0), step = offset_from(TREE_OPERAND(value, 1), index);
    return step && !mentions(temporary, index)
               ? build2(COMPOUND_EXPR, TREE_TYPE(step), temporary, step)
               : NULL_TREE;
}

static const char *read_increment(counted_loop &loop)
{
    tree increment = strip_statement_wrappers(FOR_EXPR(*loop.statement));
    while (increment && CONVERT_EXPR_P(increment))
        increment = TREE_OPERAND(increment, 0);
    /* "i += f ()" arrives as "f (), i = i + f ()", sharing one SAVE_EXPR.  */
    if (increment && TREE_CODE(increment) == COMPOUND_EXPR &&
        TREE_CODE(TREE_OPERAND(increment, 0)) == SAVE_EXPR)
        increment = TREE_OPERAND(increment, 1);
    loop.index = increment ? modified_variable(increment) : NULL_TREE;
    if (!loop.index)
        return "its increment must change one variable, as in 'i++' or 'i += step'";
    tree type = TREE_TYPE(loop.index);
    if ((!INTEGRAL_TYPE_P(type) && !POINTER_TYPE_P(type)) || TYPE_PRECISION(type) > 64 ||
        TREE_CODE(type) == BOOLEAN_TYPE)
        return "its index must be an integer or a pointer";
    tree_code code = TREE_CODE(increment);
    tree operand = TREE_OPERAND(increment, 1) =
        without_sanitizer_checks(TREE_OPERAND(increment, 1));
    loop.step = code == MODIFY_EXPR ? step_of(operand, loop.index)
                                    : fold_convert(step_type(loop.index), operand);
    if (!loop.step)
        return "its increment must add or subtract a fixed step";
    if (code == PREDECREMENT_EXPR || code == POSTDECREMENT_EXPR)
        loop.step = fold_build1(NEGATE_EXPR, TREE_TYPE(loop.step), loop.step);
    loop.step = fold_constants(loop.step);
    return integer_zerop(loop.step) ? "its step is zero" : nullptr;
}

static bool rises(const counted_loop &loop)
{
    return loop.comparison == LT_EXPR || loop.comparison == LE_EXPR;
}

/* The index may wrap around on its way to the bound, so the test becomes one of
   the distance that it has covered.  */
static const char *read_inequality(counted_loop &loop)
{
    /* GCC itself turns "i > 0" into "i != 0" if I is unsigned.  */
    bool was_greater = integer_zerop(loop.bound) && TYPE_UNSIGNED(TREE_TYPE(loop.bound));
    if ((TREE_CODE(loop.step) != INTEGER_CST && !was_greater) ||
        FLOAT_TYPE_P(TREE_TYPE(loop.bound)))
        return "a test with '!=' needs a constant step and an integer bound";
    tree type = TREE_TYPE(loop.step), from = fold_convert(type, loop.first),
         to = fold_convert(type, loop.bound);
    if (!loop.steps_up)
        std::swap(from, to);
    loop.bound = fold_convert(uint64_type_node, fold_build2(MINUS_EXPR, type, to, from));
    loop.first = integer_zero_node;
    loop.comparison = LT_EXPR;
    return nullptr;
}

static const char *read_direction(counted_loop &loop)
{
    bool is_constant = TREE_CODE(loop.step) == INTEGER_CST;
    loop.steps_up = is_constant && !tree_int_cst_sign_bit(loop.step);
    if (loop.comparison == NE_EXPR)
        return read_inequality(loop);
    /* The top bit of a small step need not be a sign.  */
    bool is_small = TYPE_PRECISION(TREE_TYPE(loop.step)) < TYPE_PRECISION(integer_type_node);
    if (is_constant && !is_small && loop.comparison != EQ_EXPR && loop.steps_up != rises(loop))
        return "its step moves away from its bound";
    loop.steps_up = rises(loop);
    return nullptr;
}

static const char *read_test(counted_loop &loop)
{
    tree test = FOR_COND(*loop.statement) = without_sanitizer_checks(FOR_COND(*loop.statement));
    while (test && (TREE_CODE(test) == ANNOTATE_EXPR || TREE_CODE(test) == CLEANUP_POINT_EXPR ||
                    CONVERT_EXPR_P(test)))
        test = TREE_OPERAND(test, 0);
    const char *problem = "its test must compare the index with a bound, as in 'i < n'";
    if (test && integer_zerop(test)) {
        loop.comparison = LT_EXPR;
        loop.first = loop.bound = integer_zero_node;
        return nullptr;
    }
    static const std::set<tree_code> comparisons = {LT_EXPR, LE_EXPR, GT_EXPR,
                                                    GE_EXPR, EQ_EXPR, NE_EXPR};
    if (!test || !comparisons.count(TREE_CODE(test)))
        return problem;
    loop.comparison = TREE_CODE(test);
    loop.first = TREE_OPERAND(test, 0);
    loop.bound = TREE_OPERAND(test, 1);
    if (mentions(loop.bound, loop.index)) {
        std::swap(loop.first, loop.bound);
        loop.comparison = swap_tree_comparison(loop.comparison);
    }
    if (TREE_CODE(loop.first) == FLOAT_EXPR)
        loop.first = TREE_OPERAND(loop.first, 0);
    if (mentions(loop.bound, loop.index) || !offset_from(loop.first, loop.index))
        return problem;
    return read_direction(loop);
}

static bool declares_index(const counted_loop &loop)
{
    return std::any_of(loop.before.begin(), loop.before.end(), [&](tree statement) {
        statement = strip_statement_wrappers(statement);
        return TREE_CODE(statement) == DECL_EXPR && DECL_EXPR_DECL(statement) == loop.index;
    });
}

static const char *read_initialisation(counted_loop &loop)
{
    bool is_assigned = declares_index(loop) && DECL_INITIAL(loop.index);
    for (tree statement : loop.before)
        is_assigned |= find_assignment(statement, loop.index) != NULL_TREE;
    if (!is_assigned)
        return "it must initialise its index";
    return find_assignment(FOR_BODY(*loop.statement), loop.index) ? "its body changes its index"
                                                                  : nullptr;
}

static bool may_leave(tree t)
{
    return TREE_CODE(t) == BREAK_STMT || TREE_CODE(t) == GOTO_EXPR || TREE_CODE(t) == LABEL_EXPR;
}

/* GCC has put the initialisation of a for loop before it, like any statement.  */
static bool stands_alone(const counted_loop &loop)
{
    return std::all_of(loop.before.begin(), loop.before.end(), [&](tree statement) {
        return TREE_CODE(statement) != BIND_EXPR &&
               (!EXPR_HAS_LOCATION(statement) ||
                linemap_location_before_p(line_table, EXPR_LOCATION(*loop.statement),
                                          EXPR_LOCATION(statement)));
    });
}

static bool is_forced(const directive *directive)
{
    const clause *collapse = directive_find(directive, CLAUSE_COLLAPSE);
    return collapse && collapse->force;
}

/* Empty after an error.  With code after an inner loop, "force" gives fewer loops.  */
static std::vector<counted_loop> find_nest(const directive *directive, tree *statement,
                                           unsigned depth, bool is_independent)
{
    std::vector<counted_loop> nest;
    while (nest.size() < depth) {
        counted_loop loop = {};
        loop.statement = last_statement(statement, loop.before);
        if (!*loop.statement || TREE_CODE(*loop.statement) != FOR_STMT ||
            (nest.empty() && !stands_alone(loop))) {
            if (!nest.empty() && is_forced(directive))
                break;
            report(REPORT_ERROR, directive->location,
                   nest.empty() ? "'%s' must be followed by a 'for' loop"
                                : "'%s' collapses more 'for' loops than are tightly nested here",
                   directive_spelling(directive));
            return {};
        }
        iterator_form form = is_independent ? read_iterator_loop(loop.statement) : NO_ITERATOR;
        if (form != NO_ITERATOR)
            loop.statement = last_statement(loop.statement, loop.before);
        statement = &FOR_BODY(*loop.statement);
        nest.push_back(loop);
        if (form == ITERATOR_SEQUENTIAL)
            break;
    }
    return nest;
}

/* Null, or why LOOP has no trip count.  */
static const char *read_form(counted_loop &loop)
{
    for (auto read : {read_increment, read_test, read_initialisation})
        if (const char *problem = read(loop))
            return problem;
    return nullptr;
}

index_range read_index_range(tree statement, tree previous)
{
    counted_loop loop = {};
    loop.statement = &statement;
    loop.before = {previous};
    if (!previous || read_form(loop) || TREE_CODE(loop.step) != INTEGER_CST ||
        !INTEGRAL_TYPE_P(TREE_TYPE(loop.bound)) || loop.comparison == EQ_EXPR ||
        !operand_equal_p(loop.first, fold_convert(TREE_TYPE(loop.first), loop.index)))
        return {};
    tree assignment = strip_statement_wrappers(previous);
    tree first = declares_index(loop)                          ? DECL_INITIAL(loop.index)
                 : modified_variable(assignment) == loop.index ? TREE_OPERAND(assignment, 1)
                                                               : NULL_TREE;
    tree step = fold_convert(ptrdiff_type_node,
                             fold_convert(signed_type_for(TREE_TYPE(loop.step)), loop.step));
    if (!first || (tree_int_cst_sgn(step) > 0) != rises(loop))
        return {};
    int excluded = (loop.comparison == LT_EXPR) - (loop.comparison == GT_EXPR);
    return {loop.index, fold_convert(ptrdiff_type_node, first),
            fold_build2(MINUS_EXPR, ptrdiff_type_node, fold_convert(ptrdiff_type_node, loop.bound),
                        build_int_cst(ptrdiff_type_node, excluded)),
            step};
}

static void mark_level(construct_builder &builder, const counted_loop &loop, size_t level,
                       bool is_independent)
{
    if (!declares_index(loop))
        add_private_item(builder, loop.index, CLAUSE_PRIVATE);
    tree statement = *loop.statement;
    marked_loop marked = mark_loop(builder, loop, FOR_BODY(statement), level, is_independent,
                                   EXPR_LOCATION(statement));
    FOR_COND(statement) = marked.test;
    FOR_EXPR(statement) = marked.increment;
    FOR_BODY(statement) = marked.body;
    append_to_statement_list_force(statement, &BIND_EXPR_BODY(marked.block));
    *loop.statement = marked.block;
}

void give_own_copy(tree *statement, tree variable, const std::function<tree(tree)> &initialise)
{
    tree own = copy_var_decl(variable, DECL_NAME(variable), TREE_TYPE(variable));
    DECL_CONTEXT(own) = current_function_decl;
    replace_nodes(statement, [&](tree t) {
        /* The address of a static variable is a constant, and that of its copy is none.  */
        if (TREE_CODE(t) == ADDR_EXPR && TREE_OPERAND(t, 0) == variable)
            return build_fold_addr_expr_with_type(own, TREE_TYPE(t));
        return t == variable ? own : NULL_TREE;
    });
    tree list = NULL_TREE;
    append_to_statement_list_force(initialise(own), &list);
    append_to_statement_list(*statement, &list);
    *statement = with_variables({own}, list);
}

/* An index whose address is taken lives in memory, and its store would be code between the loops.
   So the innermost body takes the address of a copy.  */
static void keep_indices_in_registers(const std::vector<counted_loop> &nest)
{
    tree *body = &FOR_BODY(*nest.back().statement);
    for (const counted_loop &loop : nest) {
        auto is_address = [&](tree t) {
            return TREE_CODE(t) == ADDR_EXPR && TREE_OPERAND(t, 0) == loop.index;
        };
        if (find_node(*body, is_address))
            give_own_copy(body, loop.index, [&](tree own) {
                return build2(MODIFY_EXPR, void_type_node, own, loop.index);
            });
    }
}

void read_independent_loops(construct_builder &builder, tree *statement, unsigned depth)
{
    const directive *directive = builder.model->directive;
    std::vector<counted_loop> nest = find_nest(directive, statement, depth, true);
    for (counted_loop &loop : nest) {
        if (const char *problem = read_form(loop)) {
            report(REPORT_ERROR, EXPR_LOCATION(*loop.statement),
                   "this loop cannot run in parallel: %s", problem);
            return;
        }
    }

    if (nest.size() > 1)
        keep_indices_in_registers(nest);
    for (size_t i = nest.size(); i-- > 0;)
        mark_level(builder, nest[i], i, true);
}

static bool runs_to_its_end(counted_loop &loop)
{
    return !read_form(loop) && !find_node(FOR_BODY(*loop.statement), may_leave);
}

bool read_auto_loops(construct_builder &builder, tree *statement, unsigned depth)
{
    std::vector<counted_loop> nest = find_nest(builder.model->directive, statement, depth, false);
    if (!std::all_of(nest.begin(), nest.end(), runs_to_its_end))
        return false;
    if (nest.size() > 1)
        keep_indices_in_registers(nest);
    for (size_t i = nest.size(); i-- > 0;) {
        mark_level(builder, nest[i], i, false);
        make_auto(builder, i);
    }
    return true;
}

void read_sequential_loops(construct_builder &builder, tree *statement, unsigned depth,
                           bool has_reduction)
{
    const directive *directive = builder.model->directive;
    std::vector<counted_loop> nest = find_nest(directive, statement, depth, false);
    for (size_t i = nest.size(); i-- > 0;) {
        counted_loop &loop = nest[i];
        bool is_complete = runs_to_its_end(loop);
        if (is_complete && i == 0 && has_reduction && !has_last_value(builder, loop.index))
            mark_level(builder, loop, 0, false);
        else if (loop.index && !declares_index(loop))
            add_private_item(builder, loop.index, is_complete ? CLAUSE_PRIVATE : CLAUSE_SEQ);
    }
}
