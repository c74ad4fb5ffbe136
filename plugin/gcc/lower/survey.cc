#include "gcc/lower/survey.h"

#include "gcc/common/markers.h"
#include "gcc/common/symbols.h"
#include "gcc/common/tree-search.h"
#include "gcc/lower/bound-construct.h"
#include "gcc/lower/references.h"

static std::map<tree, size_t> count_temporaries(gimple_seq body)
{
    std::map<tree, size_t> mentions;
    for_each_variable(body, [&](tree decl) {
        if (VAR_P(decl) && DECL_ARTIFICIAL(decl) && !is_global_var(decl))
            mentions[decl]++;
    });
    return mentions;
}

static bool is_kernels_marker(const gimple *stmt, enum marker which)
{
    return marker_of(stmt) == which && construct_of(stmt)->part == ON_KERNELS;
}

/* Visits each node of STMT's operands, except a variable that it only assigns.  */
static void for_each_use(gimple *stmt, const std::function<void(tree)> &visit)
{
    unsigned count = gimple_has_ops(stmt) && !is_gimple_debug(stmt) ? gimple_num_ops(stmt) : 0;
    for (unsigned i = 0; i < count; i++)
        if (tree operand = gimple_op(stmt, i);
            operand && (i > 0 || operand != gimple_get_lhs(stmt) || !DECL_P(operand)))
            find_node(operand, [&](tree t) { return visit(t), false; });
}

static void survey_uses(function_survey &survey, gimple_seq body)
{
    bool is_in_kernels = false;
    for_each_statement(body, [&](gimple *stmt) {
        for_each_use(stmt, [&](tree t) {
            if (DECL_P(t) && !is_in_kernels)
                survey.read_on_host.insert(t);
            if (TREE_CODE(t) == ADDR_EXPR && marker_of(stmt) == MARKER_NONE)
                survey.addressed.insert(get_base_address(TREE_OPERAND(t, 0)));
        });
        if (is_kernels_marker(stmt, MARKER_BEGIN) || is_kernels_marker(stmt, MARKER_END))
            is_in_kernels = marker_of(stmt) == MARKER_BEGIN;
    });
}

/* gfortran makes a union of the variables that are in equivalence, and of their common block.  */
static bool overlaps_another(tree field)
{
    auto end_of = [](tree member) {
        return int_byte_position(member) + int_size_in_bytes(TREE_TYPE(member));
    };
    for (tree other = TYPE_FIELDS(DECL_CONTEXT(field)); other; other = DECL_CHAIN(other))
        if (other != field && int_byte_position(other) < end_of(field) &&
            int_byte_position(field) < end_of(other))
            return true;
    return false;
}

/* A view of anything but a variable or a member is that of a Cray pointee.  */
static std::set<tree> overlaid_views(gimple_seq body)
{
    std::set<tree> views;
    for_each_statement(body, [&](gimple *stmt) {
        if (!is_gimple_assign(stmt) || !is_reference(gimple_assign_lhs(stmt)))
            return;
        tree address = gimple_assign_rhs1(stmt);
        tree object = TREE_CODE(address) == ADDR_EXPR ? TREE_OPERAND(address, 0) : address;
        if (TREE_CODE(object) == COMPONENT_REF
                ? TREE_CODE(DECL_CONTEXT(TREE_OPERAND(object, 1))) == UNION_TYPE &&
                      overlaps_another(TREE_OPERAND(object, 1))
                : INTEGRAL_TYPE_P(TREE_TYPE(address)))
            views.insert(gimple_assign_lhs(stmt));
    });
    return views;
}

function_survey::function_survey(gimple_seq body) : mentions(count_temporaries(body))
{
    if (lang_GNU_Fortran())
        overlaid = overlaid_views(body);
    survey_uses(*this, body);
    for (tree decl : variables_declared_in(body))
        if (VAR_P(decl) && DECL_HAS_VALUE_EXPR_P(decl) && INDIRECT_REF_P(DECL_VALUE_EXPR(decl)))
            arrays[TREE_OPERAND(DECL_VALUE_EXPR(decl), 0)] = decl;
}

static bool is_independent(const bound_construct &loop)
{
    return loop.model->loop >= 0 && loop_models[loop.model->loop]->is_independent;
}

/* The loops of a serial construct run in order, but its variables are treated as in a parallel one.  */
static bool is_declared_independent(const bound_construct &loop)
{
    return is_independent(loop) || (loop.model->part == ON_LOOP && loop.model->loop < 0 &&
                                    loop.directive->kind != DIRECTIVE_BLOCK &&
                                    !directive_find(loop.directive, CLAUSE_SEQ) &&
                                    !directive_find(loop.directive, CLAUSE_AUTO));
}

static void add_variables(std::set<tree> &set, const bound_construct &loop, enum clause_kind clause)
{
    for (const bound_item &item : loop.items)
        if (item.clause == clause)
            set.insert(item.variable);
}

static void survey_loops(region_survey &survey, gimple_seq body)
{
    std::vector<bound_construct> open;
    std::set<tree> reduced_outermost;
    bool has_gangs = false;
    for_each_statement(body, [&](gimple *stmt) {
        if (marker_of(stmt) == MARKER_END)
            open.pop_back();
        if (marker_of(stmt) != MARKER_BEGIN)
            return;
        bool is_outermost = std::none_of(open.begin(), open.end(), is_declared_independent);
        open.push_back(bind_construct(stmt));
        add_variables(survey.loop_indices, open.back(), CLAUSE_SEQ);
        add_variables(survey.private_to_loops, open.back(), CLAUSE_PRIVATE);
        add_variables(survey.reduced, open.back(), CLAUSE_REDUCTION);
        if (!is_outermost)
            return;
        add_variables(reduced_outermost, open.back(), CLAUSE_REDUCTION);
        unsigned levels = directive_levels(open.back().directive);
        if (!is_independent(open.back()) || (levels && !(levels & ACCRT_GANG)))
            return;
        has_gangs = true;
        for (const bound_construct &loop : open)
            add_variables(survey.reduced_across_gangs, loop, CLAUSE_REDUCTION);
    });
    /* With one gang, a sequential run's result costs nothing to keep.  */
    if (!has_gangs)
        survey.reduced_across_gangs = reduced_outermost;
}

static tree note_member_path(tree *operand, int *walk_subtrees, void *walk)
{
    std::string path;
    tree t = *operand;
    for (; handled_component_p(t); t = TREE_OPERAND(t, 0)) {
        if (TREE_CODE(t) != COMPONENT_REF)
            path.clear();
        else if (tree name = DECL_NAME(TREE_OPERAND(t, 1)))
            path.insert(0, std::string(".") + IDENTIFIER_POINTER(name));
    }
    if (TREE_CODE(t) == MEM_REF && integer_zerop(TREE_OPERAND(t, 1)))
        t = TREE_OPERAND(t, 0);
    *walk_subtrees = !DECL_P(t) && !TYPE_P(t);
    if (DECL_P(t))
        ((region_survey *)((walk_stmt_info *)walk)->info)->member_paths[t].insert(path);
    return NULL_TREE;
}

region_survey::region_survey(gimple_seq body, const function_survey &function)
{
    for (auto [decl, count] : count_temporaries(body)) {
        auto total = function.mentions.find(decl);
        if (total == function.mentions.end() || total->second == count)
            own_temporaries.insert(decl);
    }
    survey_loops(*this, body);
    walk_stmt_info info = {};
    info.info = this;
    walk_gimple_seq(body, nullptr, note_member_path, &info);
}

bool function_survey::is_unaliased(tree variable) const
{
    if (tree reference = reference_to(variable))
        return TYPE_RESTRICT(TREE_TYPE(reference));
    return is_global_var(variable) ? TREE_READONLY(variable) : !addressed.count(variable);
}

bool function_survey::is_for_kernels(tree variable) const
{
    return VAR_P(variable) && !reference_to(variable) && !is_global_var(variable) &&
           is_unaliased(variable) && !read_on_host.count(variable);
}
