/* What a device cannot run is an error where a region reaches it.  A routine that only the regions
   of other files could call may never run on a device, or never get to that statement.  So it is
   imported once more, with a stop in place of each refusal that is not dead code.  */

#include "gcc/import/import.h"

extern "C" {
#include "kernel/walk.h"
#include "scalar/optimise.h"
}

static refusal_list refusals_in(ir_block block)
{
    refusal_list found;
    auto note = [](const ir_expr *expr, void *list) {
        if (expr->op == IR_UNSUPPORTED)
            ((refusal_list *)list)->emplace_back(expr->location, expr->name);
        return expr;
    };
    ir_rewrite_block(block, note, &found);
    return found;
}

static refusal_list live_refusals(const ir_function *function)
{
    if (refusals_in(function->body).empty())
        return {};
    ir_function *copy = ir_clone(function);
    simplify(copy);
    return refusals_in(copy->body);
}

ir_function *unit_importer::import_optional_kernel(tree host, const char *name,
                                                   refusal_list *causes)
{
    unit_importer before = *this;
    ir_function *kernel = import_kernel(host, name);
    *causes = live_refusals(kernel);
    for (size_t i = before.unit.routines.count; causes->empty() && i < unit.routines.count; i++)
        *causes = live_refusals(unit.routines.at[i]);
    if (causes->empty())
        return kernel;
    std::vector<tree> globals = needs[kernel].globals;
    /* The constant folder has been told of the tables.  */
    before.constants = constants;
    before.constant_offsets = constant_offsets;
    *this = before;
    ir_stmt *whole = region_stmt(kernel);
    whole->body = {};
    kernel->body = ir_just(&whole);
    kernel = ir_extract(kernel);
    needs[kernel].globals = globals;
    return kernel;
}

refusal_list unit_importer::excuse_refusals(const ir_function *routine)
{
    refusal_list live;
    for (const auto &[where, cause] : is_exporting ? live_refusals(routine) : refusal_list()) {
        if (forbidden_causes.count(cause))
            continue;
        live.emplace_back(where, cause);
        if (!is_unasked && excused_causes.insert(cause).second)
            report(REPORT_WARNING, where, "a kernel that gets here in '%s' stops the program: %s",
                   routine->source_name, cause.c_str());
    }
    return live;
}

/* Puts a stop in place of the code from number FIRST on if that is excused, and returns whether so.  */
bool function_importer::stop_if_excused(size_t first)
{
    if (excused.empty())
        return false;
    refusal_list own = refusals_in(ir_slice(*at.block, first, at.block->count));
    auto found = std::find_first_of(own.begin(), own.end(), excused.begin(), excused.end());
    if (found == own.end())
        return false;
    at.block->count = first;
    fail(at, "%s", {text_address(found->second.c_str())});
    return true;
}
