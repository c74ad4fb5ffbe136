/* What a call does to memory.  A function of the unit is followed, in a frame for that call; memcpy
   and its like have a model; and any other may use all that its arguments lead to.  */

#include "gcc/common/markers.h"
#include "gcc/common/symbols.h"
#include "gcc/model/declarations.h"
#include "gcc/model/fortran-arrays.h"
#include "gcc/points-to/solver.h"

#include "attr-fnspec.h"

/* Code that is not at hand may follow every pointer that the TYPE at PLACE leads to.  */
void points_to_solver::escape(const spot &place, tree type, intptr_t flags, std::set<spot> &seen)
{
    data_object &object = *place.object;
    if (auto view = object.views.find(place.offset);
        (!type || int_size_in_bytes(strip_array_types(type)) <= 0) && view != object.views.end())
        type = view->second;
    if (!type || !seen.insert(place).second)
        return;
    add_view(place, type);
    for (const pointer_field &field : pointer_fields(type)) {
        if (is_type_table(build_pointer_type(type)) && !field.is_class_table)
            continue;
        scalar_facts pointer;
        std::set<spot> loaded;
        load(pointer, {&object, place.offset + field.offset, true}, true, loaded);
        for (const spot &target : pointer.targets) {
            data_object &inner = *target.object;
            /* The code may make a virtual call, or read the size of an element from its type's table.  */
            bool is_table = field.is_class_table;
            inner.flags |=
                is_table ? +ACCRT_USE_ACCESSED
                         : flags | (lang_GNU_Fortran() || target.is_member ? 0 : ACCRT_USE_MANY);
            inner.first = MIN(inner.first, target.offset);
            inner.end = MAX(inner.end, target.offset + int_size_in_bytes(field.pointee));
            if (!is_table || lang_GNU_Fortran())
                escape(target, field.pointee, flags, seen);
        }
    }
}

static tree pointee_of(tree pointer)
{
    tree type = TREE_TYPE(pointer);
    return POINTER_TYPE_P(type) && !VOID_TYPE_P(TREE_TYPE(type)) ? TREE_TYPE(type) : NULL_TREE;
}

/* The bytes that a library function moves, at ADDRESS.  */
static memory_range block_at(const scalar_facts &address, tree size)
{
    bool is_known = size && tree_fits_shwi_p(size);
    for (const spot &place : address.targets)
        if (!is_known && !place.is_member)
            place.object->flags |= ACCRT_USE_MANY;
    return {address, is_known ? MAX(tree_to_shwi(size), 1) : 1, false};
}

bool points_to_solver::call_memory(gcall *call, tree callee)
{
    bool is_set = fndecl_built_in_p(callee, BUILT_IN_MEMSET);
    if ((!is_set && !fndecl_built_in_p(callee, BUILT_IN_MEMCPY) &&
         !fndecl_built_in_p(callee, BUILT_IN_MEMMOVE)) ||
        gimple_call_num_args(call) != 3)
        return false;
    tree size = gimple_call_arg(call, 2);
    memory_range to = block_at(value(gimple_call_arg(call, 0)), size);
    memory_range from = block_at(is_set ? scalar_facts() : value(gimple_call_arg(call, 1)), size);
    access(to, true);
    access(from, false);
    copy(to.address, from.address, tree_fits_shwi_p(size) ? to.size : ANY_SIZE,
         pointee_of(gimple_call_arg(call, 0)));
    if (gimple_call_lhs(call))
        store(locate(gimple_call_lhs(call)).address, to.address);
    return true;
}

static bool only_reads(gcall *call, unsigned index)
{
    attr_fnspec spec = gimple_call_fnspec(call);
    return spec.known_p() && spec.arg_specified_p(index) && spec.arg_readonly_p(index);
}

/* CALLEE is null for a call through a pointer.  */
void points_to_solver::call_unknown(gcall *call, tree callee)
{
    const char *name = callee ? get_name(callee) : nullptr;
    bool is_atomic = callee && (marker_of(callee) != MARKER_NONE || startswith(name, "__atomic_") ||
                                startswith(name, "__sync_"));
    bool is_routine = !callee || routine_directive(callee);
    scalar_facts outcome = {{}, true};
    is_certain = false;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree actual = gimple_call_arg(call, i), type = TREE_TYPE(actual);
        bool is_whole = AGGREGATE_TYPE_P(type), is_write = !only_reads(call, i);
        bool is_one = is_atomic || lang_GNU_Fortran() || TREE_CODE(type) == REFERENCE_TYPE;
        tree pointee = is_whole ? type : pointee_of(actual);
        memory_range place =
            is_whole
                ? locate(actual)
                : block_at(value(actual), is_one && pointee ? TYPE_SIZE_UNIT(pointee) : nullptr);
        access(place, is_write && !is_whole);
        if (!is_whole)
            unite_facts(outcome, place.address);
        std::set<spot> seen;
        is_escaping = true;
        for (const spot &part : place.address.targets)
            if (is_routine || startswith(name, "_gfortran_"))
                escape(part, pointee,
                       (is_routine ? ACCRT_USE_ESCAPES : ACCRT_USE_ACCESSED) |
                           (is_write ? ACCRT_USE_WRITTEN : 0),
                       seen);
        is_escaping = false;
    }
    tree to = gimple_call_lhs(call);
    if (!to)
        return;
    if (callee && (DECL_IS_MALLOC(callee) || fndecl_built_in_p(callee, BUILT_IN_REALLOC)))
        unite_facts(outcome, address_of_object(object_for(current, call)));
    if (!POINTER_TYPE_P(TREE_TYPE(to)))
        outcome.targets.clear();
    if (AGGREGATE_TYPE_P(TREE_TYPE(to)))
        copy(locate(to).address, {}, int_size_in_bytes(TREE_TYPE(to)), NULL_TREE);
    else
        store(locate(to).address, outcome);
}

call_frame *points_to_solver::frame_for(tree callee)
{
    call_frame *&known = current->callees[stmt];
    for (call_frame *above = current; above && !known; above = above->caller)
        known = above->function == callee ? above : nullptr;
    if (!known && frames.size() > MOST_FRAMES)
        known = shared_frames[callee];
    if (!known) {
        frames.push_back(
            new call_frame{callee, current, is_certain && frames.size() < MOST_FRAMES});
        known = frames.back();
    }
    if (frames.size() > MOST_FRAMES && !known->is_certain)
        shared_frames[callee] = known;
    return known;
}

void points_to_solver::call_defined(gcall *call, tree callee)
{
    call_frame *inner = frame_for(callee);
    tree to = gimple_call_lhs(call), outcome = DECL_RESULT(callee);
    unsigned i = 0;
    for (tree parameter = DECL_ARGUMENTS(callee); parameter && i < gimple_call_num_args(call);
         parameter = DECL_CHAIN(parameter))
        assign(address_of_object(object_for(inner, parameter)), TREE_TYPE(parameter),
               gimple_call_arg(call, i++));
    scalar_facts destination = to ? locate(to).address : scalar_facts();
    if (DECL_BY_REFERENCE(outcome))
        store(address_of_object(object_for(inner, outcome)), destination);
    visit(inner);
    if (!to || DECL_BY_REFERENCE(outcome) || FLOAT_TYPE_P(TREE_TYPE(to)))
        return;
    /* The function itself stands for the value that it returns.  */
    data_object *returned = object_for(inner, callee);
    if (AGGREGATE_TYPE_P(TREE_TYPE(to))) {
        copy(destination, address_of_object(returned), int_size_in_bytes(TREE_TYPE(to)),
             TREE_TYPE(to));
    } else {
        scalar_facts facts;
        std::set<spot> seen;
        load(facts, {returned, 0, false}, POINTER_TYPE_P(TREE_TYPE(to)), seen);
        store(destination, facts);
    }
}

void points_to_solver::visit_call(gcall *call)
{
    enum marker marker = marker_of(call);
    if (marker == MARKER_REDUCTION)
        flag_targets(value(gimple_call_arg(call, 2)), ACCRT_USE_WRITTEN);
    if (gimple_call_internal_p(call) ||
        (marker != MARKER_NONE && marker != MARKER_ATOMIC_ADD_FLOAT &&
         marker != MARKER_ATOMIC_ADD_DOUBLE && marker != MARKER_ATOMIC_EXTREME))
        return;
    if (gimple_call_lhs(call))
        access(locate(gimple_call_lhs(call)), true);
    tree named = gimple_call_fndecl(call);
    tree callee = named && bound_function(named) ? bound_function(named) : named;
    tree definition = callee ? definition_of(callee) : NULL_TREE;
    if (callee && call_memory(call, callee))
        return;
    if (definition && !fndecl_built_in_p(callee) &&
        list_length(DECL_ARGUMENTS(definition)) == (int)gimple_call_num_args(call))
        call_defined(call, definition);
    else
        call_unknown(call, callee);
}
