/* Visits every statement of a function and its callees, until a round learns nothing new.  */

#include "gcc/points-to/solver.h"

#include "gcc/model/paths.h"

#include "cfgloop.h"

/* Whether BLOCK runs in every iteration of the loops around it.  */
static bool always_runs(basic_block block)
{
    for (class loop *around = block->loop_father; around && loop_outer(around);
         around = block->loop_father) {
        if (!around->latch || !dominated_by_p(CDI_DOMINATORS, around->latch, block))
            return false;
        block = get_immediate_dominator(CDI_DOMINATORS, around->header);
    }
    for (edge way_out : EXIT_BLOCK_PTR_FOR_FN(cfun)->preds)
        if (!dominated_by_p(CDI_DOMINATORS, way_out->src, block))
            return false;
    return true;
}

static std::set<basic_block> blocks_that_always_run(tree decl)
{
    std::set<basic_block> blocks;
    push_cfun(DECL_STRUCT_FUNCTION(decl));
    calculate_dominance_info(CDI_DOMINATORS);
    basic_block block;
    FOR_EACH_BB_FN(block, cfun)
    {
        if (always_runs(block))
            blocks.insert(block);
    }
    free_dominance_info(CDI_DOMINATORS);
    pop_cfun();
    return blocks;
}

void points_to_solver::visit(call_frame *callee)
{
    if (std::exchange(callee->round, round) == round)
        return;
    auto outer = std::make_tuple(current, stmt, is_certain);
    current = callee;
    auto [certain, is_new] = certain_blocks.try_emplace(callee->function);
    if (is_new)
        certain->second = blocks_that_always_run(callee->function);
    const device_paths &paths = paths_of(callee->function);
    basic_block block;
    FOR_EACH_BB_FN(block, DECL_STRUCT_FUNCTION(callee->function))
    {
        if (paths.host_only.count(block))
            continue;
        for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i)) {
            stmt = gsi_stmt(i);
            if (paths.throwing.count(block) && makes_exception(stmt))
                break;
            is_certain = callee->is_certain && certain->second.count(block);
            greturn *leave = dyn_cast<greturn *>(stmt);
            if (is_gimple_assign(stmt))
                visit_assignment();
            else if (gcall *call = dyn_cast<gcall *>(stmt))
                visit_call(call);
            else if (gimple_code(stmt) == GIMPLE_COND)
                note_comparison(gimple_cond_lhs(stmt), gimple_cond_rhs(stmt));
            else if (tree outcome = leave ? gimple_return_retval(leave) : NULL_TREE)
                assign(address_of_object(object_for(callee, callee->function)), TREE_TYPE(outcome),
                       outcome);
        }
    }
    std::tie(current, stmt, is_certain) = outer;
}

points_to_solver::points_to_solver(tree function, const std::vector<argument_type> *arguments,
                                   bool is_method)
    : argument_types(arguments), is_region(arguments && !is_method)
{
    result.arguments.resize(arguments ? arguments->size() : 0);
    frames.push_back(new call_frame{function, nullptr, is_region});
    current = frames[0];
    if (is_method)
        store(address_of_object(object_for(current, DECL_ARGUMENTS(function))),
              address_of_object(argument(0)));
    current = nullptr;
    while (std::exchange(has_changed, false)) {
        round++;
        numbers.clear();
        result.hides_address = false;
        visit(frames[0]);
    }
    for (const spot &number : numbers)
        if (!number.object)
            argument(number.offset)->flags |= ACCRT_USE_NUMBER;
        else if (number.object->slots[number.offset].writers.empty())
            number.object->numbers.insert(number.offset);
}

points_to points_to_in_region(tree host, const std::vector<argument_type> &arguments)
{
    return points_to_solver(host, &arguments).result;
}

points_to points_to_in_method(tree method)
{
    std::vector<argument_type> object = {
        {TREE_TYPE(TREE_TYPE(DECL_ARGUMENTS(method))), false, false}};
    return points_to_solver(method, &object, true).result;
}

points_to points_to_in_routine(tree routine)
{
    return points_to_solver(routine, nullptr).result;
}
