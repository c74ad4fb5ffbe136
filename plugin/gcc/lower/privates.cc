/* A private variable becomes a new variable, and a private section new storage.  A reduction only
   gets a marker, because the host, as one thread, can accumulate into the original:

     private(t, w[2:4]) reduction(+:s)       REDUCTION (loop, reduction, &s, ...);
     t = w[i];                               new_t = (storage - 2)[i];
     s += t;                                 s += new_t;  */

#include "gcc/common/markers.h"
#include "gcc/common/rewrite.h"
#include "gcc/common/tree-search.h"
#include "gcc/lower/lower.h"

/* What stands for ITEM's variable when its data starts at DATA.  */
static tree variable_with_data(const bound_item &item, tree data)
{
    tree type = TREE_TYPE(item.variable);
    return item.is_through_pointer ? fold_convert(type, data) : object_at(data, type);
}

/* The variable must keep pointing to the copy.  */
static void check_pointer_is_fixed(const bound_item &item, gimple_seq body)
{
    auto is_its_address = [&](tree operand) {
        return operand && TREE_CODE(operand) == ADDR_EXPR &&
               TREE_OPERAND(operand, 0) == item.variable;
    };
    for_each_statement(item.is_through_pointer ? body : nullptr, [&](gimple *stmt) {
        bool may_change = gimple_get_lhs(stmt) == item.variable;
        for (unsigned i = 0; gimple_has_ops(stmt) && i < gimple_num_ops(stmt); i++)
            may_change |= is_its_address(gimple_op(stmt, i));
        if (may_change)
            report(REPORT_SORRY, gimple_location(stmt),
                   "changing the pointer of the private section '%s'", item.text);
    });
}

static tree copy_of_variable(tree variable)
{
    tree copy = create_tmp_var(build_qualified_type(
        TREE_TYPE(variable), TYPE_QUALS(TREE_TYPE(variable)) & ~TYPE_QUAL_CONST));
    DECL_NAME(copy) = DECL_NAME(variable);
    DECL_SOURCE_LOCATION(copy) = DECL_SOURCE_LOCATION(variable);
    DECL_ARTIFICIAL(copy) = DECL_IGNORED_P(copy) = DECL_NAMELESS(copy) = false;
    TREE_ADDRESSABLE(copy) = TREE_ADDRESSABLE(variable) || is_global_var(variable);
    DECL_NOT_GIMPLE_REG_P(copy) = DECL_NOT_GIMPLE_REG_P(variable);
    TREE_THIS_VOLATILE(copy) = TREE_THIS_VOLATILE(variable);
    if (DECL_USER_ALIGN(variable)) {
        SET_DECL_ALIGN(copy, DECL_ALIGN(variable));
        DECL_USER_ALIGN(copy) = true;
    }
    copy_warning(copy, variable);
    return copy;
}

static tree offset_of(code_block &code, const bound_item &item)
{
    return code.save(item.is_whole ? build_zero_cst(ptrdiff_type_node)
                                   : distance_between(item.start, item.base));
}

static void name_after(tree storage, const bound_item &item)
{
    DECL_NAME(storage) = DECL_NAME(item.variable);
    DECL_ARTIFICIAL(storage) = false;
}

/* Room for just the section of ITEM, aligned for any element.  */
static tree fixed_storage(const bound_item &item)
{
    tree type = build_array_type_nelts(unsigned_char_type_node,
                                       ROUND_UP(MAX(tree_to_uhwi(item.size), 1), 16));
    tree storage = new_object(build_aligned_type(type, 16 * BITS_PER_UNIT), nullptr);
    name_after(storage, item);
    return storage;
}

static void ask_for_room(code_block &code, const bound_item &item)
{
    if (!item.is_sized_at_launch)
        code.add(marker_call(code.where, MARKER_ROOM, {integer_zero_node, item.size}));
}

/* The address of room for the section of ITEM.  HOST_ENDINGS gets what gives it back.  */
static tree storage_for(code_block &code, const bound_item &item, std::vector<tree> &host_endings)
{
    if (tree_fits_uhwi_p(item.size))
        return address_of(fixed_storage(item));
    tree pointer = create_tmp_var(ptr_type_node);
    name_after(pointer, item);
    suppress_warning(pointer);
    noted_variables[DECL_UID(pointer)].is_array = true;
    ask_for_room(code, item);
    code.add_for_host(build2(MODIFY_EXPR, void_type_node, pointer,
                             runtime_call(code.where, "accrt_allocate", {item.size})));
    host_endings.push_back(build_call_expr(builtin_decl_explicit(BUILT_IN_FREE), 1, pointer));
    return pointer;
}

static tree variable_in_storage(const bound_item &item, tree storage, tree offset)
{
    return variable_with_data(
        item,
        fold_build_pointer_plus(storage, fold_build1(NEGATE_EXPR, ptrdiff_type_node, offset)));
}

static tree copy_bytes(tree to, tree from, tree size)
{
    return build_call_expr(builtin_decl_explicit(BUILT_IN_MEMCPY), 3, to, from,
                           fold_convert(size_type_node, size));
}

static bool is_plain_variable(const bound_item &item)
{
    return item.is_whole && !item.is_through_pointer;
}

/* What stands for the firstprivate ITEM of a block.  */
static tree copy_within_region(code_block &code, const bound_item &item, tree offset,
                               std::vector<tree> &host_endings)
{
    if (is_plain_variable(item)) {
        tree copy = copy_of_variable(item.variable);
        code.assign(copy, item.variable);
        return copy;
    }
    tree storage = storage_for(code, item, host_endings);
    code.add(copy_bytes(storage, fold_build_pointer_plus(variable_data(item), offset), item.size));
    return variable_in_storage(item, storage, offset);
}

/* Programs name the index of an outer loop in a private clause, and mean its value.  */
static bool is_only_read(const bound_item &item, gimple_seq body)
{
    if (!is_plain_variable(item) || !is_gimple_reg_type(TREE_TYPE(item.variable)))
        return false;
    /* A Fortran pointer may change in a copy of its holder, which starts from the variable.  */
    if (lang_GNU_Fortran() && POINTER_TYPE_P(TREE_TYPE(item.variable)))
        return false;
    bool is_read = false, may_change = false;
    auto is_its_address = [&](tree t) {
        return TREE_CODE(t) == ADDR_EXPR && get_base_address(TREE_OPERAND(t, 0)) == item.variable;
    };
    for_each_variable(body, [&](tree decl) { is_read |= decl == item.variable; });
    for_each_statement(body, [&](gimple *stmt) {
        may_change |=
            gimple_get_lhs(stmt) && get_base_address(gimple_get_lhs(stmt)) == item.variable;
        for (unsigned i = 0; gimple_has_ops(stmt) && i < gimple_num_ops(stmt); i++)
            may_change |= find_node(gimple_op(stmt, i), is_its_address) != NULL_TREE;
    });
    if (is_read && !may_change)
        report(REPORT_WARNING, item.location,
               "'%s' is private but is only read, so it keeps its value from outside", item.text);
    return is_read && !may_change;
}

/* Makes the firstprivate ITEM one for VARIABLE, which holds its section or points to it.  */
static void pass_section_as(bound_item &item, tree variable)
{
    item.variable = variable;
    item.is_whole = true;
    item.is_through_pointer = false;
    item.is_source = POINTER_TYPE_P(TREE_TYPE(variable));
}

static tree host_combination(enum reduction_op op, tree a, tree b, tree *identity)
{
    static const tree_code codes[REDUCE_COUNT] = {
        PLUS_EXPR,    MULT_EXPR,        MAX_EXPR,        MIN_EXPR, BIT_AND_EXPR, BIT_IOR_EXPR,
        BIT_XOR_EXPR, TRUTH_ANDIF_EXPR, TRUTH_ORIF_EXPR, EQ_EXPR,  NE_EXPR};
    tree type = TREE_TYPE(a);
    *identity = omp_reduction_init_op(UNKNOWN_LOCATION, codes[op], type);
    if (op != REDUCE_AND && op != REDUCE_OR)
        return build2(codes[op], type, a, b);
    auto is_true = [&](tree value) {
        return build2(NE_EXPR, boolean_type_node, value, build_zero_cst(type));
    };
    return build3(COND_EXPR, type, build2(codes[op], boolean_type_node, is_true(a), is_true(b)),
                  build_one_cst(type), build_zero_cst(type));
}

/* A region may assign its copy outright, so there the host needs the real steps.
   Returns the last one.  */
static tree start_host_reduction(code_block &code, const bound_item &item)
{
    tree saved = create_tmp_var(TYPE_MAIN_VARIANT(TREE_TYPE(item.variable))), identity;
    tree combined = host_combination(item.scalars[0].op, saved, item.variable, &identity);
    suppress_warning(saved);
    code.add_for_host(build2(COMPOUND_EXPR, void_type_node,
                             build2(MODIFY_EXPR, void_type_node, saved, item.variable),
                             build2(MODIFY_EXPR, void_type_node, item.variable, identity)));
    return build2(MODIFY_EXPR, void_type_node, item.variable, combined);
}

static bool is_scalar(const bound_item &item)
{
    return is_plain_variable(item) && !AGGREGATE_TYPE_P(TREE_TYPE(item.variable));
}

/* The body reaches an array through a pointer of its own, which the importer
   can redirect to a copy.  Returns that pointer, or null for a scalar.  */
static tree mark_reduction(code_block &code, const bound_item &item, int loop, tree offset)
{
    tree data = variable_data(item);
    tree pointer = is_scalar(item) ? NULL_TREE : code.save(data);
    if (!tree_fits_uhwi_p(item.size))
        ask_for_room(code, item);
    for (ir_reduction model : item.scalars) {
        model.location = item.location;
        model.name = item.text;
        reduction_models.push_back(model);
        code.add(marker_call(code.where, MARKER_REDUCTION,
                             {build_int_cst(integer_type_node, loop),
                              size_int(reduction_models.size() - 1), pointer ? pointer : data,
                              offset, item.size}));
    }
    return pointer;
}

/* The block in STATEMENT that is one iteration of LOOP, or null.  */
static gbind *iteration_of(gimple_seq statement, int loop)
{
    gbind *found = nullptr;
    for_each_statement(statement, [&](gimple *stmt) {
        gbind *bind = dyn_cast<gbind *>(stmt);
        gimple *first = bind ? gimple_seq_first_nondebug_stmt(gimple_bind_body(bind)) : nullptr;
        if (first && marker_of(first) == MARKER_BODY &&
            tree_to_shwi(gimple_call_arg(first, 0)) == loop)
            found = bind;
    });
    return found;
}

/* What the head of the for STATEMENT declares and sets for all iterations of LOOP, as N in
   "for (int i = 0, n = f (); ...)".  */
static std::set<tree> set_in_head(gimple_seq statement, int loop)
{
    std::set<tree> shared;
    gbind *iteration = lang_GNU_Fortran() ? nullptr : iteration_of(statement, loop);
    if (!iteration)
        return shared;
    gimple_seq body = gimple_bind_body(iteration);
    gimple_bind_set_body(iteration, nullptr);
    std::set<tree> declared = variables_declared_in(statement);
    auto note = [&](tree t) {
        if (declared.count(t) && (!DECL_ARTIFICIAL(t) || !is_gimple_reg(t)))
            shared.insert(t);
        return false;
    };
    for_each_statement(statement, [&](gimple *stmt) {
        bool is_internal = is_gimple_call(stmt) && gimple_call_internal_p(stmt);
        for (unsigned i = 0; !gimple_clobber_p(stmt) && !is_internal && i < gimple_num_ops(stmt);
             i++)
            find_node(gimple_op(stmt, i), note);
    });
    gimple_bind_set_body(iteration, body);
    for_each_statement(body, [&](gimple *stmt) { shared.erase(gimple_get_lhs(stmt)); });
    return shared;
}

static void note_scope(gimple_seq body, int loop, const std::set<tree> &shared)
{
    for (tree decl : variables_declared_in(body)) {
        if (shared.count(decl))
            continue;
        int &owner = noted_variables[DECL_UID(decl)].loop;
        owner = owner < 0 ? loop : owner;
    }
}

gimple_seq lower_privates(bound_construct &construct, int loop, code_block &before, gimple_seq body)
{
    bool is_region = construct.model->part != ON_LOOP;
    /* The operands of the items belong to BEFORE, and the rest to the region.  */
    std::map<const bound_item *, tree> offsets, sources;
    for (bound_item &item : construct.items) {
        if (!makes_copies(item.clause))
            continue;
        check_pointer_is_fixed(item, body);
        offsets[&item] = offset_of(before, item);
        item.size = before.save(item.size);
        if (item.clause != CLAUSE_FIRSTPRIVATE || is_plain_variable(item) || !is_region)
            continue;
        if (tree_fits_uhwi_p(item.size)) {
            sources[&item] = fixed_storage(item);
            before.add(copy_bytes(address_of(sources[&item]), item.start, item.size));
        } else {
            sources[&item] = create_tmp_var(ptr_type_node);
            DECL_NAME(sources[&item]) = DECL_NAME(item.variable);
            before.assign(sources[&item], item.start);
        }
    }

    code_block code(before.where);
    substitution privates;
    std::vector<tree> host_endings;
    for (bound_item &item : construct.items) {
        if (sources.count(&item)) {
            tree source = sources[&item];
            tree storage = tree_fits_uhwi_p(item.size) ? address_of(source)
                                                       : storage_for(code, item, host_endings);
            if (!tree_fits_uhwi_p(item.size))
                code.add(copy_bytes(storage, source, item.size));
            privates.replacements[item.variable] =
                variable_in_storage(item, storage, offsets[&item]);
            pass_section_as(item, source);
        } else if (item.clause == CLAUSE_FIRSTPRIVATE && !is_region) {
            privates.replacements[item.variable] =
                copy_within_region(code, item, offsets[&item], host_endings);
        } else if (item.clause == CLAUSE_PRIVATE && !is_only_read(item, body)) {
            privates.replacements[item.variable] =
                is_plain_variable(item)
                    ? copy_of_variable(item.variable)
                    : variable_in_storage(item, storage_for(code, item, host_endings),
                                          offsets[&item]);
        } else if (item.clause == CLAUSE_REDUCTION && loop >= 0) {
            if (tree pointer = mark_reduction(code, item, loop, offsets[&item]))
                privates.replacements[item.variable] = variable_with_data(item, pointer);
            else if (is_region)
                host_endings.push_back(start_host_reduction(code, item));
        }
    }
    if (is_region)
        code.add(marker_call(code.where, MARKER_REGION, {build_int_cst(integer_type_node, loop)}));
    privates.apply(&body);
    std::set<tree> shared;
    if (loop >= 0 && !is_region)
        shared = set_in_head(body, loop);
    code_block end(before.where);
    for (tree ending : host_endings)
        end.add_for_host(ending);
    gimple_seq last = gimple_seq_alloc_with_stmt(end.finish());
    /* "cycle" may leave a block.  */
    if (construct.directive->kind == DIRECTIVE_BLOCK && !host_endings.empty())
        body = gimple_seq_alloc_with_stmt(gimple_build_try(body, last, GIMPLE_TRY_FINALLY));
    else if (!host_endings.empty())
        gimple_seq_add_seq(&body, last);
    code.add(body);
    body = gimple_seq_alloc_with_stmt(code.finish());
    if (loop >= 0 && !is_region)
        note_scope(body, loop, shared);
    return body;
}

gimple_seq lower_host_data(code_block &code, const bound_construct &construct, gimple_seq body)
{
    std::vector<map_entry> entries;
    for (const bound_item &item : construct.items) {
        bool holds_address = item.is_through_pointer || POINTER_TYPE_P(TREE_TYPE(item.variable));
        tree data = holds_address ? item.variable : address_of(item.variable);
        entries.push_back({ACCRT_MAP_USE_DEVICE_PTR, item.text, data, size_one_node, data});
    }
    tree call = emit_call_record(code, construct, entries, 0);
    code.add(runtime_call(code.where, "accrt_host_data", {call}));
    substitution addresses;
    for (size_t i = 0; i < entries.size(); i++) {
        tree variable = construct.items[i].variable, address = address_in_record(call, i);
        if (entries[i].base == variable) {
            addresses.replacements[variable] = copy_of_variable(variable);
            code.assign(addresses.replacements[variable], address);
        } else {
            addresses.replacements[variable] = object_at(code.save(address), TREE_TYPE(variable));
        }
    }
    addresses.apply(&body);
    return body;
}
