/* From a clause's variable and subscripts to the bytes that they mean.  */

#include "gcc/c/read.h"
#include "gcc/common/gc-roots.h"
#include "gcc/common/tree-build.h"
#include "gcc/common/tree-search.h"
#include "gcc/model/containers.h"

namespace
{

/* The part of memory named so far, while the subscripts are applied in turn.  */
struct span {
    item model;
    tree type; /* of what the next subscript applies to */
    tree start, base, pointer;
    tree extent;  /* from START to the last element; null until a section is met */
    tree lengths; /* zero or negative if any length is */
    unsigned pointers_followed;
    std::vector<tree> dimensions; /* a length and a stride for each, from the first section on */
    bool may_have_gaps;
    /* For a pointer to pointers, the outermost section's start, size and base.  Then
       START is an offset into each row, and ROWS has those of the levels between.  */
    std::vector<tree> outermost, rows;
};

} // namespace

static tree size_of(tree type)
{
    return as_number(COMPLETE_TYPE_P(type) ? unshare_expr(TYPE_SIZE_UNIT(type)) : size_one_node);
}

static tree evaluate_once(tree value)
{
    return TREE_SIDE_EFFECTS(value) ? save_expr(value) : value;
}

/* From the first element to the end of the last; negative if a length is.  */
static tree size_of_section(const span &s)
{
    if (!s.extent)
        return size_of(s.type);
    tree is_filled = fold_build2(GT_EXPR, boolean_type_node, s.lengths, number(0));
    return fold_build3(COND_EXPR, ptrdiff_type_node, is_filled,
                       arithmetic(PLUS_EXPR, s.extent, size_of(s.type)), s.lengths);
}

static bool end_level(span &s)
{
    if (s.outermost.empty())
        s.outermost = {s.start, size_of_section(s), s.base};
    else
        s.rows.insert(s.rows.end(), {s.start, size_of_section(s)});
    s.start = null_pointer_node;
    s.extent = s.lengths = NULL_TREE;
    return !s.may_have_gaps || refuse_item(s.model, REPORT_ERROR, "is not contiguous");
}

/* Moves from the array or pointer that S names to its first element.  */
static bool move_to_first_element(span &s)
{
    if (TREE_CODE(s.type) != ARRAY_TYPE && !POINTER_TYPE_P(s.type))
        return refuse_item(s.model, REPORT_ERROR, "has a subscript on what is no array or pointer");
    if (POINTER_TYPE_P(s.type) && (s.extent || !s.outermost.empty())) {
        if (!end_level(s))
            return false;
    } else if (POINTER_TYPE_P(s.type)) {
        s.model.is_vector &= !s.pointers_followed;
        s.pointer = s.start;
        tree stored = build_fold_indirect_ref(fold_convert(build_pointer_type(s.type), s.start));
        s.start = s.base = evaluate_once(fold_convert(ptr_type_node, unshare_expr(stored)));
        s.pointers_followed++;
        s.model.layout = {keep_alive(TREE_TYPE(s.type)), true, {}};
    }
    s.type = TREE_TYPE(s.type);
    return COMPLETE_TYPE_P(s.type) ||
           refuse_item(s.model, REPORT_ERROR, "has elements of unknown size; use a typed pointer");
}

static bool is_less(tree a, tree b)
{
    return TREE_CODE(a) == INTEGER_CST && TREE_CODE(b) == INTEGER_CST && tree_int_cst_lt(a, b);
}

/* LIMIT is the length of the array, or null.  */
static bool check_bounds(const span &s, tree lower, tree length, tree limit)
{
    tree zero = number(0);
    if (is_less(length, zero))
        return refuse_item(s.model, REPORT_ERROR,
                           "has a negative length; a section is [first:length]");
    if (!limit)
        return true;
    if (is_less(lower, zero) || is_less(limit, arithmetic(PLUS_EXPR, lower, length)))
        return refuse_item(s.model, REPORT_ERROR,
                           "is outside the array; a section is [first:length]");
    return true;
}

/* The number of elements of an array TYPE, or null if it is not known.  A
   member may be a flexible array in disguise.  */
static tree length_of(const span &s, tree type)
{
    if (TREE_CODE(type) != ARRAY_TYPE || !COMPLETE_TYPE_P(type) || !TYPE_DOMAIN(type) ||
        !TYPE_MAX_VALUE(TYPE_DOMAIN(type)))
        return NULL_TREE;
    tree last = unshare_expr(TYPE_MAX_VALUE(TYPE_DOMAIN(type)));
    return s.model.is_member && integer_zerop(last) ? NULL_TREE
                                                    : arithmetic(PLUS_EXPR, last, integer_one_node);
}

/* A variable with what VALUE is on entry to the function.  */
static tree value_on_entry(tree value)
{
    if (TREE_CONSTANT(value))
        return value;
    tree decl = create_tmp_var_raw(TREE_TYPE(value));
    tree &body = DECL_SAVED_TREE(current_function_decl);
    DECL_CONTEXT(decl) = current_function_decl;
    tree list = NULL_TREE;
    append_to_statement_list(build2(MODIFY_EXPR, void_type_node, decl, value), &list);
    append_to_statement_list(body, &list);
    body = build3(BIND_EXPR, void_type_node, decl, list, NULL_TREE);
    TREE_SIDE_EFFECTS(body) = true;
    return decl;
}

/* The first length of a parameter that C declares as an array, or null.  The front end keeps it for
   its warnings, as the array's type or as text that ends with that length.  */
static tree declared_length(const span &s, tree address)
{
    tree parameter = TREE_CODE(address) == ADDR_EXPR ? TREE_OPERAND(address, 0) : address;
    tree note = TREE_CODE(parameter) == PARM_DECL && !s.model.is_member
                    ? lookup_attribute("arg spec", DECL_ATTRIBUTES(parameter))
                    : NULL_TREE;
    if (!note || !TREE_VALUE(note))
        return NULL_TREE;
    if (tree type = noted_array_type(TREE_VALUE(note))) {
        tree length = length_of(s, type);
        tree saved = find_node(length, [](tree t) { return TREE_CODE(t) == SAVE_EXPR; });
        return saved && TREE_SIDE_EFFECTS(TREE_OPERAND(saved, 0)) ? NULL_TREE : length;
    }
    tree variables = TREE_CHAIN(TREE_VALUE(note));
    std::string text = TREE_STRING_POINTER(TREE_VALUE(TREE_VALUE(note)));
    size_t end = text.rfind(']'), digits = text.find_last_not_of("0123456789", end - 1) + 1;
    if (digits < end)
        return number(std::stol(text.substr(digits)));
    bool is_variable =
        text[end - 1] == '$' && variables && !TREE_SIDE_EFFECTS(TREE_VALUE(variables));
    return is_variable ? as_number(fold_constants(unshare_expr(TREE_VALUE(variables)))) : NULL_TREE;
}

/* Makes S the array or pointer in a container, and returns the number of elements
   if that is known.  */
static tree open_container(span &s)
{
    if (tree array = array_inside(s.type))
        s.type = array;
    tree pointer = std_vector_pointer_type(s.type);
    if (!pointer || s.extent || !s.outermost.empty())
        return length_of(s, s.type);
    s.type = pointer;
    s.model.is_vector = true;
    return arithmetic(EXACT_DIV_EXPR, std_vector_bytes(s.start), size_of(TREE_TYPE(pointer)));
}

static bool apply_subscript(span &s, bool is_element, tree lower, tree length)
{
    for (tree bound : {lower, length})
        if (bound && !INTEGRAL_TYPE_P(TREE_TYPE(bound)))
            return refuse_item(s.model, REPORT_ERROR, "has a bound that is not an integer");
    tree limit = open_container(s);
    if (!move_to_first_element(s))
        return false;
    if (!length && !is_element && !limit)
        return refuse_item(s.model, REPORT_ERROR,
                           "needs a length, because the array's is not known");
    lower = evaluate_once(as_number(lower ? fold_constants(lower) : integer_zero_node));
    length = evaluate_once(is_element ? number(1)
                           : length   ? as_number(fold_constants(length))
                                      : arithmetic(MINUS_EXPR, limit, lower));
    if (!check_bounds(s, lower, length, limit))
        return false;
    s.start = fold_build_pointer_plus(s.start, arithmetic(MULT_EXPR, lower, size_of(s.type)));
    s.may_have_gaps |=
        s.extent && !integer_zerop(s.extent) && !(limit && operand_equal_p(length, limit));
    if (s.extent || !is_element)
        s.dimensions.insert(s.dimensions.end(), {length, size_of(s.type)});
    if (is_element)
        return true;
    tree last =
        arithmetic(MULT_EXPR, arithmetic(MINUS_EXPR, length, integer_one_node), size_of(s.type));
    s.extent = s.extent ? arithmetic(PLUS_EXPR, s.extent, last) : last;
    s.lengths = s.lengths ? arithmetic(MIN_EXPR, s.lengths, length) : length;
    return true;
}

/* Whether INDEX is the expression that an array's LENGTH was declared with.  */
static bool spells_length(tree index, tree length)
{
    std::function<tree(tree)> as_written = [&](tree t) {
        if (TREE_CODE(t) == SAVE_EXPR || CONVERT_EXPR_P(t) || TREE_CODE(t) == NON_LVALUE_EXPR)
            return as_written(TREE_OPERAND(t, 0));
        if (TREE_CODE(t) != PLUS_EXPR && TREE_CODE(t) != MINUS_EXPR && TREE_CODE(t) != MULT_EXPR)
            return as_number(fold_constants(t));
        return arithmetic(TREE_CODE(t), as_written(TREE_OPERAND(t, 0)),
                          as_written(TREE_OPERAND(t, 1)));
    };
    return INTEGRAL_TYPE_P(TREE_TYPE(index)) && !TREE_SIDE_EFFECTS(index) &&
           integer_zerop(arithmetic(MINUS_EXPR, as_written(index), as_written(length)));
}

/* The lengths of the dimensions, if VARIABLE's subscripts, which are INDICES, repeat them as in a
   declaration.  The first may be DECLARED, or lost to a pointer if a later one is not.  */
static std::vector<tree> repeated_lengths(const span &s, const clause_variable &variable,
                                          const tree *indices, tree declared)
{
    std::vector<tree> lengths;
    tree type = s.type;
    for (size_t i = 0; i < variable.subscripts.count; i++, type = TREE_TYPE(type)) {
        type = array_inside(type) ? array_inside(type) : type;
        if (!variable.subscripts.at[i].is_element)
            return {};
        tree length = i > 0 || !POINTER_TYPE_P(type)  ? length_of(s, type)
                      : declared                      ? declared
                      : variable.subscripts.count > 1 ? indices[0]
                                                      : NULL_TREE;
        if (!length || !spells_length(indices[i], length))
            return {};
        lengths.push_back(i == 0 && declared ? value_on_entry(declared) : as_number(length));
    }
    return lengths;
}

/* t[2][3] is t[0:2][0:3].  A variable may have changed since it gave an array its length, and then
   the subscript is that of an element.  */
static bool apply_lengths(span &s, const tree *indices, const std::vector<tree> &lengths)
{
    report_once(
        REPORT_WARNING, s.model.location,
        "'%s' repeats the array's bounds, and is taken as the whole array; OpenACC writes a "
        "section as [first:length]",
        s.model.text);
    for (size_t i = 0; i < lengths.size(); i++) {
        tree index = as_number(fold_constants(indices[i]));
        tree is_whole = fold_build2(EQ_EXPR, boolean_type_node, index, fold_constants(lengths[i]));
        if (!apply_subscript(s, false,
                             fold_build3(COND_EXPR, ptrdiff_type_node, is_whole, number(0), index),
                             fold_build3(COND_EXPR, ptrdiff_type_node, is_whole, index, number(1))))
            return false;
    }
    return true;
}

/* To NVIDIA's compiler, create (p[n]) is create (p[0:n]).  No data moves, so the room can be made
   for both that and the element.  */
static bool may_mean_length(const construct_builder &builder, const span &s,
                            const clause_variable &variable, tree index)
{
    if (s.model.clause != CLAUSE_CREATE || !(builder.model->part & (ON_DATA | ON_COMPUTE)) ||
        variable.subscripts.count != 1 || !variable.subscripts.at[0].is_element ||
        !POINTER_TYPE_P(s.type) || !INTEGRAL_TYPE_P(TREE_TYPE(index)) || integer_zerop(index) ||
        (!INTEGRAL_TYPE_P(TREE_TYPE(s.type)) && !FLOAT_TYPE_P(TREE_TYPE(s.type))))
        return false;
    report_once(REPORT_WARNING, s.model.location,
                "'%s' is one element; 'create' also makes room for those before it, but no other "
                "clause moves them; OpenACC writes a section as [first:length]",
                s.model.text);
    return true;
}

static bool check_copied(span &s, tree size)
{
    if (s.model.is_member || s.model.is_vector)
        return refuse_item(
            s.model, REPORT_ERROR,
            "cannot have private copies; name a variable, a member or a section of one");
    if (!s.model.covers || s.model.has_rows)
        return refuse_item(s.model, REPORT_SORRY, "is a private section of a pointer to pointers");
    if (s.model.clause != CLAUSE_REDUCTION)
        return true;
    if (s.may_have_gaps && TREE_CONSTANT(size))
        return refuse_item(s.model, REPORT_ERROR, "is not contiguous");
    if (integer_zerop(size))
        return refuse_item(s.model, REPORT_ERROR, "is empty");
    return type_reduction(s.model, s.type);
}

/* Programs write present (p) and delete (p) for what P points to.  */
static bool means_target(const span &s, const clause_variable &variable)
{
    enum clause_kind kind = s.model.clause;
    if (kind == CLAUSE_ATTACH || kind == CLAUSE_DETACH)
        return POINTER_TYPE_P(s.type) && !s.extent;
    return POINTER_TYPE_P(s.type) && !variable.subscripts.count && !s.extent &&
           (kind == CLAUSE_PRESENT || kind == CLAUSE_DELETE || kind == CLAUSE_NO_CREATE);
}

static tree name_target(span &s)
{
    tree target = TREE_TYPE(s.type);
    s.type = build_pointer_type(char_type_node);
    move_to_first_element(s);
    s.model.layout.type = keep_alive(target);
    s.model.is_whole = false;
    return as_number(fold_build2(NE_EXPR, boolean_type_node, s.start, null_pointer_node));
}

static bool check_type(const span &s)
{
    enum clause_kind kind = s.model.clause;
    if (kind == CLAUSE_ATTACH || kind == CLAUSE_DETACH ||
        (kind == CLAUSE_DEVICEPTR && !POINTER_TYPE_P(s.type)))
        return refuse_item(s.model, REPORT_ERROR, "is not a pointer");
    if (type_holds(s.type, is_std_vector) &&
        (clause_table[kind].map == NO_MAP ||
         (is_std_vector(s.type) && !std_vector_pointer_type(s.type))))
        return refuse_item(
            s.model, REPORT_SORRY,
            clause_table[kind].map == NO_MAP
                ? "holds a std::vector, which this clause cannot take; use a pointer to its data"
                : "is a std::vector of bool; use one of char");
    if (TREE_CODE(s.type) == FUNCTION_TYPE)
        return refuse_item(s.model, REPORT_ERROR, "is not a variable");
    if (!COMPLETE_TYPE_P(s.type) && kind != CLAUSE_USE_DEVICE)
        return refuse_item(s.model, REPORT_ERROR, "has no known size; name a section of it");
    if (POINTER_TYPE_P(s.type) && s.model.is_whole && clause_table[kind].map != NO_MAP)
        report(REPORT_WARNING, s.model.location,
               "'%s' is a pointer, so only its value is moved; write '%s[0:length]' for its data",
               s.model.text, s.model.text);
    return true;
}

static void add_item(construct_builder &builder, span s, tree variable, tree size)
{
    /* Leave out the addresses that nothing needs.  */
    if (s.model.is_whole && !s.model.has_variable_length &&
        clause_table[s.model.clause].map == NO_MAP && s.model.clause != CLAUSE_REDUCTION &&
        s.model.clause != CLAUSE_USE_DEVICE)
        s.start = s.base = null_pointer_node;
    if (!s.model.is_member && !s.model.is_vector && s.pointers_followed == 1 &&
        POINTER_TYPE_P(TREE_TYPE(TREE_TYPE(variable))))
        s.pointer = null_pointer_node;
    if (s.model.has_rows)
        s.dimensions = s.rows;
    if ((!s.may_have_gaps && !s.model.has_rows) || clause_table[s.model.clause].map == NO_MAP)
        s.dimensions.clear();
    append_item(builder, s.model, {variable, s.start, size, s.base, s.pointer}, s.dimensions);
}

static span start_section(const item &model, tree address)
{
    span s = {};
    s.model = model;
    s.type = TREE_TYPE(TREE_TYPE(address));
    s.start = s.base = evaluate_once(fold_convert(ptr_type_node, address));
    s.pointer = null_pointer_node;
    s.model.layout = {keep_alive(s.type), false, {}};
    return s;
}

void read_item(construct_builder &builder, const clause &clause, enum clause_kind kind,
               const clause_variable &variable, const tree *arguments)
{
    item model = {};
    model.clause = kind;
    model.text = variable.text;
    model.location = variable.location;
    model.map_flags = clause.map_flags;
    model.op = clause.op;
    member_chain name = follow_members(arguments[0]), chain = follow_members(arguments[1]);
    if (!name.root) {
        refuse_item(model, REPORT_ERROR, "is not a variable");
        return;
    }
    tree named = name.root, named_size = TYPE_SIZE(TREE_TYPE(TREE_TYPE(named)));
    model.has_variable_length = named_size && TREE_CODE(named_size) != INTEGER_CST;
    model.is_member = chain.member || chain.loads || !chain.root;
    model.path = chain.path;
    /* A variable's own pointer may lead to its members.  */
    bool names_pointer = POINTER_TYPE_P(TREE_TYPE(TREE_TYPE(named)));
    bool is_indirect = !chain.root || chain.loads > (names_pointer && chain.member);
    span s = start_section(model, unshare_expr(arguments[1]));
    arguments += 2;
    /* this[0:1] is the whole object.  */
    size_t subscript_count = startswith(variable.text, "this[") ? 0 : variable.subscripts.count;
    tree declared = declared_length(s, named);
    std::vector<tree> repeated;
    if (subscript_count)
        repeated = repeated_lengths(s, variable, arguments, declared);
    if (!repeated.empty() && !apply_lengths(s, arguments, repeated))
        return;
    declared = declared ? value_on_entry(declared) : NULL_TREE;

    for (size_t i = repeated.size(); i < subscript_count; i++) {
        const subscript &subscript = variable.subscripts.at[i];
        tree lower = subscript.lower.first != subscript.lower.end ? *arguments++ : NULL_TREE;
        tree length = subscript.length.first != subscript.length.end ? *arguments++ : NULL_TREE;
        if (i == 0 && declared && !length && !subscript.is_element)
            length = arithmetic(MINUS_EXPR, declared, lower ? lower : integer_zero_node);
        if (may_mean_length(builder, s, variable, lower))
            length = arithmetic(PLUS_EXPR, std::exchange(lower, NULL_TREE), integer_one_node);
        if (!apply_subscript(s, subscript.is_element && !length, lower, length))
            return;
    }
    s.model.is_element = subscript_count && !s.extent && TREE_CODE(s.type) != ARRAY_TYPE;
    if (!subscript_count && declared && clause_table[kind].map != NO_MAP &&
        !means_target(s, variable) && !apply_subscript(s, false, NULL_TREE, declared))
        return;
    bool is_array = subscript_count || s.extent;
    if (!subscript_count && std_vector_pointer_type(s.type) && clause_table[kind].map != NO_MAP &&
        !apply_subscript(s, false, NULL_TREE, NULL_TREE))
        return;
    s.model.is_whole = !model.is_member && !is_array && !s.model.is_vector;
    bool is_target = !s.model.is_vector && means_target(s, variable);
    if (!is_target && !check_type(s))
        return;
    tree size = is_target ? name_target(s) : size_of_section(s);
    s.model.has_rows = !s.outermost.empty();
    if (s.model.has_rows) {
        if (!end_level(s))
            return;
        std::tie(s.start, size, s.base) = std::tie(s.outermost[0], s.outermost[1], s.outermost[2]);
    }

    unsigned own_pointers = names_pointer && !model.is_member && !s.model.is_whole;
    s.model.covers = !is_indirect && s.pointers_followed == own_pointers && kind != CLAUSE_ATTACH &&
                     kind != CLAUSE_DETACH;
    s.model.follows_pointer = s.pointers_followed > 0;
    s.model.holds_pointer = model.is_member && !is_indirect && s.pointers_followed == 1;
    if (model.is_member && (kind == CLAUSE_DEVICEPTR || kind == CLAUSE_USE_DEVICE))
        refuse_item(model, REPORT_ERROR, "is not a variable or a member of one");
    else if (!makes_copies(kind) || check_copied(s, size))
        add_item(builder, s, named, size);
}
