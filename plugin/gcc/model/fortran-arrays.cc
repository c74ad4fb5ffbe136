#include "gcc/model/fortran-arrays.h"

#include "gcc/common/gc-roots.h"
#include "gcc/common/tree-build.h"
#include "gcc/common/tree-search.h"

enum { MOST_DIMENSIONS = 15 };

/* How gfortran's own data on a type starts.  */
struct gfc_array_type {
    int rank, corank, kind;
    tree lower[MOST_DIMENSIONS], upper[MOST_DIMENSIONS], stride[MOST_DIMENSIONS];
    tree size, offset, dtype, data_pointer;
};

static tree field_of(tree type, const char *name)
{
    for (tree field = TREE_CODE(type) == RECORD_TYPE ? TYPE_FIELDS(type) : NULL_TREE; field;
         field = DECL_CHAIN(field))
        if (DECL_NAME(field) && id_equal(DECL_NAME(field), name))
            return field;
    return NULL_TREE;
}

tree named_component(tree object, const char *name)
{
    tree field = field_of(TREE_TYPE(object), name);
    return build3(COMPONENT_REF, TREE_TYPE(field), unshare_expr(object), field, NULL_TREE);
}

/* gfortran marks them with this flag.  */
bool is_descriptor(tree type)
{
    return lang_GNU_Fortran() && TYPE_LANG_FLAG_1(type) && field_of(type, "dtype");
}

bool is_polymorphic(tree type)
{
    return field_of(type, "_data") && field_of(type, "_vptr");
}

char class_attribute(tree type)
{
    tree name = is_polymorphic(type) ? TYPE_IDENTIFIER(TYPE_MAIN_VARIANT(type)) : NULL_TREE;
    return name ? IDENTIFIER_POINTER(name)[IDENTIFIER_LENGTH(name) - 1] : '\0';
}

bool is_dynamic_size(tree t)
{
    return TREE_CODE(t) == COMPONENT_REF && DECL_NAME(TREE_OPERAND(t, 1)) &&
           id_equal(DECL_NAME(TREE_OPERAND(t, 1)), "_size");
}

bool is_holder(tree type)
{
    return is_descriptor(type) || is_polymorphic(type) ||
           (POINTER_TYPE_P(type) && !FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type)) &&
            !VOID_TYPE_P(TREE_TYPE(type)));
}

int rank_of(tree type)
{
    tree dimensions = field_of(type, "dim");
    return dimensions ? (int)tree_to_shwi(TYPE_MAX_VALUE(TYPE_DOMAIN(TREE_TYPE(dimensions)))) + 1
                      : 0;
}

/* gfortran gives such a descriptor room for every dimension.  */
bool has_assumed_rank(tree type)
{
    return rank_of(type) == MOST_DIMENSIONS;
}

static int kind_of(tree type)
{
    return ((const gfc_array_type *)TYPE_LANG_SPECIFIC(type))->kind;
}

bool is_allocatable(tree type)
{
    return kind_of(type) == GFC_ALLOCATABLE;
}

bool is_array_pointer(tree type)
{
    return kind_of(type) > GFC_ALLOCATABLE;
}

/* The polymorphic object that DESCRIPTOR is part of, or null.  */
static tree class_around(tree descriptor)
{
    tree parent = TREE_CODE(descriptor) == COMPONENT_REF ? TREE_OPERAND(descriptor, 0) : NULL_TREE;
    return parent && is_polymorphic(TREE_TYPE(parent)) ? parent : NULL_TREE;
}

/* Only a pointer, an associate name with that flag, or a section can skip the other
   components of its elements.  */
static bool has_span(tree descriptor)
{
    if (class_around(descriptor))
        return false;
    return is_array_pointer(TREE_TYPE(descriptor)) ||
           (VAR_P(descriptor) && (DECL_ARTIFICIAL(descriptor) || DECL_LANG_FLAG_6(descriptor)));
}

tree data_of(tree holder)
{
    if (is_polymorphic(TREE_TYPE(holder)))
        return data_of(named_component(holder, "_data"));
    return is_descriptor(TREE_TYPE(holder)) ? named_component(holder, "data") : holder;
}

tree unless_null(tree pointer, tree value)
{
    if (!pointer)
        return value;
    tree is_set = fold_build2(NE_EXPR, boolean_type_node, unshare_expr(pointer),
                              build_zero_cst(TREE_TYPE(pointer)));
    return fold_build3(COND_EXPR, TREE_TYPE(value), is_set, value,
                       build_zero_cst(TREE_TYPE(value)));
}

static tree dimension_of(tree descriptor, int index)
{
    tree all = named_component(descriptor, "dim");
    return build4(ARRAY_REF, TREE_TYPE(TREE_TYPE(all)), all, size_int(index), NULL_TREE, NULL_TREE);
}

tree bound_in(tree descriptor, int index, bool is_upper)
{
    return named_component(dimension_of(descriptor, index), is_upper ? "ubound" : "lbound");
}

tree length_in(tree descriptor, int index)
{
    tree dimension = dimension_of(descriptor, index);
    tree last = arithmetic(MINUS_EXPR, named_component(dimension, "ubound"),
                           named_component(dimension, "lbound"));
    return arithmetic(MAX_EXPR, arithmetic(PLUS_EXPR, last, number(1)), number(0));
}

tree stride_in(tree descriptor, int index)
{
    return as_number(named_component(dimension_of(descriptor, index), "stride"));
}

/* The types of characters are unsigned.  */
bool is_fortran_number(tree type)
{
    return FLOAT_TYPE_P(type) || TREE_CODE(type) == BOOLEAN_TYPE ||
           (TREE_CODE(type) == INTEGER_TYPE && !TYPE_UNSIGNED(type));
}

/* A descriptor may have the size of another type that it was declared with, or after p => a%x that
   of the elements of A.  */
tree element_size(tree holder)
{
    if (tree parent = class_around(holder); parent && is_descriptor(TREE_TYPE(holder)))
        holder = parent;
    tree type = TREE_TYPE(holder);
    if (is_polymorphic(type)) {
        tree size =
            named_component(build_fold_indirect_ref(named_component(holder, "_vptr")), "_size");
        return field_of(type, "_len")
                   ? arithmetic(MULT_EXPR, size,
                                arithmetic(MAX_EXPR, named_component(holder, "_len"), number(1)))
                   : as_number(size);
    }
    tree element = element_of(type);
    if (is_fortran_number(element) ||
        (TREE_CODE(element) == RECORD_TYPE && int_size_in_bytes(element) > 0))
        return as_number(TYPE_SIZE_UNIT(element));
    return as_number(named_component(named_component(holder, "dtype"), "elem_len"));
}

/* The bytes that a stride of one means.  */
static tree unit_of(tree descriptor)
{
    tree element = element_size(descriptor);
    return has_span(descriptor) ? arithmetic(MAX_EXPR, element, named_component(descriptor, "span"))
                                : element;
}

extent extent_of_elements(tree first, tree data, tree element_size,
                          const std::vector<array_dimension> &dimensions)
{
    tree low = number(0), size = element_size, shortest = number(1);
    extent result = {};
    for (size_t i = dimensions.size(); i-- > 0;) {
        tree length = dimensions[i].length, stride = dimensions[i].stride;
        tree last = arithmetic(MINUS_EXPR, length, number(1));
        tree distance = fold_build1(ABS_EXPR, ptrdiff_type_node, stride);
        low = arithmetic(PLUS_EXPR, low,
                         arithmetic(MULT_EXPR, last, arithmetic(MIN_EXPR, stride, number(0))));
        size = arithmetic(PLUS_EXPR, size, arithmetic(MULT_EXPR, last, distance));
        shortest = arithmetic(MIN_EXPR, shortest, length);
        for (tree operand : {length, distance})
            result.dimensions.push_back(unless_null(data, operand));
    }
    result.dimensions.insert(result.dimensions.end(), {number(1), unless_null(data, element_size)});
    tree is_filled = arithmetic(MAX_EXPR, shortest, number(0));
    result.start =
        unless_null(data, fold_build_pointer_plus(fold_convert(ptr_type_node, first),
                                                  arithmetic(MULT_EXPR, is_filled, low)));
    result.size = unless_null(data, arithmetic(MULT_EXPR, is_filled, size));
    return result;
}

bool is_type_table(tree pointer)
{
    tree name = POINTER_TYPE_P(pointer) ? TYPE_IDENTIFIER(TREE_TYPE(pointer)) : NULL_TREE;
    return name && startswith(IDENTIFIER_POINTER(name), "__vtype_");
}

std::vector<std::pair<const char *, tree>> bindings_in(tree decl)
{
    std::vector<std::pair<const char *, tree>> found;
    tree entries = VAR_P(decl) ? DECL_INITIAL(decl) : NULL_TREE;
    if (!entries || TREE_CODE(entries) != CONSTRUCTOR ||
        !is_type_table(build_pointer_type(TREE_TYPE(decl))))
        return found;
    for (size_t i = 0; i < CONSTRUCTOR_NELTS(entries); i++) {
        const char *binding = get_name(CONSTRUCTOR_ELT(entries, i)->index);
        tree value = tree_strip_nop_conversions(CONSTRUCTOR_ELT(entries, i)->value);
        tree procedure = TREE_CODE(value) == ADDR_EXPR ? TREE_OPERAND(value, 0) : value;
        if (*binding != '_' && TREE_CODE(procedure) == FUNCTION_DECL)
            found.emplace_back(binding, procedure);
    }
    return found;
}

tree table_in(tree t)
{
    while (CONVERT_EXPR_P(t) && !is_type_table(TREE_TYPE(t)))
        t = TREE_OPERAND(t, 0);
    return is_type_table(TREE_TYPE(t)) ? t : NULL_TREE;
}

bool may_have_gaps(tree holder)
{
    tree type =
        TREE_TYPE(is_polymorphic(TREE_TYPE(holder)) ? named_component(holder, "_data") : holder);
    return is_descriptor(type) && !is_allocatable(type);
}

extent extent_of(tree holder)
{
    tree data = data_of(holder), type = TREE_TYPE(holder);
    if (POINTER_TYPE_P(type)) {
        tree size = TYPE_SIZE_UNIT(TREE_TYPE(type));
        return {fold_convert(ptr_type_node, data),
                size ? unless_null(data, arithmetic(MAX_EXPR, unshare_expr(size), number(0)))
                     : NULL_TREE,
                {}};
    }
    array_shape shape = shape_of(holder, true, NULL_TREE);
    if (shape.dimensions.empty())
        return {fold_convert(ptr_type_node, data), unless_null(data, shape.element_size), {}};
    if (may_have_gaps(holder))
        return extent_of_elements(data, data, shape.element_size, shape.dimensions);
    tree size = shape.element_size;
    for (const array_dimension &dimension : shape.dimensions)
        size = arithmetic(MULT_EXPR, size, arithmetic(MAX_EXPR, dimension.length, number(0)));
    return {fold_convert(ptr_type_node, data), unless_null(data, size), {}};
}

tree element_of(tree type)
{
    tree data = TREE_TYPE(((const gfc_array_type *)TYPE_LANG_SPECIFIC(type))->data_pointer);
    return TREE_CODE(data) == ARRAY_TYPE && !TYPE_STRING_FLAG(data) ? TREE_TYPE(data) : data;
}

/* An array without a descriptor has one dimension for GCC, and this flag.  */
static const gfc_array_type *bounds_of(tree type)
{
    return lang_GNU_Fortran() && TREE_CODE(type) == ARRAY_TYPE && TYPE_LANG_FLAG_2(type)
               ? (const gfc_array_type *)TYPE_LANG_SPECIFIC(type)
               : nullptr;
}

std::vector<std::pair<intptr_t, intptr_t>> fixed_dimensions(tree type)
{
    const gfc_array_type *bounds = bounds_of(type);
    std::vector<std::pair<intptr_t, intptr_t>> result;
    for (int i = bounds ? bounds->rank : 0; i-- > 0;) {
        if (!tree_fits_shwi_p(bounds->lower[i]) || !tree_fits_shwi_p(bounds->upper[i]))
            return {};
        intptr_t lower = tree_to_shwi(bounds->lower[i]);
        result.emplace_back(lower, tree_to_shwi(bounds->upper[i]) - lower + 1);
    }
    return result;
}

/* Whether the current function has BOUND at hand.  gfortran sets those of an optional argument
   only if that is present.  */
static bool is_at_hand(tree bound)
{
    if (!bound || !VAR_P(bound) || decl_function_context(bound) != current_function_decl)
        return bound && TREE_CODE(bound) == INTEGER_CST;
    suppress_warning(bound);
    return true;
}

/* VALUE, or 1 if the rank of DESCRIPTOR is assumed and too low for the dimension INDEX.  */
static tree within_rank(tree descriptor, int index, tree value)
{
    if (!has_assumed_rank(TREE_TYPE(descriptor)))
        return value;
    tree rank = as_number(named_component(named_component(descriptor, "dtype"), "rank"));
    return build3(COND_EXPR, ptrdiff_type_node,
                  build2(GT_EXPR, boolean_type_node, rank, number(index)), value, number(1));
}

static tree lower_bound(tree descriptor, int index, tree declared)
{
    bool has_bounds =
        kind_of(TREE_TYPE(descriptor)) >= GFC_ALLOCATABLE ||
        !INDIRECT_REF_P(class_around(descriptor) ? class_around(descriptor) : descriptor);
    return as_number(declared     ? declared
                     : has_bounds ? bound_in(descriptor, index, false)
                                  : number(1));
}

static array_shape shape_of_descriptor(tree descriptor, const gfc_array_type *declared)
{
    array_shape shape = {element_of(TREE_TYPE(descriptor)), element_size(descriptor), {}};
    for (int i = 0; i < rank_of(TREE_TYPE(descriptor)); i++) {
        tree last =
            arithmetic(MINUS_EXPR, bound_in(descriptor, i, true), bound_in(descriptor, i, false));
        array_dimension dimension = {
            lower_bound(descriptor, i, declared ? declared->lower[i] : NULL_TREE),
            arithmetic(PLUS_EXPR, last, number(1)),
            arithmetic(MULT_EXPR, stride_in(descriptor, i), unit_of(descriptor))};
        for (tree *value : {&dimension.lower, &dimension.length, &dimension.stride})
            *value = within_rank(descriptor, i, *value);
        shape.dimensions.push_back(dimension);
    }
    return shape;
}

static array_shape shape_of_type(tree type)
{
    const gfc_array_type *bounds = bounds_of(type);
    tree element = bounds ? TREE_TYPE(type) : type, size = TYPE_SIZE_UNIT(element);
    array_shape shape = {element, size ? as_number(unshare_expr(size)) : NULL_TREE, {}};
    tree stride = size ? shape.element_size : number(0);
    for (int i = 0; bounds && i < bounds->rank; i++) {
        tree lower = bounds->lower[i], upper = bounds->upper[i];
        tree length =
            upper ? arithmetic(PLUS_EXPR, arithmetic(MINUS_EXPR, upper, lower), number(1)) : upper;
        shape.dimensions.push_back({as_number(lower), length, stride});
        stride = length ? arithmetic(MULT_EXPR, stride, length) : stride;
    }
    return shape;
}

array_shape shape_of(tree object, bool is_holder, tree declared)
{
    tree type = TREE_TYPE(object);
    const gfc_array_type *bounds = declared ? bounds_of(TREE_TYPE(declared)) : nullptr;
    if (!is_holder)
        return shape_of_type(type);
    if (POINTER_TYPE_P(type))
        return shape_of_type(TREE_TYPE(bounds ? declared : type));
    tree inner = is_polymorphic(type) ? named_component(object, "_data") : object;
    if (is_descriptor(TREE_TYPE(inner)))
        return shape_of_descriptor(inner, bounds);
    return {TREE_TYPE(TREE_TYPE(inner)), element_size(object), {}};
}

static data_layout layout_of_descriptor(tree descriptor, const gfc_array_type *declared)
{
    data_layout result = {keep_alive(element_of(TREE_TYPE(descriptor))), true, {}};
    for (int i = rank_of(TREE_TYPE(descriptor)); i-- > 0;) {
        tree own = declared && is_at_hand(declared->lower[i]) ? declared->lower[i] : NULL_TREE;
        for (tree operand : {lower_bound(descriptor, i, own),
                             arithmetic(MULT_EXPR, stride_in(descriptor, i), unit_of(descriptor))})
            result.shape.push_back(
                unless_null(data_of(descriptor), within_rank(descriptor, i, operand)));
    }
    return result;
}

data_layout layout_of_holder(tree holder, tree declared)
{
    tree type = TREE_TYPE(holder);
    if (is_polymorphic(type))
        return layout_of_holder(named_component(holder, "_data"), NULL_TREE);
    if (is_descriptor(type))
        return layout_of_descriptor(holder, declared ? bounds_of(TREE_TYPE(declared)) : nullptr);
    tree data = TREE_TYPE(type);
    const gfc_array_type *bounds = bounds_of(data);
    if (!bounds || int_size_in_bytes(data) > 0 || int_size_in_bytes(TREE_TYPE(data)) <= 0)
        return {keep_alive(data), false, {}};
    data_layout result = {keep_alive(TREE_TYPE(data)), true, {}};
    for (int i = bounds->rank; i-- > 0;) {
        if (!is_at_hand(bounds->lower[i]) || !is_at_hand(bounds->stride[i]))
            return {keep_alive(data), false, {}};
        for (tree operand : {fold_convert(ptrdiff_type_node, bounds->lower[i]),
                             arithmetic(MULT_EXPR, bounds->stride[i], TYPE_SIZE_UNIT(result.type))})
            result.shape.push_back(unless_null(holder, operand));
    }
    return result;
}
