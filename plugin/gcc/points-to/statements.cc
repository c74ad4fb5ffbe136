/* Where an operand lies, what it may point to, and what an assignment makes of that.  */

#include "gcc/points-to/solver.h"

#include "gcc/common/markers.h"

#include "cfgloop.h"

/* POINTER plus BYTES.  A cast to another part of an object moves it, and so does a constant
   subscript of plain numbers, whose extent stays known that way.  Any other step leads to another
   element, which is the same spot.  */
scalar_facts points_to_solver::offset_pointer(const scalar_facts &pointer, tree pointee, tree bytes)
{
    bool is_constant = TREE_CODE(bytes) == INTEGER_CST;
    HOST_WIDE_INT distance = is_constant ? int_cst_value(bytes) : 0;
    if (is_constant && !distance)
        return pointer;
    HOST_WIDE_INT size = int_size_in_bytes(pointee);
    bool is_cast = is_constant && RECORD_OR_UNION_TYPE_P(pointee) && size > 0 && distance % size;
    scalar_facts step = value(bytes), sum = {{}, pointer.varies || step.varies};
    for (spot place : pointer.targets) {
        data_object *object = place.object;
        auto view = object->views.find(0);
        bool is_plain = view != object->views.end() && pointer_fields(view->second).empty();
        object->flags |= sum.varies ? ACCRT_USE_ROAMS : 0;
        if (!is_cast && !step.table_entry && !place.is_member && !lang_GNU_Fortran())
            object->flags |=
                distance < 0 || step.is_negated ? ACCRT_USE_BACKWARD : ACCRT_USE_FORWARD;
        if (step.table_entry && object->is_hosts) {
            data_object *&base = object->virtual_bases[{place.offset, step.table_entry}];
            place = {base = base ? base : new_target(object, pointee), 0, false};
        } else if (is_cast || (is_constant && object->is_class_table) ||
                   (is_constant && !sum.varies && !place.is_member && is_plain))
            place = {object, place.offset + distance, false};
        else if (!place.is_member)
            object->flags |= ACCRT_USE_MANY | (sum.varies ? ACCRT_USE_SWEPT : 0);
        sum.targets.insert(place);
        /* A pointer to a member, or a structure that is taken as an array, may pick any member.  */
        if (!is_constant && !step.table_entry && !is_plain && view != object->views.end() &&
            (POINTER_TYPE_P(pointee) || step.picks_member) &&
            RECORD_OR_UNION_TYPE_P(view->second) && place.offset == 0)
            for (const pointer_field &field : pointer_fields(view->second))
                sum.targets.insert({object, field.offset, true});
    }
    return sum;
}

static bool is_subscript(tree t)
{
    return TREE_CODE(t) == ARRAY_REF || TREE_CODE(t) == ARRAY_RANGE_REF;
}

/* Older C ends a structure with an array of one element in place of a flexible one.  */
static bool may_pass_its_end(tree t)
{
    tree array = TREE_OPERAND(t, 0);
    if (!is_subscript(t) || lang_GNU_Fortran() || TREE_CODE(array) != COMPONENT_REF ||
        integer_zerop(TREE_OPERAND(t, 1)) ||
        int_size_in_bytes(TREE_TYPE(array)) != int_size_in_bytes(TREE_TYPE(t)))
        return false;
    for (; TREE_CODE(array) == COMPONENT_REF; array = TREE_OPERAND(array, 0))
        for (tree next = DECL_CHAIN(TREE_OPERAND(array, 1)); next; next = DECL_CHAIN(next))
            if (TREE_CODE(next) == FIELD_DECL && TREE_CODE(DECL_CONTEXT(next)) == RECORD_TYPE)
                return false;
    return true;
}

/* Whether that structure, at ADDRESS, is rather as long as it says: a variable, an instance of a
   template, or nothing but the array.  */
static bool has_true_length(tree t, const scalar_facts &address)
{
    tree field = TREE_OPERAND(TREE_OPERAND(t, 0), 1);
    return int_byte_position(field) == 0 ||
           lang_hooks.get_innermost_generic_args(DECL_CONTEXT(field)) ||
           std::all_of(address.targets.begin(), address.targets.end(),
                       [](const spot &place) { return place.object->is_variable; });
}

/* Whether a loop of FUNCTION keeps the variable INDEX below 1, as in code for any fixed length.  */
static bool stays_zero(tree function, tree index)
{
    basic_block block;
    FOR_EACH_BB_FN(block, DECL_STRUCT_FUNCTION(function))
    {
        for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i)) {
            gimple *stmt = gsi_stmt(i);
            if (marker_of(stmt) == MARKER_LOOP && gimple_call_arg(stmt, LOOP_INDEX) == index &&
                TREE_CODE(gimple_call_arg(stmt, LOOP_LOWER)) == INTEGER_CST &&
                TREE_CODE(gimple_call_arg(stmt, LOOP_BOUND)) == INTEGER_CST)
                return true;
            if (gimple_code(stmt) == GIMPLE_COND && block == block->loop_father->header &&
                gimple_cond_lhs(stmt) == index && integer_zerop(gimple_cond_rhs(stmt)) &&
                (gimple_cond_code(stmt) == LE_EXPR || gimple_cond_code(stmt) == EQ_EXPR))
                return true;
        }
    }
    return false;
}

memory_range points_to_solver::locate(tree reference)
{
    tree type = TREE_TYPE(reference);
    memory_range place;
    place.size = MAX(int_size_in_bytes(type), 1);
    if (TREE_CODE(reference) == MEM_REF) {
        tree pointer = TREE_OPERAND(reference, 0), bytes = TREE_OPERAND(reference, 1);
        if (TREE_CODE(pointer) == ADDR_EXPR && AGGREGATE_TYPE_P(TREE_TYPE(TREE_TYPE(pointer))) &&
            TREE_CODE(TREE_TYPE(TREE_TYPE(pointer))) != ARRAY_TYPE) {
            for (spot part : value(pointer).targets)
                place.address.targets.insert(
                    {part.object, part.offset + int_cst_value(bytes), true});
        } else {
            place.address = offset_pointer(value(pointer), type, bytes);
        }
    } else if (DECL_P(reference) || TREE_CODE(reference) == SSA_NAME) {
        place.address = address_of_object(variable(reference));
    } else if (!handled_component_p(reference)) {
        return place;
    } else {
        memory_range whole = locate(TREE_OPERAND(reference, 0));
        tree field = TREE_CODE(reference) == COMPONENT_REF ? TREE_OPERAND(reference, 1) : NULL_TREE;
        if (!field || !tree_fits_shwi_p(byte_position(field))) {
            bool moves = is_subscript(reference) && value(TREE_OPERAND(reference, 1)).varies;
            whole.address.varies |= moves;
            whole.is_flexible |= moves && may_pass_its_end(reference) &&
                                 !has_true_length(reference, whole.address) &&
                                 !stays_zero(current->function, TREE_OPERAND(reference, 1));
            flag_targets(whole.address, (whole.address.varies ? ACCRT_USE_ROAMS : 0) |
                                            (may_pass_its_end(reference) ? ACCRT_USE_FLEXIBLE : 0));
            for (const spot &part : whole.address.targets)
                if (is_subscript(reference) && !part.is_member)
                    part.object->flags |=
                        ACCRT_USE_MANY | (whole.address.varies ? ACCRT_USE_SWEPT : 0);
            return whole;
        }
        place.address.varies = whole.address.varies;
        place.is_flexible =
            whole.is_flexible || (TREE_CODE(type) == ARRAY_TYPE && int_size_in_bytes(type) <= 0 &&
                                  TREE_CODE(DECL_CONTEXT(field)) == RECORD_TYPE &&
                                  !variably_modified_type_p(type, NULL_TREE));
        if (DECL_SIZE_UNIT(field) && tree_fits_shwi_p(DECL_SIZE_UNIT(field)))
            place.size = MAX(tree_to_shwi(DECL_SIZE_UNIT(field)), 1);
        for (spot part : whole.address.targets) {
            part = {part.object, part.offset + int_byte_position(field), true};
            place.address.targets.insert(part);
            if (place.is_flexible)
                part.object->flags |= ACCRT_USE_FLEXIBLE;
        }
        return place;
    }
    for (const spot &part : place.address.targets)
        add_view(part, type);
    return place;
}

static bool may_hold_address(tree type)
{
    return INTEGRAL_TYPE_P(type) && int_size_in_bytes(type) == POINTER_BYTES;
}

/* Of the scalar operand T.  */
scalar_facts points_to_solver::value(tree t)
{
    if (!t || CONSTANT_CLASS_P(t) || TREE_CODE(t) == CONSTRUCTOR)
        return {};
    if (TREE_CODE(t) == ADDR_EXPR)
        return locate(TREE_OPERAND(t, 0)).address;
    if (TREE_CODE(t) == VIEW_CONVERT_EXPR && is_gimple_val(TREE_OPERAND(t, 0)))
        return value(TREE_OPERAND(t, 0));
    if (COMPARISON_CLASS_P(t)) {
        note_comparison(TREE_OPERAND(t, 0), TREE_OPERAND(t, 1));
        return {};
    }
    bool is_pointer = POINTER_TYPE_P(TREE_TYPE(t));
    if (is_region && !current->caller && TREE_CODE(t) == MEM_REF &&
        TREE_OPERAND(t, 0) == DECL_ARGUMENTS(current->function)) {
        HOST_WIDE_INT index = int_cst_value(TREE_OPERAND(t, 1)) / POINTER_BYTES;
        scalar_facts number;
        number.is_hosts_number = INTEGRAL_TYPE_P(TREE_TYPE(t));
        if (may_hold_address(TREE_TYPE(t)))
            number.terms.insert({nullptr, index, false});
        return is_pointer ? address_of_object(argument(index)) : number;
    }
    memory_range place = locate(t);
    access(place, false);
    scalar_facts loaded = {
        {}, place.address.varies && !is_pointer, TREE_CODE(TREE_TYPE(t)) == OFFSET_TYPE};
    if (FLOAT_TYPE_P(TREE_TYPE(t)))
        return loaded;
    std::set<spot> seen;
    for (const spot &part : place.address.targets)
        load(loaded, part, is_pointer, seen);
    if (!may_hold_address(TREE_TYPE(t)))
        loaded.terms.clear();
    return loaded;
}

/* GCC turns a memcpy of a few bytes into the assignment of an integer.  */
static bool is_raw_bytes(tree t)
{
    return TREE_CODE(t) == MEM_REF && TYPE_REF_CAN_ALIAS_ALL(TREE_TYPE(TREE_OPERAND(t, 1))) &&
           INTEGRAL_TYPE_P(TREE_TYPE(t)) && int_size_in_bytes(TREE_TYPE(t)) >= POINTER_BYTES;
}

/* Gives the TYPE at ADDRESS the value of the operand SOURCE.  */
void points_to_solver::assign(const scalar_facts &address, tree type, tree source)
{
    bool is_argument = is_region && TREE_CODE(source) == MEM_REF && !current->caller &&
                       TREE_OPERAND(source, 0) == DECL_ARGUMENTS(current->function);
    bool is_raw =
        is_raw_bytes(source) || (is_gimple_assign(stmt) && is_raw_bytes(gimple_assign_lhs(stmt)));
    if (is_argument || (!AGGREGATE_TYPE_P(type) && !is_raw)) {
        store(address, value(source));
        return;
    }
    memory_range from = locate(source);
    access(from, false);
    HOST_WIDE_INT size = int_size_in_bytes(type);
    copy(address, from.address, size < 0 ? ANY_SIZE : size, type);
}

void points_to_solver::note_comparison(tree a, tree b)
{
    for (tree operand : {a, b}) {
        scalar_facts facts = value(operand);
        if (!integer_zerop(a) && !integer_zerop(b))
            flag_targets(facts, ACCRT_USE_COMPARED);
    }
}

/* Whether the arithmetic of the assignment that is being visited gives a negated number.  */
bool points_to_solver::negates()
{
    auto is_negative = [&](tree t) {
        return TREE_CODE(t) == INTEGER_CST ? tree_int_cst_sign_bit(t) != 0 : value(t).is_negated;
    };
    tree a = gimple_assign_rhs1(stmt), b = gimple_assign_rhs2(stmt);
    switch (gimple_assign_rhs_code(stmt)) {
    case NEGATE_EXPR:
    case BIT_NOT_EXPR: return !is_negative(a);
    case MULT_EXPR: return is_negative(a) != is_negative(b);
    case PLUS_EXPR: return is_negative(a) && is_negative(b);
    case MINUS_EXPR:
        return is_negative(a) && !is_negative(b);
    CASE_CONVERT:
        return is_negative(a);
    default: return false;
    }
}

void points_to_solver::visit_assignment()
{
    tree to = gimple_assign_lhs(stmt), first = gimple_assign_rhs1(stmt);
    tree_code code = gimple_assign_rhs_code(stmt);
    if (gimple_clobber_p(stmt) || (FLOAT_TYPE_P(TREE_TYPE(to)) && !gimple_assign_single_p(stmt)))
        return;
    memory_range place = locate(to);
    access(place, true);
    if (gimple_assign_single_p(stmt)) {
        assign(place.address, TREE_TYPE(to), first);
        return;
    }
    scalar_facts outcome;
    if (code == POINTER_PLUS_EXPR) {
        outcome = offset_pointer(value(first), TREE_TYPE(TREE_TYPE(to)), gimple_assign_rhs2(stmt));
    } else {
        for (unsigned i = 1; i < gimple_num_ops(stmt); i++)
            unite_facts(outcome, value(gimple_op(stmt, i)));
        outcome.is_negated = INTEGRAL_TYPE_P(TREE_TYPE(to)) && negates();
        bool picks =
            CONVERT_EXPR_CODE_P(code) || code == COND_EXPR || code == MIN_EXPR || code == MAX_EXPR;
        if (code == POINTER_DIFF_EXPR || TREE_CODE_CLASS(code) == tcc_comparison) {
            note_comparison(first, gimple_assign_rhs2(stmt));
            outcome.targets.clear();
        } else if (!picks) {
            /* An address as a number may become any other in its data.  */
            flag_targets(outcome, ACCRT_USE_COMPARED | ACCRT_USE_MANY);
        }
        if (POINTER_TYPE_P(TREE_TYPE(to)) && outcome.targets.empty()) {
            numbers.insert(outcome.terms.begin(), outcome.terms.end());
            result.hides_address |= CONVERT_EXPR_CODE_P(code) &&
                                    INTEGRAL_TYPE_P(TREE_TYPE(first)) && outcome.is_hosts_number &&
                                    outcome.terms.empty();
        }
        outcome.is_hosts_number &= INTEGRAL_TYPE_P(TREE_TYPE(to));
        if (!picks && code != PLUS_EXPR && code != MINUS_EXPR && code != BIT_AND_EXPR)
            outcome.terms.clear();
    }
    store(place.address, outcome);
}
