#include "gcc/fortran/items.h"

#include "gcc/common/gc-roots.h"
#include "gcc/common/symbols.h"
#include "gcc/common/tree-build.h"
#include "gcc/fortran/designators.h"

fortran_item with_saved_bounds(fortran_item item, view_scope &scope, tree *code)
{
    if (!item.offset)
        return item;
    for (tree *operand :
         {&item.bytes.start, &item.bytes.size, &item.base, &item.pointer, &item.offset})
        *operand = *operand ? scope.save(*operand, code) : NULL_TREE;
    for (std::vector<tree> *operands : {&item.bytes.dimensions, &item.model.layout.shape})
        for (tree &operand : *operands)
            operand = scope.save(operand, code);
    return item;
}

/* For all of a variable.  */
static void name_whole(fortran_item &item, const designation &found)
{
    const view &seen = *item.seen;
    tree holder = found.holder;
    item.is_pointer = holder && is_descriptor(TREE_TYPE(holder))
                          ? is_array_pointer(TREE_TYPE(holder))
                          : lang_hooks.decls.omp_is_allocatable_or_ptr(item.decl) &&
                                !is_allocatable_scalar(item.decl);
    if (holder) {
        item.is_pointer |= class_attribute(TREE_TYPE(holder)) == 'p';
        item.bytes = seen.data();
    } else {
        item.type = TREE_TYPE(found.object);
        item.base = fold_convert(ptr_type_node, seen.address());
        item.bytes = {item.base, as_number(TYPE_SIZE_UNIT(item.type)), {}};
    }
}

static void describe(fortran_item &item, const designation &found)
{
    struct item &model = item.model;
    tree holder = found.holder;
    bool is_all = !model.is_member && !found.has_subscripts;
    model.path = found.path;
    model.is_whole = is_all && !holder;
    model.covers = !model.is_member || (found.is_direct && !holder);
    model.holds_pointer = model.is_member && found.is_direct && holder;
    model.follows_pointer = holder &&
                            (model.is_member || !POINTER_TYPE_P(TREE_TYPE(holder)) ||
                             holder != item.decl || is_global_var(holder)) &&
                            TREE_CODE(holder) != PARM_DECL;
    model.layout = !holder           ? data_layout{keep_alive(TREE_TYPE(found.object)), false, {}}
                   : model.is_member ? layout_of_holder(holder, NULL_TREE)
                                     : item.seen->layout();
    item.type = found.type;
    item.bytes = found.bytes;
    item.base = found.base;
    item.pointer = null_pointer_node;
    if (holder && model.follows_pointer) {
        item.pointer = fold_convert(ptr_type_node, address_of(unshare_expr(data_of(holder))));
        model.pointer_size = int_size_in_bytes(TREE_TYPE(holder));
    }
    for (tree *operand : {&item.bytes.start, &item.bytes.size, &item.base, &item.pointer})
        *operand = guarded(found, *operand);
    for (tree &operand : item.bytes.dimensions)
        operand = guarded(found, operand);
    for (size_t i = 0; model.is_member && i < model.layout.shape.size(); i++)
        model.layout.shape[i] = guarded(found, model.layout.shape[i]);
    if (is_all)
        name_whole(item, found);
    if (!found.has_subscripts && (holder ? !may_have_gaps(holder) : found.is_direct))
        item.bytes.dimensions.clear();
}

fortran_item whole_fortran_item(const view &seen, location_t where)
{
    fortran_item item = {};
    item.decl = seen.decl;
    item.seen = &seen;
    item.model.text = get_name(seen.decl);
    item.model.location = where;
    designation found;
    designate({}, seen, nullptr, found);
    describe(item, found);
    return item;
}

fortran_item read_fortran_item(const clause_variable &variable, const tree *carried,
                               view_scope &scope, tree *code)
{
    fortran_item item = {};
    item.decl = carried[0];
    item.model.text = variable.text;
    item.model.location = variable.location;
    item.model.is_member = variable.is_member;
    if (!item.decl)
        refuse_item(item.model, REPORT_ERROR, "is not a variable");
    if (!item.decl || !DECL_P(item.decl))
        return item;
    tree unused = NULL_TREE;
    const view &seen = scope.view_of(item.decl, &unused);
    std::vector<tree> subscripts(carried + 1, carried + 1 + subscript_count(variable));
    for (tree &value : subscripts) {
        if (!value || TREE_CODE(TREE_TYPE(value)) != INTEGER_TYPE) {
            refuse_item(
                item.model, REPORT_ERROR,
                "has a subscript that is not a scalar integer; for a vector subscript, name "
                "a section that holds its elements");
            return item;
        }
        value = scope.save(unless_null(seen.optional, value), code);
    }
    designation found;
    if (!designate(variable, seen, subscripts.data(), found))
        return item;
    item.seen = &seen;
    describe(item, found);
    if (variable.is_member || found.has_subscripts)
        item.offset = distance_between(item.bytes.start, item.base);
    return item;
}

/* An array of assumed size counts as present if its first element is.  */
static bool take_first_element(fortran_item &item, const construct_builder &builder)
{
    enum clause_kind &kind = item.model.clause;
    bool is_structured = builder.model->part & (ON_COMPUTE | ON_DATA);
    if (is_structured && (kind == CLAUSE_COPY || kind == CLAUSE_COPYIN || kind == CLAUSE_COPYOUT ||
                          kind == CLAUSE_CREATE)) {
        report_once(REPORT_WARNING, item.model.location,
                    "'%s' has no known size, so it must be present already", item.model.text);
        kind = CLAUSE_PRESENT;
    }
    item.bytes.size = unless_null(item.bytes.start, number(1));
    return kind == CLAUSE_PRESENT || kind == CLAUSE_NO_CREATE || kind == CLAUSE_DELETE ||
           kind == CLAUSE_USE_DEVICE || kind == CLAUSE_DEVICEPTR ||
           refuse_item(item.model, REPORT_ERROR, "has no known size; name a section of it");
}

static bool check_item(fortran_item &item)
{
    struct item &model = item.model;
    enum clause_kind kind = model.clause;
    if ((kind == CLAUSE_ATTACH || kind == CLAUSE_DETACH) && !model.follows_pointer)
        return refuse_item(model, REPORT_ERROR, "is not a pointer or allocatable");
    if (makes_copies(kind) && item.seen->holder && is_polymorphic(TREE_TYPE(item.seen->holder)) &&
        TREE_CODE(item.type) == ARRAY_TYPE)
        return refuse_item(model, REPORT_SORRY,
                           "is a polymorphic array, which this clause cannot copy");
    return kind != CLAUSE_REDUCTION || type_reduction(model, item.type);
}

void add_fortran_item(construct_builder &builder, fortran_item item, const clause &clause,
                      enum clause_kind kind)
{
    struct item &model = item.model;
    model.clause = kind;
    model.map_flags = clause.map_flags;
    model.op = clause.op;
    model.is_element = !model.is_member && !model.is_whole && item.offset &&
                       item.bytes.dimensions.empty() && TREE_CODE(item.type) != ARRAY_TYPE;
    if (!check_item(item) || (!item.bytes.size && !take_first_element(item, builder)))
        return;
    /* The runtime passes a device address on as it is.  */
    if (kind == CLAUSE_DEVICEPTR) {
        model.clause = CLAUSE_NO_CREATE;
        item.bytes.size = build_zero_cst(ptrdiff_type_node);
    }
    model.is_whole |= item.is_pointer && (kind == CLAUSE_PRIVATE || kind == CLAUSE_FIRSTPRIVATE);
    /* A private pointer may well be undefined, and a private scalar absent.  */
    if (item.is_pointer && model.is_whole)
        item.bytes.size = build_zero_cst(ptrdiff_type_node);
    else if (kind == CLAUSE_PRIVATE && !item.offset && !AGGREGATE_TYPE_P(item.type))
        item.bytes.size = fold_convert(ptrdiff_type_node, TYPE_SIZE_UNIT(item.type));
    model.covers &= kind != CLAUSE_ATTACH && kind != CLAUSE_DETACH;
    int map = clause_table[model.clause].map;
    if (model.is_whole && map == NO_MAP && kind != CLAUSE_REDUCTION && kind != CLAUSE_USE_DEVICE)
        item.bytes.start = item.base = null_pointer_node;
    /* A region would translate the host's addresses, and only needs their distance.  */
    if (item.offset && builder.model->part == ON_LOOP) {
        item.bytes.start = fold_convert(ptr_type_node, item.offset);
        item.base = null_pointer_node;
    }
    if (map == NO_MAP) {
        item.pointer = null_pointer_node;
        model.follows_pointer = false;
        model.layout = {};
    }
    if (map == NO_MAP || kind == CLAUSE_ATTACH || kind == CLAUSE_DETACH || kind == CLAUSE_DEVICEPTR)
        item.bytes.dimensions.clear();
    append_item(builder, model,
                {item.seen->address(), item.bytes.start, item.bytes.size, item.base, item.pointer},
                item.bytes.dimensions);
}
