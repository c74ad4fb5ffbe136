#include "gcc/lower/results.h"

#include "gcc/common/markers.h"
#include "gcc/common/rewrite.h"
#include "gcc/common/static-data.h"
#include "gcc/common/symbols.h"
#include "gcc/common/tree-search.h"
#include "gcc/lower/references.h"
#include "gcc/model/directives.h"

static std::map<unsigned, std::pair<ir_result *, tree>> results; /* by DECL_UID, with the flags */

static bool is_users_scalar(tree decl)
{
    tree type = is_reference(decl) ? TREE_TYPE(TREE_TYPE(decl)) : TREE_TYPE(decl);
    return is_variable(decl) && !DECL_ARTIFICIAL(decl) && is_gimple_reg_type(type) &&
           !POINTER_TYPE_P(type) && !VECTOR_TYPE_P(type) && !TYPE_READONLY(type);
}

/* The scalar, or the reference to one, that the object or address T is based on; or null.  */
static tree scalar_in(tree t)
{
    while (TREE_CODE(t) == ADDR_EXPR || handled_component_p(t))
        t = TREE_OPERAND(t, 0);
    if (TREE_CODE(t) == MEM_REF &&
        (is_reference(TREE_OPERAND(t, 0)) || TREE_CODE(TREE_OPERAND(t, 0)) == ADDR_EXPR))
        return scalar_in(TREE_OPERAND(t, 0));
    return DECL_P(t) && is_users_scalar(t) ? t : NULL_TREE;
}

/* Notes the scalars that STMT may change, each with whether that is through its address.  */
static void note_changes(std::map<tree, bool> &changed, gimple *stmt)
{
    if (tree variable = gimple_get_lhs(stmt) ? scalar_in(gimple_get_lhs(stmt)) : NULL_TREE)
        changed[variable] |= false;
    auto note_address = [&](tree t) {
        if ((TREE_CODE(t) == ADDR_EXPR || is_reference(t)) && scalar_in(t))
            changed[scalar_in(t)] = true;
    };
    gcall *call = dyn_cast<gcall *>(stmt);
    for (unsigned i = 0; call && marker_of(stmt) != MARKER_BEGIN && i < gimple_call_num_args(call);
         i++)
        if (!only_reads_argument(call, i))
            note_address(gimple_call_arg(call, i));
    for (unsigned i = 1; is_gimple_assign(stmt) && i < gimple_num_ops(stmt); i++)
        note_address(gimple_op(stmt, i));
}

/* Only a plain copy may access a variable in memory, so the statements of *BODY are made anew.  */
static void move_to_memory(gimple_seq *body, const std::set<tree> &variables)
{
    substitution objects;
    for (tree variable : variables)
        objects.replacements[variable] = object_at(address_of(variable), TREE_TYPE(variable));
    /* A marker must stay next to its body.  Its operands are translated again anyway.  */
    std::vector<std::pair<tree *, tree>> operands;
    for_each_statement(*body, [&](gimple *stmt) {
        for (unsigned i = 0; marker_of(stmt) == MARKER_BEGIN && i < gimple_call_num_args(stmt); i++)
            if (tree *operand = gimple_call_arg_ptr(stmt, i); variables.count(*operand))
                operands.emplace_back(operand, std::exchange(*operand, integer_zero_node));
    });
    objects.apply(body);
    for (auto [operand, variable] : operands)
        *operand = variable;
}

std::set<tree> scalars_changed_in(gimple_seq body)
{
    std::map<tree, bool> changes;
    for_each_statement(body, [&](gimple *stmt) { note_changes(changes, stmt); });
    std::set<tree> changed;
    for (auto [variable, is_addressed] : changes)
        changed.insert(is_reference(variable) ? stand_in_for(variable) : variable);
    return changed;
}

/* What the parallel and serial constructs of BODY may change, by their numbers.  */
static std::map<size_t, std::map<tree, bool>> changes_in_regions(gimple_seq body)
{
    std::map<size_t, std::map<tree, bool>> changes;
    std::map<tree, bool> *current = nullptr;
    for_each_statement(body, [&](gimple *stmt) {
        enum marker marker = marker_of(stmt);
        if (marker == MARKER_BEGIN || marker == MARKER_END) {
            size_t id = tree_to_uhwi(gimple_call_arg(stmt, CONSTRUCT_ID));
            if (constructs[id]->part & (ON_PARALLEL | ON_SERIAL))
                current = marker == MARKER_BEGIN ? &changes[id] : nullptr;
        } else if (current) {
            note_changes(*current, stmt);
        }
    });
    return changes;
}

std::map<const construct *, possible_results> find_possible_results(gimple_seq *body,
                                                                    const later_uses &uses)
{
    std::map<const construct *, possible_results> found;
    std::set<tree> registers;
    for (const auto &[id, changed] : changes_in_regions(*body)) {
        for (auto [variable, is_addressed] : changed) {
            /* OpenMP's scalars never come back unasked.  */
            ir_later_use use = constructs[id]->directive->origin.model == FROM_OPENMP
                                   ? IR_UNUSED
                                   : uses.after(id, variable);
            if (use == IR_UNUSED && !(is_addressed && unit_has_atomics))
                continue;
            found[constructs[id]][is_reference(variable) ? stand_in_for(variable) : variable] = use;
            if (!is_reference(variable) && is_gimple_reg(variable))
                registers.insert(variable);
        }
    }
    move_to_memory(body, registers);
    return found;
}

tree new_result(tree local, ir_later_use use, size_t argument)
{
    ir_result *result = ARENA_NEW(ir_result);
    result->use = use;
    result->argument = argument;
    tree flag = new_descriptor("acc_is_shared", sizeof(void *));
    results[DECL_UID(local)] = {result, flag};
    return build2(NE_EXPR, boolean_type_node, word_at(flag, 0), null_pointer_node);
}

ir_result *result_of(tree local)
{
    auto found = results.find(DECL_UID(local));
    return found == results.end() ? nullptr : found->second.first;
}

void define_results()
{
    for (auto [local, result] : results)
        if (varpool_node::get(result.second))
            define_words(result.second, {number_word(result.first->is_shared)});
}
