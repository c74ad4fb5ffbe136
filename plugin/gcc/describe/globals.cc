/* The variables of declare directives, and the constructor that tells the runtime of them and of
   the unit.  */

#include "gcc/common/static-data.h"
#include "gcc/common/tree-build.h"
#include "gcc/describe/describe.h"
#include "gcc/model/declarations.h"
#include "gcc/model/fortran-arrays.h"

#include "file-prefix-map.h"

tree define_globals(unit_importer &importer, const std::vector<tree> &variables,
                    function_uses *uses)
{
    std::vector<tree> words;
    for (tree variable : variables) {
        auto slot = importer.constant_offsets.find(variable);
        words.insert(
            words.end(),
            {address_of(variable), number_word(tree_to_shwi(DECL_SIZE_UNIT(variable))),
             text_word(get_name(variable)),
             number_word(slot == importer.constant_offsets.end() ? 0 : (intptr_t)slot->second),
             number_word(declaring_clause(variable) == CLAUSE_DEVICEPTR),
             define_layouts({{TREE_TYPE(variable), data_layout{}.flags(), 0, 0}}),
             uses ? uses->define_global(variable) : null_pointer_node,
             number_word(declaring_clause(variable) != CLAUSE_COPY ? 0
                         : TREE_READONLY(variable)                 ? ACCRT_MAP_TO
                                                                   : ACCRT_MAP_TOFROM)});
    }
    return define_array("acc_globals", words);
}

/* The call that tells the runtime of VARIABLE, or null.  */
static tree declaration_of(unit_importer &importer, tree variable, enum clause_kind clause)
{
    location_t where = DECL_SOURCE_LOCATION(variable);
    tree type = TREE_TYPE(variable);
    if (lang_GNU_Fortran() && DECL_EXTERNAL(variable) && clause != CLAUSE_COPYIN)
        return NULL_TREE;
    tree global = define_globals(importer, {variable}, nullptr);
    if (is_descriptor(type))
        return runtime_call(where,
                            is_allocatable(type) ? "accrt_declare_array" : "accrt_declare_pointer",
                            {global, ssize_int(rank_of(type)), size_zero_node});
    if (lang_GNU_Fortran() && POINTER_TYPE_P(type) && int_size_in_bytes(TREE_TYPE(type)) > 0)
        return runtime_call(where,
                            is_allocatable_scalar(variable) ? "accrt_declare_array"
                                                            : "accrt_declare_pointer",
                            {global, ssize_int(-1), TYPE_SIZE_UNIT(TREE_TYPE(type))});
    bool has_value =
        DECL_EXTERNAL(variable) ? clause == CLAUSE_COPYIN : DECL_INITIAL(variable) != NULL_TREE;
    return runtime_call(where, "accrt_declare", {global, size_int(has_value)});
}

/* They run around the program's own constructors and destructors, which may use a device.  */
void define_constructor_and_destructor(unit_importer &importer, tree unit)
{
    tree body = NULL_TREE;
    if (importer.unit.texts[ACCRT_CUDA].source || !sites.empty() || !declared_globals.empty()) {
        tree file = text_word(remap_macro_filename(main_input_filename));
        append_to_statement_list(
            runtime_call(UNKNOWN_LOCATION, "accrt_load", {file, ssize_int(ACCRT_ABI_VERSION)}),
            &body);
        if (unit)
            append_to_statement_list(
                runtime_call(UNKNOWN_LOCATION, "accrt_register", {unshare_expr(unit)}), &body);
        if (flag_shlib)
            cgraph_build_static_cdtor(
                'D', runtime_call(UNKNOWN_LOCATION, "accrt_unload", {unshare_expr(file)}),
                MAX_RESERVED_INIT_PRIORITY + 1);
    }
    for (auto [variable, clause] : declared_globals) {
        if (clause == CLAUSE_LINK || clause == CLAUSE_DEVICEPTR || clause == CLAUSE_COPY ||
            integer_zerop(DECL_SIZE_UNIT(variable)))
            continue;
        append_to_statement_list(declaration_of(importer, variable, clause), &body);
    }
    for (const char *routine : {"accoffload_acc_compare", "accoffload_acc_compare_all",
                                "accoffload_acc_compare_", "accoffload_acc_compare_all_",
                                "accoffload_acc_compare_i4_", "accoffload_acc_compare_i8_"})
        if (symtab_node::get_for_asmname(get_identifier(routine)))
            append_to_statement_list(runtime_call(UNKNOWN_LOCATION, "accrt_expect_comparisons", {}),
                                     &body);
    if (body)
        cgraph_build_static_cdtor('I', body, MAX_RESERVED_INIT_PRIORITY + 1);
}
