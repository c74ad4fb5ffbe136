/* A file with directives is translated as with -frecursive, so that no two threads share a
   procedure's variables.  That would put on the stack the large ones that gfortran otherwise
   makes static.  Those of the main program become static again, and the others go to the heap.  */

#include "gcc/common/symbols.h"
#include "gcc/common/tree-build.h"
#include "gcc/common/tree-search.h"
#include "gcc/gfortran/gfortran.h"
#include "gcc/model/declarations.h"
#include "gcc/model/fortran-arrays.h"

/* Static data beyond this may be out of the reach of the default code model.  */
constexpr HOST_WIDE_INT MOST_STATIC_BYTES = 1 << 30;

static HOST_WIDE_INT stack_limit = -1; /* the bytes of a variable; negative if none is moved */
static bool may_use_heap;

void fortran_imply_recursive()
{
    enum { GFORTRANS_LIMIT = 65536 };
    /* With these, gfortran itself uses the stack.  OpenMP could not privatise what is moved.  */
    may_use_heap = !flag_openmp && !global_options_set.x_flag_recursive;
    flag_recursive = true;
    if (flag_automatic && !global_options_set.x_flag_max_stack_var_size) {
        stack_limit = GFORTRANS_LIMIT;
        flag_max_stack_var_size = -1;
    }
}

std::set<tree> fortran_device_functions(const std::vector<tree> &functions)
{
    std::set<tree> found;
    std::function<bool(tree)> note = [&](tree t) {
        if (TREE_CODE(t) == FUNCTION_DECL && found.insert(t).second)
            find_node(DECL_SAVED_TREE(t), note);
        if (TREE_CODE(t) != COMPONENT_REF || !POINTER_TYPE_P(TREE_TYPE(t)) ||
            !FUNC_OR_METHOD_TYPE_P(TREE_TYPE(TREE_TYPE(t))))
            return false;
        varpool_node *table;
        FOR_EACH_VARIABLE(table)
        for (auto [binding, procedure] : bindings_in(table->decl))
            if (id_equal(DECL_NAME(TREE_OPERAND(t, 1)), binding))
                note(procedure);
        return false;
    };
    for (tree function : functions) {
        if (routine_directive(function))
            note(function);
        find_node(DECL_SAVED_TREE(function),
                  [&](tree t) { return is_compute_construct(t) && find_node(t, note); });
    }
    return found;
}

static tree builtin_call(location_t where, built_in_function code, tree argument)
{
    return build_call_expr_loc(where, builtin_decl_explicit(code), 1, argument);
}

/* As GCC does with an array of variable length, DECL becomes what a pointer points to.  */
static void move_to_heap(tree decl, tree block)
{
    location_t where = DECL_SOURCE_LOCATION(decl);
    tree pointer = create_tmp_var_raw(build_pointer_type(TREE_TYPE(decl)));
    DECL_CONTEXT(pointer) = current_function_decl;
    DECL_IGNORED_P(pointer) = false;
    DECL_CHAIN(pointer) = std::exchange(DECL_CHAIN(decl), pointer);
    tree object = build_fold_indirect_ref(pointer), size = DECL_SIZE_UNIT(decl);
    TREE_THIS_VOLATILE(object) = TREE_THIS_VOLATILE(decl);
    SET_DECL_VALUE_EXPR(decl, object);
    DECL_HAS_VALUE_EXPR_P(decl) = true;

    const char *name = DECL_ARTIFICIAL(decl) ? "a temporary" : get_name(decl);
    tree check = build3(
        COND_EXPR, void_type_node, build2(EQ_EXPR, boolean_type_node, pointer, null_pointer_node),
        fortran_stop(where, arena_format("there is no memory for %s", name)), NULL_TREE);
    tree cleanup = build_sequence(
        {DECL_ARTIFICIAL(decl) ? NULL_TREE : runtime_call(where, "accrt_forget", {pointer, size}),
         builtin_call(where, BUILT_IN_FREE, pointer)});
    BIND_EXPR_BODY(block) = build_sequence(
        {build_assignment(pointer, builtin_call(where, BUILT_IN_MALLOC, size)), check,
         build2(TRY_FINALLY_EXPR, void_type_node, BIND_EXPR_BODY(block), cleanup)});
}

static void move_variables(tree function)
{
    tree body = DECL_SAVED_TREE(function);
    HOST_WIDE_INT room = is_main_program(function) ? MOST_STATIC_BYTES : 0;
    for (tree block : host_blocks(body))
        for (tree decl = BIND_EXPR_VARS(block); decl; decl = DECL_CHAIN(decl)) {
            HOST_WIDE_INT size = VAR_P(decl) ? int_size_in_bytes(TREE_TYPE(decl)) : 0;
            if (size <= stack_limit || is_global_var(decl) || DECL_HAS_VALUE_EXPR_P(decl) ||
                DECL_INITIAL(decl))
                continue;
            if (block == body && size <= room) {
                TREE_STATIC(decl) = true;
                room -= size;
            } else if (may_use_heap) {
                move_to_heap(decl, block);
            }
        }
}

void fortran_move_large_variables(const std::vector<tree> &functions)
{
    if (stack_limit < 0)
        return;
    /* A device's heap is no place for them.  */
    std::set<tree> on_device = fortran_device_functions(functions);
    for (tree function : functions) {
        if (on_device.count(function))
            continue;
        push_cfun(DECL_STRUCT_FUNCTION(function));
        move_variables(function);
        pop_cfun();
    }
}
