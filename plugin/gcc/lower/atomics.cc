/* GCC's parser leaves an atomic statement as a load, the statements that
   compute the new value, and a store.  */

#include "gcc/common/markers.h"
#include "gcc/common/tree-search.h"
#include "gcc/lower/lower.h"

namespace
{

struct atomic_statement {
    tree address, old_value, new_value;
    gimple_seq update;
    tree bits; /* the unsigned type of the same size */
};

} // namespace

/* FIRST is the one-byte member of a family of builtins.  */
static tree builtin_call(const atomic_statement &atomic, built_in_function first,
                         std::vector<tree> arguments)
{
    int size = exact_log2(tree_to_uhwi(TYPE_SIZE_UNIT(atomic.bits)));
    arguments.insert(arguments.begin(), atomic.address);
    return build_call_expr_loc_array(UNKNOWN_LOCATION,
                                     builtin_decl_explicit((built_in_function)(first + size)),
                                     (int)arguments.size(), arguments.data());
}

static tree as_type(tree type, tree value)
{
    bool is_real = SCALAR_FLOAT_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(TREE_TYPE(value));
    return is_real ? fold_build1(VIEW_CONVERT_EXPR, type, value) : fold_convert(type, value);
}

static void fetch(code_block &code, const atomic_statement &atomic, built_in_function first,
                  std::vector<tree> arguments)
{
    arguments.push_back(build_int_cst(integer_type_node, MEMMODEL_RELAXED));
    tree seen = fold_convert(atomic.bits, builtin_call(atomic, first, arguments));
    code.assign(atomic.old_value, as_type(TREE_TYPE(atomic.old_value), seen));
}

static void emit_compare_and_swap_loop(code_block &code, const atomic_statement &atomic,
                                       gimple_seq update)
{
    tree retry = create_artificial_label(code.where);
    fetch(code, atomic, BUILT_IN_ATOMIC_LOAD_1, {});
    code.add(build1(LABEL_EXPR, void_type_node, retry));
    tree expected = code.save(as_type(atomic.bits, atomic.old_value));
    code.add(update);
    /* Most updates of an extreme change nothing.  */
    tree wanted = code.save(as_type(atomic.bits, atomic.new_value)),
         done = create_artificial_label(code.where);
    code.add(build3(COND_EXPR, void_type_node, build2(EQ_EXPR, boolean_type_node, wanted, expected),
                    build1(GOTO_EXPR, void_type_node, done), NULL_TREE));
    tree seen = code.save(
        fold_convert(atomic.bits, builtin_call(atomic, BUILT_IN_SYNC_VAL_COMPARE_AND_SWAP_1,
                                               {expected, wanted})));
    code.assign(atomic.old_value, as_type(TREE_TYPE(atomic.old_value), seen));
    code.add(build3(COND_EXPR, void_type_node, build2(NE_EXPR, boolean_type_node, seen, expected),
                    build1(GOTO_EXPR, void_type_node, retry), NULL_TREE));
    code.add(build1(LABEL_EXPR, void_type_node, done));
}

/* The operator of an update that is just "old OP *OPERAND", or else ERROR_MARK.  */
static tree_code simple_update(const atomic_statement &atomic, tree *operand)
{
    gimple *stmt = gimple_seq_singleton_p(atomic.update) ? atomic.update : nullptr;
    if (!stmt || !is_gimple_assign(stmt) || gimple_assign_lhs(stmt) != atomic.new_value ||
        gimple_assign_rhs_class(stmt) != GIMPLE_BINARY_RHS)
        return ERROR_MARK;
    tree_code code = gimple_assign_rhs_code(stmt);
    tree left = gimple_assign_rhs1(stmt);
    *operand = gimple_assign_rhs2(stmt);
    if (*operand == atomic.old_value && commutative_tree_code(code))
        std::swap(left, *operand);
    if (left != atomic.old_value || *operand == atomic.old_value)
        return ERROR_MARK;
    if (code != MINUS_EXPR)
        return code;
    if (!SCALAR_FLOAT_TYPE_P(TREE_TYPE(left)))
        *operand = fold_convert(atomic.bits, *operand);
    *operand = fold_build1(NEGATE_EXPR, TREE_TYPE(*operand), *operand);
    return PLUS_EXPR;
}

/* The integer MIN_EXPR or MAX_EXPR of the old value and *OPERAND that the update computes by way of
   copies, or else ERROR_MARK.  */
static tree_code extreme_update(const atomic_statement &atomic, tree *operand)
{
    std::map<tree, tree> values;
    auto value_of = [&](tree t) { return values.count(t) ? values[t] : t; };
    bool is_known =
        INTEGRAL_TYPE_P(TREE_TYPE(atomic.old_value)) && TYPE_PRECISION(atomic.bits) >= 32;
    for_each_statement(atomic.update, [&](gimple *stmt) {
        tree_code code = is_gimple_assign(stmt) ? gimple_assign_rhs_code(stmt) : ERROR_MARK;
        if (code == MIN_EXPR || code == MAX_EXPR)
            values[gimple_assign_lhs(stmt)] =
                build2(code, TREE_TYPE(gimple_assign_lhs(stmt)), value_of(gimple_assign_rhs1(stmt)),
                       value_of(gimple_assign_rhs2(stmt)));
        else if (gimple_assign_copy_p(stmt))
            values[gimple_assign_lhs(stmt)] = value_of(gimple_assign_rhs1(stmt));
        else
            is_known &= gimple_code(stmt) == GIMPLE_BIND;
    });
    tree result = value_of(atomic.new_value);
    if (!is_known || (TREE_CODE(result) != MIN_EXPR && TREE_CODE(result) != MAX_EXPR))
        return ERROR_MARK;
    int old = TREE_OPERAND(result, 1) == atomic.old_value;
    *operand = TREE_OPERAND(result, 1 - old);
    return TREE_OPERAND(result, old) == atomic.old_value && *operand != atomic.old_value &&
                   is_gimple_val(*operand)
               ? TREE_CODE(result)
               : ERROR_MARK;
}

/* For the sums of reals and the extremes of integers, which GPUs have instructions for, and the host
   has not.  */
static void emit_device_instruction(code_block &code, const atomic_statement &atomic,
                                    tree_code update, tree operand)
{
    tree type = TREE_TYPE(atomic.old_value), done = create_artificial_label(code.where);
    tree on_host = create_artificial_label(code.where);
    auto number = [](HOST_WIDE_INT value) { return build_int_cst(integer_type_node, value); };
    operand = code.save(operand);
    code.add_for_host(build1(GOTO_EXPR, void_type_node, on_host));
    tree call = update == PLUS_EXPR
                    ? marker_call(code.where,
                                  TYPE_PRECISION(type) == 32 ? MARKER_ATOMIC_ADD_FLOAT
                                                             : MARKER_ATOMIC_ADD_DOUBLE,
                                  {atomic.address, operand})
                    : marker_call(code.where, MARKER_ATOMIC_EXTREME,
                                  {atomic.address, fold_convert(uint64_type_node, operand),
                                   number(update == MAX_EXPR), number(int_size_in_bytes(type)),
                                   number(!TYPE_UNSIGNED(type))});
    code.assign(atomic.old_value, fold_convert(type, call));
    code.add(build1(GOTO_EXPR, void_type_node, done));
    code.add(build1(LABEL_EXPR, void_type_node, on_host));
    atomic_statement alone = atomic;
    alone.new_value = create_tmp_var(type);
    emit_compare_and_swap_loop(code, alone,
                               gimple_seq_alloc_with_stmt(gimple_build_assign(
                                   alone.new_value, update, alone.old_value, operand)));
    code.add(build1(LABEL_EXPR, void_type_node, done));
}

static void emit_atomic_statement(code_block &code, const atomic_statement &atomic)
{
    static const std::map<tree_code, built_in_function> fetches = {
        {PLUS_EXPR, BUILT_IN_ATOMIC_FETCH_ADD_1},
        {POINTER_PLUS_EXPR, BUILT_IN_ATOMIC_FETCH_ADD_1},
        {BIT_AND_EXPR, BUILT_IN_ATOMIC_FETCH_AND_1},
        {BIT_IOR_EXPR, BUILT_IN_ATOMIC_FETCH_OR_1},
        {BIT_XOR_EXPR, BUILT_IN_ATOMIC_FETCH_XOR_1}};
    bool uses_old_value = false;
    for_each_variable(atomic.update,
                      [&](tree decl) { uses_old_value |= decl == atomic.old_value; });
    tree operand = NULL_TREE;
    tree_code update = simple_update(atomic, &operand);
    if (!atomic.update && atomic.new_value == atomic.old_value) {
        fetch(code, atomic, BUILT_IN_ATOMIC_LOAD_1, {});
    } else if (!uses_old_value) {
        code.add(atomic.update);
        fetch(code, atomic, BUILT_IN_ATOMIC_EXCHANGE_1, {as_type(atomic.bits, atomic.new_value)});
    } else if (fetches.count(update)) {
        if (SCALAR_FLOAT_TYPE_P(TREE_TYPE(atomic.old_value)))
            emit_device_instruction(code, atomic, update, operand);
        else
            fetch(code, atomic, fetches.at(update), {fold_convert(atomic.bits, operand)});
        code.add(atomic.update);
    } else if ((update = extreme_update(atomic, &operand)) != ERROR_MARK) {
        emit_device_instruction(code, atomic, update, operand);
        code.add(atomic.update);
    } else {
        emit_compare_and_swap_loop(code, atomic, atomic.update);
    }
}

static std::set<location_t> commuting_updates;

bool is_commuting_update(location_t where)
{
    return commuting_updates.count(LOCATION_LOCUS(where));
}

/* It does not if it ignores the old value, or subtracts, divides or shifts by that.  */
static bool commutes(const atomic_statement &atomic)
{
    std::set<tree> derived = {atomic.old_value};
    bool is_reversed = false;
    for_each_statement(atomic.update, [&](gimple *stmt) {
        for (unsigned i = 1; is_gimple_assign(stmt) && i < gimple_num_ops(stmt); i++) {
            if (!find_node(gimple_op(stmt, i), [&](tree t) { return derived.count(t) > 0; }))
                continue;
            derived.insert(gimple_assign_lhs(stmt));
            is_reversed |= i > 1 && !commutative_tree_code(gimple_assign_rhs_code(stmt));
        }
    });
    return atomic.update && derived.count(atomic.new_value) && !is_reversed;
}

static tree lower_statement(gimple_stmt_iterator *position, bool *handled, walk_stmt_info *)
{
    gomp_atomic_load *load = dyn_cast<gomp_atomic_load *>(gsi_stmt(*position));
    if (!load)
        return NULL_TREE;
    *handled = true;
    atomic_statement atomic = {gimple_omp_atomic_load_rhs(load), gimple_omp_atomic_load_lhs(load),
                               NULL_TREE, nullptr, NULL_TREE};
    HOST_WIDE_INT size = int_size_in_bytes(TREE_TYPE(atomic.old_value));
    /* OpenMP's statements look the same.  Those that need more are left to GCC.  */
    if (flag_openmp &&
        (size > 8 || gimple_omp_atomic_memory_order(load) != OMP_MEMORY_ORDER_RELAXED))
        return NULL_TREE;
    gsi_remove(position, false);
    while (gimple_code(gsi_stmt(*position)) != GIMPLE_OMP_ATOMIC_STORE) {
        gimple *stmt = gsi_stmt(*position);
        gsi_remove(position, false);
        gimple_seq_add_stmt(&atomic.update, stmt);
    }
    atomic.new_value = gimple_omp_atomic_store_val(as_a<gomp_atomic_store *>(gsi_stmt(*position)));
    atomic.bits = build_nonstandard_integer_type(size * BITS_PER_UNIT, true);
    if (!gimple_omp_atomic_need_value_p(load) &&
        !gimple_omp_atomic_need_value_p(gsi_stmt(*position)) && commutes(atomic))
        commuting_updates.insert(LOCATION_LOCUS(gimple_location(load)));
    code_block code(gimple_location(load));
    if (size > 8)
        report(REPORT_ERROR, code.where, "no device has atomic operations of %d bytes", (int)size);
    else
        emit_atomic_statement(code, atomic);
    gsi_replace(position, code.finish(), false);
    return NULL_TREE;
}

void lower_atomics(gimple_seq *body)
{
    walk_stmt_info info = {};
    walk_gimple_seq_mod(body, lower_statement, nullptr, &info);
}
