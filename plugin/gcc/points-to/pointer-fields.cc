#include "gcc/points-to/pointer-fields.h"

#include "gcc/model/containers.h"
#include "gcc/model/fortran-arrays.h"

typedef std::vector<pointer_field> field_list;

/* Names that start with an underscore and a capital are the C++ library's, and in Fortran all that
   start with an underscore are the compiler's.  */
static std::string step_to(tree field)
{
    const char *name = DECL_NAME(field) ? get_name(field) : "_M";
    if (name[0] == '_' && (ISUPPER(name[1]) || lang_GNU_Fortran()))
        return "";
    /* A lambda's capture has two underscores before the variable's name.  */
    return (lang_GNU_Fortran() ? "%" : ".") + std::string(name + (startswith(name, "__") ? 2 : 0));
}

/* gfortran keeps the length of a component of deferred length in a component of its own.  */
static tree length_field(tree record, tree field)
{
    if (!lang_GNU_Fortran() || !DECL_NAME(field) || !POINTER_TYPE_P(TREE_TYPE(field)))
        return NULL_TREE;
    std::string name = std::string("_") + get_name(field) + "_length";
    for (tree other = TYPE_FIELDS(record); other; other = DECL_CHAIN(other))
        if (DECL_NAME(other) && id_equal(DECL_NAME(other), name.c_str()))
            return other;
    return NULL_TREE;
}

static field_list fields_of_record(tree type)
{
    field_list all;
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field)) {
        if (TREE_CODE(field) != FIELD_DECL || !DECL_FIELD_OFFSET(field) ||
            !tree_fits_shwi_p(byte_position(field)))
            continue;
        for (pointer_field inner : pointer_fields(TREE_TYPE(field))) {
            inner.offset += int_byte_position(field);
            inner.path.insert(0, step_to(field));
            inner.is_class_table |= DECL_VIRTUAL_P(field) || is_type_table(TREE_TYPE(field));
            inner.is_to_bits |= is_std_vector(type);
            if (tree length = length_field(type, field)) {
                inner.kind = ACCRT_LINK_COUNTED;
                inner.detail = int_byte_position(length) - inner.offset;
            }
            /* Another member may be the one in use.  */
            if (TREE_CODE(type) != RECORD_TYPE && inner.kind != ACCRT_LINK_VECTOR)
                inner.kind = ACCRT_LINK_POINTER;
            all.push_back(inner);
        }
    }
    std::stable_sort(all.begin(), all.end(), [](const pointer_field &a, const pointer_field &b) {
        return a.offset < b.offset;
    });
    if (is_polymorphic(type) && all[0].kind == ACCRT_LINK_POINTER && !VOID_TYPE_P(all[0].pointee))
        all[0].kind = ACCRT_LINK_CLASS;
    if (class_attribute(type) == 'a')
        all[0].is_owner = true;
    view_extent extent = extent_of_view(type);
    if (extent.is_known && !all.empty()) {
        all[0].kind = extent.count < 0 ? ACCRT_LINK_COUNTED : ACCRT_LINK_FIXED;
        all[0].detail = extent.count < 0 ? extent.count_offset - all[0].offset : extent.count;
    }
    return all;
}

static field_list fields_of_array(tree type)
{
    HOST_WIDE_INT stride = int_size_in_bytes(TREE_TYPE(type));
    field_list all = stride > 0 ? pointer_fields(TREE_TYPE(type)) : field_list();
    for (pointer_field &inner : all) {
        inner.path.insert(0, lang_GNU_Fortran() ? "(:)" : "[]");
        inner.repeats.insert(inner.repeats.begin(),
                             {MAX(int_size_in_bytes(type), 0) / stride, stride});
    }
    return all;
}

static field_list find_fields(tree type)
{
    if (POINTER_TYPE_P(type)) {
        tree pointee = TREE_TYPE(type);
        if (FUNC_OR_METHOD_TYPE_P(pointee))
            return {};
        return {{0, "", pointee, ACCRT_LINK_POINTER, 0, false, {}}};
    }
    if (TREE_CODE(type) == ARRAY_TYPE)
        return fields_of_array(type);
    if (!RECORD_OR_UNION_TYPE_P(type))
        return {};
    if (is_descriptor(type))
        return {{0,
                 "",
                 element_of(type),
                 ACCRT_LINK_DESCRIPTOR,
                 rank_of(type),
                 is_allocatable(type),
                 {}}};
    if (tree pointer = std_vector_pointer_type(type))
        return {{0, "", TREE_TYPE(pointer), ACCRT_LINK_VECTOR, 0, true, {}}};
    return fields_of_record(type);
}

const field_list &pointer_fields(tree type)
{
    static std::map<tree, field_list> known;
    auto found = known.find(type);
    return found != known.end() ? found->second : known[type] = find_fields(type);
}

const pointer_field *pointer_field_at(tree type, HOST_WIDE_INT offset)
{
    const field_list &all = pointer_fields(type);
    auto after = std::upper_bound(
        all.begin(), all.end(), offset,
        [](HOST_WIDE_INT place, const pointer_field &field) { return place < field.offset; });
    if (after == all.begin())
        return nullptr;
    const pointer_field &field = after[-1];
    HOST_WIDE_INT pointers = field.kind == ACCRT_LINK_VECTOR ? VECTOR_POINTERS : 1;
    return offset < field.offset + pointers * (HOST_WIDE_INT)sizeof(void *) ? &field : nullptr;
}
