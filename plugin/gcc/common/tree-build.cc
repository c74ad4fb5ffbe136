#include "gcc/common/tree-build.h"

#include "gcc/common/cxx.h"
#include "gcc/common/gc-roots.h"
#include "gcc/common/markers.h"

code_block::code_block(location_t where) : where(where)
{
    push_gimplify_context();
}

void code_block::add(tree statement)
{
    location_t saved = input_location;
    input_location = where;
    gimplify_and_add(unshare_expr(statement), &statements);
    input_location = saved;
}

void code_block::add(gimple_seq more)
{
    gimple_seq_add_seq(&statements, more);
}

void code_block::assign(tree to, tree value)
{
    if (!useless_type_conversion_p(TREE_TYPE(to), TREE_TYPE(value)))
        value = fold_convert(TREE_TYPE(to), value);
    add(build2_loc(where, MODIFY_EXPR, void_type_node, to, value));
}

tree code_block::save(tree value)
{
    if (CONSTANT_CLASS_P(value))
        return value;
    tree variable = create_tmp_var(TYPE_MAIN_VARIANT(TREE_TYPE(value)));
    assign(variable, value);
    return variable;
}

void code_block::add_for_host(tree host_statements)
{
    tree test = build2(NE_EXPR, boolean_type_node, marker_call(where, MARKER_ON_HOST, {}),
                       integer_zero_node);
    add(build3(COND_EXPR, void_type_node, test, host_statements, NULL_TREE));
}

gbind *code_block::finish()
{
    gbind *bind = gimple_build_bind(NULL_TREE, statements, NULL_TREE);
    pop_gimplify_context(bind);
    return bind;
}

tree new_object(tree type, const char *name)
{
    tree object = create_tmp_var(type, name);
    TREE_ADDRESSABLE(object) = true;
    return object;
}

tree runtime_call(location_t where, const char *name, const std::vector<tree> &arguments)
{
    static std::map<std::string, tree> functions;
    std::vector<tree> types, words;
    for (tree argument : arguments) {
        types.push_back(POINTER_TYPE_P(TREE_TYPE(argument)) ? ptr_type_node : ptrdiff_type_node);
        words.push_back(fold_convert(types.back(), argument));
    }
    tree &function = functions[name];
    if (!function) {
        bool allocates =
            strcmp(name, "accrt_allocate") == 0 || strcmp(name, "accrt_frame_push") == 0;
        tree result = strcmp(name, "accrt_device_is") == 0 ? ptrdiff_type_node
                      : allocates                          ? ptr_type_node
                                                           : void_type_node;
        int before_dots = strcmp(name, "accrt_evaluate") == 0        ? 2
                          : strcmp(name, "accrt_compute_early") == 0 ? 4
                                                                     : 0;
        tree type = before_dots
                        ? build_varargs_function_type_array(result, before_dots, types.data())
                        : build_function_type_array(result, (int)types.size(), types.data());
        function = keep_alive(cxx_adopt(build_fn_decl(name, type)));
        DECL_IS_MALLOC(function) = allocates;
        DECL_VISIBILITY(function) = VISIBILITY_DEFAULT;
        DECL_VISIBILITY_SPECIFIED(function) = true;
    }
    return build_call_expr_loc_array(where, function, (int)words.size(), words.data());
}

tree build_sequence(std::initializer_list<tree> statements)
{
    tree list = alloc_stmt_list();
    for (tree statement : statements)
        append_to_statement_list_force(statement, &list);
    return list;
}

tree words_type(size_t count)
{
    return build_array_type_nelts(ptr_type_node, count);
}

tree word_at(tree array, size_t index)
{
    return build4(ARRAY_REF, ptr_type_node, array, size_int(index), NULL_TREE, NULL_TREE);
}

tree address_of(tree object)
{
    mark_addressable(object);
    return build_fold_addr_expr(object);
}

tree object_at(tree address, tree type)
{
    tree object = build2(MEM_REF, type, address, build_zero_cst(build_pointer_type(type)));
    TREE_THIS_VOLATILE(object) = TREE_SIDE_EFFECTS(object) = TYPE_VOLATILE(type);
    return object;
}

tree number(ptrdiff_t value)
{
    return build_int_cst(ptrdiff_type_node, value);
}

tree as_number(tree value)
{
    return fold_convert(ptrdiff_type_node, value);
}

tree arithmetic(tree_code code, tree a, tree b)
{
    return fold_build2(code, ptrdiff_type_node, as_number(a), as_number(b));
}

tree distance_between(tree a, tree b)
{
    return fold_build2(POINTER_DIFF_EXPR, ptrdiff_type_node, fold_convert(ptr_type_node, a),
                       fold_convert(ptr_type_node, b));
}

void hull::add(tree from, tree to, tree is_counted)
{
    auto widen = [&](tree &end, tree_code code, tree value, ptrdiff_t nothing) {
        end = fold_build2(code, ptrdiff_type_node, end,
                          fold_build3(COND_EXPR, ptrdiff_type_node, is_counted, value,
                                      build_int_cst(ptrdiff_type_node, nothing)));
    };
    widen(low, MIN_EXPR, from, PTRDIFF_MAX);
    widen(high, MAX_EXPR, to, PTRDIFF_MIN);
}

void hull::add_section(tree offset, tree size)
{
    size = fold_convert(ptrdiff_type_node, size);
    add(offset, fold_build2(PLUS_EXPR, ptrdiff_type_node, offset, size),
        fold_build2(NE_EXPR, boolean_type_node, size, build_zero_cst(ptrdiff_type_node)));
}

tree hull::if_filled(tree is_valid, tree value) const
{
    is_valid = fold_build2(TRUTH_AND_EXPR, boolean_type_node, is_valid,
                           fold_build2(LT_EXPR, boolean_type_node, low, high));
    return fold_build3(COND_EXPR, ptrdiff_type_node, is_valid, value,
                       build_zero_cst(ptrdiff_type_node));
}

tree hull::start(tree base, tree is_valid) const
{
    return fold_build_pointer_plus(base, if_filled(is_valid, low));
}

tree hull::size(tree is_valid) const
{
    return if_filled(is_valid, fold_build2(MINUS_EXPR, ptrdiff_type_node, high, low));
}
