/* The analysis' model of memory.  An object stands for a variable, a block of the heap, or the
   target of one of the host's pointers, which is made when that pointer is first loaded.  */

#include "gcc/common/tree-build.h"
#include "gcc/model/declarations.h"
#include "gcc/points-to/solver.h"

bool spot::operator<(const spot &other) const
{
    auto key = [](const spot &s) {
        return std::make_tuple(s.object ? s.object->number : 0, s.offset, s.is_member);
    };
    return key(*this) < key(other);
}

bool data_copy::operator<(const data_copy &other) const
{
    return std::tie(offset, size, source) < std::tie(other.offset, other.size, other.source);
}

/* The outermost view knows most, such as that a pointer starts a vector.  */
bool data_object::find_field(HOST_WIDE_INT offset, pointer_field *field) const
{
    for (auto view = views.begin(); view != views.end() && view->first <= offset; ++view) {
        if (const pointer_field *found = pointer_field_at(view->second, offset - view->first)) {
            *field = *found;
            field->offset += view->first;
            return true;
        }
    }
    return false;
}

std::set<HOST_WIDE_INT> data_object::stored_pointers() const
{
    std::set<HOST_WIDE_INT> offsets;
    pointer_field field;
    for (const auto &[offset, slot] : slots)
        if (!slot.writers.empty() && find_field(offset, &field))
            offsets.insert(field.offset);
    for (const data_copy &copy : copies)
        for (auto [start, type] : views)
            for (const pointer_field &inner : pointer_fields(type))
                if (start + inner.offset >= copy.offset &&
                    start + inner.offset < copy.offset + copy.size &&
                    find_field(start + inner.offset, &field))
                    offsets.insert(field.offset);
    return offsets;
}

void flag_targets(const scalar_facts &pointer, intptr_t flags)
{
    for (const spot &place : pointer.targets)
        place.object->flags |= flags;
}

scalar_facts address_of_object(data_object *object)
{
    return {{{object, 0, false}}, false};
}

data_object *points_to_solver::new_object()
{
    data_object *object = new data_object;
    object->number = ++object_count;
    return object;
}

data_object *points_to_solver::object_for(call_frame *in, const void *key)
{
    data_object *&object = in->objects[key];
    return object ? object : object = new_object();
}

data_object *points_to_solver::variable(tree decl)
{
    if (!VAR_P(decl) || !is_global_var(decl))
        return object_for(current, decl);
    data_object *object = object_for(frames[0], decl);
    object->is_variable = true;
    object->is_hosts =
        declaring_clause(decl) != CLAUSE_COUNT && declaring_clause(decl) != CLAUSE_DEVICEPTR;
    if (object->is_hosts)
        result.globals[decl] = object;
    return object;
}

data_object *points_to_solver::argument(size_t index)
{
    data_object *&object = result.arguments[index];
    if (!object) {
        object = new_object();
        object->is_hosts = true;
        object->is_variable = (*argument_types)[index].is_variable;
        object->flags = (*argument_types)[index].is_array ? ACCRT_USE_MANY : 0;
        add_view({object, 0, false}, (*argument_types)[index].element);
    }
    return object;
}

/* A list or a tree has no end, so a type that leads back to itself is one object.  */
data_object *points_to_solver::new_target(data_object *holder, tree pointee)
{
    pointee = TYPE_MAIN_VARIANT(pointee);
    bool may_share =
        target_count > MOST_TARGETS || (is_escaping && !pointer_fields(pointee).empty());
    data_object *known = may_share ? shared_targets[pointee] : nullptr;
    for (data_object *above = holder; above && !known; above = above->parent)
        known = above->pointee == pointee ? above : nullptr;
    if (known) {
        known->is_recursive = true;
        return known;
    }
    data_object *target = new_object();
    if (may_share)
        shared_targets[pointee] = target;
    target_count++;
    target->is_hosts = true;
    target->parent = holder;
    target->pointee = pointee;
    add_view({target, 0, false}, pointee);
    return target;
}

/* Whether the target at PLACE need not be as large as TYPE.  A base class that has its derived class
   as a template argument is sure of it.  */
static bool is_doubtful_cast(const spot &place, tree type)
{
    const data_object &object = *place.object;
    if (!object.pointee || object.views.empty() ||
        (place.offset >= object.first && place.offset + int_size_in_bytes(type) <= object.end))
        return false;
    tree arguments = RECORD_OR_UNION_TYPE_P(object.pointee)
                         ? lang_hooks.get_innermost_generic_args(object.pointee)
                         : NULL_TREE;
    for (int i = 0; arguments && i < TREE_VEC_LENGTH(arguments); i++)
        if (TREE_VEC_ELT(arguments, i) == TYPE_MAIN_VARIANT(type))
            return false;
    return true;
}

/* An array that is no member is any number of its elements.  */
void points_to_solver::add_view(const spot &place, tree type)
{
    if (!type || !place.object->is_hosts)
        return;
    if (!place.is_member && TREE_CODE(type) == ARRAY_TYPE && !TYPE_STRING_FLAG(type))
        place.object->flags |= ACCRT_USE_MANY;
    if (!place.is_member)
        type = strip_array_types(type);
    if (int_size_in_bytes(type) <= 0)
        return;
    /* Pointers to its members may reach all of a structure.  */
    if (RECORD_OR_UNION_TYPE_P(type)) {
        if (!is_certain && is_doubtful_cast(place, type))
            place.object->flags |= ACCRT_USE_FLEXIBLE;
        place.object->first = MIN(place.object->first, place.offset);
        place.object->end = MAX(place.object->end, place.offset + int_size_in_bytes(type));
    }
    tree &view = place.object->views[place.offset];
    if (!view || int_size_in_bytes(view) < int_size_in_bytes(type) ||
        (int_size_in_bytes(view) == int_size_in_bytes(type) && pointer_fields(view).empty() &&
         !pointer_fields(type).empty())) {
        view = type;
        has_changed = true;
    }
}

void unite_facts(scalar_facts &into, const scalar_facts &from)
{
    into.targets.insert(from.targets.begin(), from.targets.end());
    into.terms.insert(from.terms.begin(), from.terms.end());
    into.varies |= from.varies;
    into.is_negated |= from.is_negated;
    into.is_hosts_number |= from.is_hosts_number;
    into.picks_member |= from.picks_member;
    into.table_entry = into.table_entry ? into.table_entry : from.table_entry;
}

void points_to_solver::merge(scalar_facts &into, const scalar_facts &from)
{
    size_t count = into.targets.size() + into.terms.size();
    auto traits = [&] {
        return std::make_tuple(into.varies, into.picks_member, into.table_entry, into.is_negated,
                               into.is_hosts_number);
    };
    auto before = traits();
    if (count < MOST_SPOTS)
        unite_facts(into, from);
    has_changed |= into.targets.size() + into.terms.size() != count || before != traits();
}

void points_to_solver::access(const memory_range &place, bool is_write)
{
    bool is_sure = is_certain && place.address.targets.size() == 1;
    for (const spot &part : place.address.targets) {
        data_object &object = *part.object;
        if (!object.is_hosts)
            continue;
        object.flags |= ACCRT_USE_ACCESSED | (is_write ? ACCRT_USE_WRITTEN : 0) |
                        (is_sure ? ACCRT_USE_CERTAIN : 0);
        object.first = MIN(object.first, part.offset);
        object.end = MAX(object.end, part.offset + place.size);
        /* A flexible array may start in the padding of its structure.  */
        auto view = object.views.find(0);
        bool is_beyond = place.is_flexible && view != object.views.end();
        if (!(is_sure || is_beyond) || !part.is_member)
            continue;
        object.flags |= is_beyond ? ACCRT_USE_BEYOND : 0;
        object.last_start =
            MAX(object.last_start,
                is_beyond ? MAX(int_size_in_bytes(view->second), part.offset) : part.offset);
        if (!place.is_flexible)
            object.first_end = MIN(object.first_end, part.offset + place.size);
    }
}

void points_to_solver::load(scalar_facts &into, const spot &from, bool is_pointer,
                            std::set<spot> &seen)
{
    data_object &object = *from.object;
    if (seen.size() > MOST_SPOTS || (!object.copies.empty() && !seen.insert(from).second))
        return;
    size_t sources = object.is_hosts;
    pointer_field field;
    if (object.is_hosts && is_pointer && object.find_field(from.offset, &field)) {
        data_object *&target = object.slots[field.offset].target;
        if (!target)
            target = new_target(&object, field.pointee);
        target->is_class_table = field.is_class_table && !lang_GNU_Fortran();
        into.targets.insert({target, 0, false});
    }
    if (object.is_hosts && !is_pointer) {
        into.terms.insert({&object, from.offset, false});
        into.is_hosts_number |= !(object.flags & ACCRT_USE_WRITTEN);
    }
    if (object.is_class_table && !is_pointer)
        into.table_entry = from.offset;
    if (auto slot = object.slots.find(from.offset); slot != object.slots.end()) {
        unite_facts(into, slot->second.stored);
        sources += slot->second.writers.size();
    }
    for (const data_copy &copy : object.copies) {
        if (from.offset < copy.offset || from.offset >= copy.offset + copy.size)
            continue;
        sources++;
        if (copy.source.object)
            load(into, {copy.source.object, copy.source.offset + from.offset - copy.offset, true},
                 is_pointer, seen);
    }
    into.varies |= sources > 1;
}

void points_to_solver::store(const scalar_facts &address, const scalar_facts &value)
{
    for (const spot &place : address.targets) {
        data_slot &slot = place.object->slots[place.offset];
        has_changed |= slot.writers.insert(stmt).second;
        merge(slot.stored, value);
        if (place.object->is_hosts)
            flag_targets(value, ACCRT_USE_KEPT);
    }
}

/* TYPE, unless null, is that of the data.  */
void points_to_solver::copy(const scalar_facts &to, const scalar_facts &from, HOST_WIDE_INT size,
                            tree type)
{
    for (const spot &place : to.targets) {
        if (from.targets.empty())
            has_changed |= place.object->copies.insert({place.offset, size, {}}).second;
        for (const spot &source : from.targets) {
            has_changed |= place.object->copies.insert({place.offset, size, source}).second;
            if (!place.object->is_hosts || !type)
                continue;
            for (const pointer_field &field : pointer_fields(type)) {
                scalar_facts pointer;
                std::set<spot> seen;
                load(pointer, {source.object, source.offset + field.offset, true}, true, seen);
                flag_targets(pointer, ACCRT_USE_KEPT);
            }
        }
    }
}
