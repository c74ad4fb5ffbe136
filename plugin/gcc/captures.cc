#include "gcc/captures.h"

#include "gcc/import.h"

static bool is_in_register(tree type)
{
    return (INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type)) &&
           int_size_in_bytes(type) <= (HOST_WIDE_INT)sizeof(uint64_t);
}

/* The innermost clause that says where VARIABLE is.  */
const visible_item *capture_list::find_visible(tree variable) const
{
    const visible_item *found = nullptr;
    for (const visible_item &visible : around.items) {
        const bound_item &item = visible.item;
        if (item.variable != variable || !item.covers)
            continue;
        if (found && found->item.is_member && item.is_member &&
            strcmp(found->item.text, item.text) != 0) {
            report(REPORT_SORRY, item.location,
                   "'%s' and '%s' are separate parts of one structure in a compute construct; "
                   "name the whole structure",
                   found->item.text, item.text);
            break;
        }
        /* What is mapped whole holds its own parts, and a pointer is attached to its section.  */
        if (!found || !found->item.is_whole || clause_table[found->item.clause].map == NO_MAP ||
            item.is_whole)
            found = &visible;
    }
    return found;
}

bool capture_list::is_named(tree variable) const
{
    return std::any_of(around.items.begin(), around.items.end(), [&](const visible_item &visible) {
        return visible.item.variable == variable;
    });
}

capture_kind capture_list::by_value(tree variable, const char *name)
{
    tree type = TREE_TYPE(variable);
    if (!is_in_register(type)) {
        arguments.push_back(
            {ACCRT_MAP_FIRSTPRIVATE, name, variable, TYPE_SIZE_UNIT(type), null_pointer_node});
        return CAPTURE_BYTES;
    }
    tree bits = variable;
    if (SCALAR_FLOAT_TYPE_P(type))
        bits = build1(VIEW_CONVERT_EXPR, build_nonstandard_integer_type(TYPE_PRECISION(type), true),
                      bits);
    arguments.push_back({ACCRT_MAP_FIRSTPRIVATE_INT, name, fold_convert(uint64_type_node, bits),
                         size_zero_node, null_pointer_node});
    return CAPTURE_BITS;
}

capture_kind capture_list::by_clause(tree variable, const char *name, const visible_item &visible)
{
    const bound_item &item = visible.item;
    if (item.clause == CLAUSE_FIRSTPRIVATE || item.clause == CLAUSE_DEVICEPTR)
        return by_value(variable, name);
    tree base = item.is_through_pointer ? variable : address_of(variable);
    tree start = fold_build_pointer_plus(base, visible.bias);
    bool may_stay = item.clause == CLAUSE_NO_CREATE;
    if (visible.may_be_absent && !may_stay && item.clause != CLAUSE_PRESENT)
        implicit_maps.push_back(
            {(TREE_READONLY(variable) && !item.is_through_pointer ? ACCRT_MAP_TO
                                                                  : ACCRT_MAP_TOFROM) |
                 (intptr_t)ACCRT_MAP_IMPLICIT,
             item.text, start, item.size, base});
    arguments.push_back({may_stay ? ACCRT_MAP_USE_DEVICE_PTR_IF_PRESENT : ACCRT_MAP_USE_DEVICE_PTR,
                         name, start, item.size, base});
    return item.is_through_pointer ? CAPTURE_BITS : CAPTURE_ADDRESS;
}

/* OBJECT is VARIABLE, or the array of variable length that it points to.  */
capture_kind capture_list::by_implicit_map(tree variable, const char *name, tree object)
{
    tree address = object == variable ? address_of(variable) : variable;
    tree size = DECL_SIZE_UNIT(object) ? DECL_SIZE_UNIT(object) : size_one_node;
    bool must_be_present =
        !DECL_SIZE_UNIT(object) ||
        (around.default_clause && around.default_clause->default_kind == DEFAULT_PRESENT &&
         AGGREGATE_TYPE_P(TREE_TYPE(object)));
    enum clause_kind clause = must_be_present         ? CLAUSE_PRESENT
                              : TREE_READONLY(object) ? CLAUSE_COPYIN
                                                      : CLAUSE_COPY;
    report(REPORT_OPTIMIZED, construct.location, "implicit %s(%s)", clause_table[clause].spelling,
           name);
    implicit_maps.push_back(
        {clause_table[clause].map | ACCRT_MAP_IMPLICIT, name, address, size, address});
    arguments.push_back({ACCRT_MAP_USE_DEVICE_PTR, name, address, size, address});
    return object == variable ? CAPTURE_ADDRESS : CAPTURE_BITS;
}

capture_kind capture_list::add(tree variable, location_t where)
{
    auto array = function.arrays.find(variable);
    tree object = array == function.arrays.end() ? variable : array->second;
    const char *name = DECL_NAME(object) ? IDENTIFIER_POINTER(DECL_NAME(object)) : "a temporary";
    if (const visible_item *visible = find_visible(variable))
        return by_clause(variable, name, *visible);
    if (!constant_bytes(variable).empty())
        return CAPTURE_NOTHING;
    if (region.reduced_across_gangs.count(variable) && !POINTER_TYPE_P(TREE_TYPE(variable)))
        return by_implicit_map(variable, name, object);

    /* When it optimises, GCC has put the value of a const scalar in its place.  */
    bool is_constant = VAR_P(object) && TYPE_READONLY(TREE_TYPE(object)) &&
                       is_gimple_reg_type(TREE_TYPE(object)) && !POINTER_TYPE_P(TREE_TYPE(object));
    if (around.default_clause && around.default_clause->default_kind == DEFAULT_NONE &&
        !DECL_ARTIFICIAL(object) && !is_constant && !is_named(variable)) {
        report(REPORT_ERROR, where, "'%s' needs a data clause, because of 'default(none)'", name);
        report(REPORT_NOTE, around.default_clause->location, "the 'default' clause is here");
    }
    if (AGGREGATE_TYPE_P(TREE_TYPE(object)))
        return by_implicit_map(variable, name, object);
    if (POINTER_TYPE_P(TREE_TYPE(variable))) {
        report(REPORT_OPTIMIZED, construct.location, "implicit present(%s[0:0])", name);
        arguments.push_back({ACCRT_MAP_USE_DEVICE_PTR, name, variable, size_one_node, variable});
        return CAPTURE_BITS;
    }
    if (!DECL_ARTIFICIAL(variable))
        report(REPORT_OPTIMIZED, construct.location, "implicit firstprivate(%s)", name);
    return by_value(variable, name);
}

std::vector<map_entry> capture_list::entries(code_block &code)
{
    for (map_entry &argument : arguments) {
        if (argument.kind != ACCRT_MAP_FIRSTPRIVATE)
            continue;
        tree object = argument.address;
        if (is_gimple_reg(object)) {
            object = new_object(TYPE_MAIN_VARIANT(TREE_TYPE(object)), nullptr);
            code.assign(object, argument.address);
            suppress_warning(gimple_seq_last_stmt(code.statements), OPT_Wuninitialized);
        }
        argument.address = address_of(object);
    }
    /* A structure that is copied implicitly must be there before its pointers are attached.  */
    std::vector<map_entry> all = data_entries(construct);
    auto attaches = [](const map_entry &entry) { return entry.kind == ACCRT_MAP_ATTACH; };
    all.insert(std::find_if(all.begin(), all.end(), attaches), implicit_maps.begin(),
               implicit_maps.end());
    all.insert(all.end(), arguments.begin(), arguments.end());
    return all;
}
