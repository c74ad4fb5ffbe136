#include "gcc/common/symbols.h"

#include "gcc/common/tree-search.h"

#include "attr-fnspec.h"

enum { LARGEST_CONSTANT = 1 << 20 };

bool is_reference(tree decl)
{
    if (!is_variable(decl) && TREE_CODE(decl) != RESULT_DECL)
        return false;
    if (TREE_CODE(TREE_TYPE(decl)) == REFERENCE_TYPE)
        return TREE_CODE(TREE_TYPE(TREE_TYPE(decl))) != FUNCTION_TYPE &&
               (!VAR_P(decl) || !DECL_ARTIFICIAL(decl)) &&
               !variably_modified_type_p(TREE_TYPE(decl), NULL_TREE);
    return TREE_CODE(decl) == PARM_DECL && DECL_ARTIFICIAL(decl) && DECL_NAME(decl) &&
           id_equal(DECL_NAME(decl), "this");
}

std::string constant_bytes(tree decl)
{
    /* Such as a lambda that captures nothing.  */
    if (VAR_P(decl) && is_global_var(decl) && COMPLETE_TYPE_P(TREE_TYPE(decl)) &&
        is_empty_type(TREE_TYPE(decl)))
        return std::string(MAX(int_size_in_bytes(TREE_TYPE(decl)), 1), '\0');
    if (!VAR_P(decl) || !is_global_var(decl) || !TREE_READONLY(decl))
        return {};
    HOST_WIDE_INT size = int_size_in_bytes(TREE_TYPE(decl));
    bool is_compilers = DECL_IN_CONSTANT_POOL(decl) ||
                        (DECL_ARTIFICIAL(decl) && !TREE_PUBLIC(decl) && DECL_INITIAL(decl));
    tree initial = is_compilers ? DECL_INITIAL(decl) : ctor_for_folding(decl);
    if (size <= 0 || size > LARGEST_CONSTANT || initial == error_mark_node)
        return {};
    std::string bytes(size, '\0');
    if (initial &&
        native_encode_initializer(initial, (unsigned char *)bytes.data(), (int)size) != size)
        return {};
    return bytes;
}

tree definition_of(tree callee)
{
    cgraph_node *node = cgraph_node::get(callee);
    if (lang_GNU_Fortran() && DECL_EXTERNAL(callee))
        for (symtab_node *other = symtab_node::get_for_asmname(DECL_ASSEMBLER_NAME(callee)); other;
             other = other->next_sharing_asm_name)
            node = other->definition ? dyn_cast<cgraph_node *>(other) : node;
    node = node ? node->ultimate_alias_target() : nullptr;
    return node && node->analyzed && node->has_gimple_body_p() ? node->decl : NULL_TREE;
}

const char *virtual_name(tree callee)
{
    tree type = TYPE_METHOD_BASETYPE(TREE_TYPE(TREE_TYPE(callee)));
    for (tree member = TYPE_FIELDS(TYPE_MAIN_VARIANT(type)); member; member = DECL_CHAIN(member))
        if (TREE_CODE(member) == FUNCTION_DECL && DECL_VINDEX(member) &&
            tree_int_cst_equal(DECL_VINDEX(member), OBJ_TYPE_REF_TOKEN(callee)))
            return get_name(member);
    return nullptr;
}

bool is_main_program(tree function)
{
    return id_equal(DECL_ASSEMBLER_NAME(function), lang_GNU_Fortran() ? "MAIN__" : "main");
}

bool only_reads_argument(const gcall *call, unsigned index)
{
    attr_fnspec intents = gimple_call_fnspec(call);
    if (intents.known_p() && intents.arg_specified_p(index) && intents.arg_readonly_p(index))
        return true;
    tree type = gimple_call_fntype(call), parameter = type ? TYPE_ARG_TYPES(type) : NULL_TREE;
    parameter = chain_index((int)index, parameter);
    return parameter && POINTER_TYPE_P(TREE_VALUE(parameter)) &&
           TYPE_READONLY(TREE_TYPE(TREE_VALUE(parameter)));
}
