#include "gcc/fortran/carriers.h"

#include "gcc/common/tree-search.h"
#include "gcc/fortran/designators.h"
#include "gcc/fortran/generic.h"
#include "gcc/fortran/views.h"
#include "gcc/model/directives.h"

extern "C" {
#include "fortran/rewrite.h"
}

namespace
{

/* A directive whose end has not been met.  */
struct open_node {
    size_t number;
    tree begin;
    std::vector<tree> carried;
    std::vector<tree> parts; /* of its body; only "atomic capture" has two */
};

class carrier_reader
{
  public:
    void visit(tree *statement, tree block);
    std::vector<carried_routine> routines;

  private:
    tree close(const open_node &open);
    tree read_list(const std::vector<tree> &statements, tree block);
};

} // namespace

const directive *node_directive(tree t)
{
    bool is_node = (TREE_CODE(t) == OACC_PARALLEL || TREE_CODE(t) == OACC_DATA) && OMP_CLAUSES(t) &&
                   TREE_CODE(OMP_CLAUSES(t)) == TREE_VEC;
    return is_node ? parsed_directives[tree_to_uhwi(TREE_VEC_ELT(OMP_CLAUSES(t), 0))] : nullptr;
}

bool is_compute_construct(tree t)
{
    return TREE_CODE(t) == OACC_PARALLEL;
}

std::vector<tree> carried_by(tree node)
{
    std::vector<tree> carried;
    for (int i = 1; i < TREE_VEC_LENGTH(OMP_CLAUSES(node)); i++)
        carried.push_back(TREE_VEC_ELT(OMP_CLAUSES(node), i));
    return carried;
}

std::vector<named_variable> variables_named_by(tree node)
{
    const directive *directive = node_directive(node);
    std::vector<named_variable> named;
    for (size_t i = 0, next = 1; i < directive->clauses.count; i++) {
        const clause &clause = directive->clauses.at[i];
        next += clause.expressions.count;
        for (size_t j = 0; j < clause.variables.count; j++) {
            if (tree *decl = &TREE_VEC_ELT(OMP_CLAUSES(node), (int)next); *decl)
                named.push_back({clause.kind, decl});
            next += 1 + subscript_count(clause.variables.at[j]);
        }
    }
    return named;
}

bool continues_concurrent(tree loop)
{
    return integer_nonzerop(TREE_VEC_ELT(OMP_FOR_CLAUSES(loop), 0));
}

static tree build_node(tree_code code, size_t tag, const std::vector<tree> &carried, tree body)
{
    tree node = make_node(code), operands = make_tree_vec((int)carried.size() + 1);
    TREE_VEC_ELT(operands, 0) = size_int(tag);
    for (size_t i = 0; i < carried.size(); i++)
        TREE_VEC_ELT(operands, i + 1) = carried[i];
    TREE_TYPE(node) = void_type_node;
    TREE_SIDE_EFFECTS(node) = true;
    OMP_BODY(node) = body;
    OMP_CLAUSES(node) = operands;
    return node;
}

/* What follows the prefix in the name of the carrier that T calls, or else an empty string.  */
static std::string_view carrier_of(tree t)
{
    const char *name = callee_of(t);
    return startswith(name, CARRIER_PREFIX) ? name + strlen(CARRIER_PREFIX) : "";
}

tree atomic_read_by(tree t)
{
    return carrier_of(t).substr(0, strlen("atomic")) == "atomic"
               ? build_fold_indirect_ref(CALL_EXPR_ARG(t, 0))
               : NULL_TREE;
}

/* A call with a constant argument has a block that declares the constant.  */
static tree without_block(tree statement)
{
    tree only =
        TREE_CODE(statement) == BIND_EXPR ? expr_single(BIND_EXPR_BODY(statement)) : NULL_TREE;
    return only ? only : statement;
}

/* The constant or variable whose address CALL passes, or null.  */
static tree scalar_argument(tree call)
{
    tree address = tree_strip_nop_conversions(CALL_EXPR_ARG(call, 0));
    if (!POINTER_TYPE_P(TREE_TYPE(address)) || !INTEGRAL_TYPE_P(TREE_TYPE(TREE_TYPE(address))))
        return NULL_TREE;
    tree object = build_fold_indirect_ref(address);
    return TREE_CODE(object) == CONST_DECL ? DECL_INITIAL(object) : object;
}

/* The value that CODE passes to its CALL.  */
static tree carried_value(tree code, tree call)
{
    tree value = scalar_argument(call);
    if (!value || CONSTANT_CLASS_P(value) || code == call)
        return value;
    if (tree list = TREE_CODE(code) == BIND_EXPR ? BIND_EXPR_BODY(code) : NULL_TREE;
        list && BIND_EXPR_VARS(code) == value && !DECL_CHAIN(value) && expr_last(list) == call &&
        STATEMENT_LIST_HEAD(list)->next == STATEMENT_LIST_TAIL(list))
        return TREE_OPERAND(expr_first(list), 1);
    tree result = create_tmp_var_raw(TYPE_MAIN_VARIANT(TREE_TYPE(value)));
    DECL_CONTEXT(result) = current_function_decl;
    replace_nodes(&code,
                  [&](tree t) { return t == call ? build_assignment(result, value) : NULL_TREE; });
    tree block = build3(BIND_EXPR, TREE_TYPE(result), result,
                        build2(COMPOUND_EXPR, TREE_TYPE(result), code, result), NULL_TREE);
    TREE_SIDE_EFFECTS(block) = true;
    return block;
}

static bool is_users_variable(tree t)
{
    if (!is_variable(t) || !DECL_NAME(t))
        return false;
    const char *name = get_name(t);
    return startswith(name, "__result") || startswith(name, "__tmp_") || dummy_behind(t) != t ||
           (ISALPHA(*name) && (!DECL_ARTIFICIAL(t) || TREE_CODE(t) == PARM_DECL));
}

/* The variable that CODE passes to its CALL, however it packs that.  */
static tree carried_name(tree code, tree call)
{
    tree argument = CALL_EXPR_ARG(call, 0), decl = find_node(argument, is_users_variable);
    decl = decl ? decl : find_node(code, is_users_variable);
    if (decl && !(TREE_READONLY(decl) && is_global_var(decl)))
        return dummy_behind(decl);
    auto is_constant = [](tree t) {
        return TREE_CODE(t) == CONST_DECL || TREE_CODE(t) == STRING_CST ||
               TREE_CODE(t) == CONSTRUCTOR || (VAR_P(t) && TREE_READONLY(t));
    };
    return find_node(code, is_constant) ? integer_zero_node : NULL_TREE;
}

/* Reads the names and values from STATEMENTS[NEXT] up to the one that has accplugin_body.  */
static std::vector<tree> read_carried(const std::vector<tree> &statements, size_t &next)
{
    std::vector<tree> carried;
    for (tree code = NULL_TREE;; next++) {
        tree call = find_node(statements[next], [](tree t) { return !carrier_of(t).empty(); });
        if (call && carrier_of(call) == "body")
            return carried;
        code = code ? build_sequence({code, statements[next]}) : statements[next];
        if (call)
            carried.push_back(
                (carrier_of(call) == "value" ? carried_value : carried_name)(code, call));
        code = call ? NULL_TREE : code;
    }
}

/* Takes gfortran's test and increment out of the CODE for "do i = i, i", which is

     while (1) { if (i > limit) goto exit; accplugin_body (); ...; cycle: i = i + 1; } exit:  */
static tree read_loop(tree code, const std::vector<tree> &carried)
{
    tree body = LOOP_EXPR_BODY(find_node(code, [](tree t) { return TREE_CODE(t) == LOOP_EXPR; }));
    tree list = BIND_EXPR_BODY(body);
    tree exit = find_node(body, [](tree t) { return TREE_CODE(t) == GOTO_EXPR; });
    tree marker = find_node(body, [](tree t) { return carrier_of(t) == "body"; });
    for (tree_stmt_iterator first; !mentions(tsi_stmt(first = tsi_start(list)), marker);)
        tsi_delink(&first);
    replace_nodes(&list, [&](tree t) {
        return t == marker ? build_empty_stmt(UNKNOWN_LOCATION) : NULL_TREE;
    });
    for (tree_stmt_iterator last; TREE_CODE(tsi_stmt(last = tsi_last(list))) != LABEL_EXPR;)
        tsi_delink(&last);
    for (size_t end = carried.size(); end > 0; end -= DO_OPERAND_COUNT)
        body = build_node(OACC_LOOP, end > DO_OPERAND_COUNT,
                          {&carried[end - DO_OPERAND_COUNT], carried.data() + end}, body);
    return build_sequence({body, build1(LABEL_EXPR, void_type_node, GOTO_DESTINATION(exit))});
}

/* gfortran declares temporaries, and the variables of a block construct, in the BLOCK around the
   whole run of statements.  Returns BODY in a block with those that were made between the
   statements BEGIN and END.  */
static tree with_own_variables(tree body, tree block, tree begin, tree end)
{
    auto made_at = [](tree call) {
        return DECL_UID(find_node(call, [](tree t) { return TREE_CODE(t) == CONST_DECL; }));
    };
    tree own = NULL_TREE, *last = &own, scope = BIND_EXPR_BLOCK(block);
    for (tree *link = &BIND_EXPR_VARS(block); tree decl = *link;) {
        if (!VAR_P(decl) || is_global_var(decl) || DECL_UID(decl) < made_at(begin) ||
            DECL_UID(decl) > made_at(end)) {
            link = &DECL_CHAIN(decl);
            continue;
        }
        if (scope && BLOCK_VARS(scope) == decl)
            BLOCK_VARS(scope) = DECL_CHAIN(decl);
        *link = std::exchange(DECL_CHAIN(decl), NULL_TREE);
        *std::exchange(last, &DECL_CHAIN(decl)) = decl;
    }
    tree result = build3(BIND_EXPR, void_type_node, own, body, NULL_TREE);
    TREE_SIDE_EFFECTS(result) = true;
    return result;
}

tree carrier_reader::close(const open_node &open)
{
    const directive *directive = parsed_directives[open.number];
    tree body = open.parts[0];
    if (directive->kind == DIRECTIVE_ROUTINE) {
        auto is_target = [](tree t) { return TREE_CODE(t) == FUNCTION_DECL; };
        tree call = find_node(body, [](tree t) { return carrier_of(t) == "procedure"; });
        routines.push_back({directive, call ? find_node(CALL_EXPR_ARG(call, 0), is_target) : call});
        return NULL_TREE;
    }
    if (directive->kind == DIRECTIVE_ATOMIC)
        return fortran_read_atomic(directive, open.parts);
    if (directive_is(directive, ON_COMPUTE))
        return build_node(OACC_PARALLEL, open.number, open.carried, body);
    bool has_body = directive_table[directive->kind].form == FORM_CONSTRUCT ||
                    directive->kind == DIRECTIVE_DECLARE;
    return build_node(OACC_DATA, open.number, open.carried, has_body ? body : NULL_TREE);
}

tree carrier_reader::read_list(const std::vector<tree> &statements, tree block)
{
    std::vector<open_node> open = {{0, NULL_TREE, {}, {alloc_stmt_list()}}};
    auto add = [&](tree code) { append_to_statement_list_force(code, &open.back().parts.back()); };
    auto innermost = [&] {
        return open.size() > 1 ? parsed_directives[open.back().number] : nullptr;
    };
    auto close_innermost = [&] {
        tree node = close(open.back());
        open.pop_back();
        add(node);
    };
    for (size_t i = 0; i < statements.size(); i++) {
        tree statement = without_block(statements[i]);
        std::string_view carrier = carrier_of(statement);
        if (carrier == "begin") {
            open.push_back({tree_to_uhwi(scalar_argument(statement)),
                            statement,
                            read_carried(statements, ++i),
                            {alloc_stmt_list()}});
        } else if (carrier == "do") {
            std::vector<tree> carried = read_carried(statements, ++i);
            add(read_loop(statements[i], carried));
            if (innermost() && directive_is(innermost(), ON_LOOP))
                close_innermost();
        } else if (carrier == "body") {
            open.back().parts.push_back(alloc_stmt_list());
        } else if (carrier == "end") {
            open_node &ended = open.back();
            if (!innermost() || ended.number != tree_to_uhwi(scalar_argument(statement)))
                continue;
            if (directive_is(innermost(), ON_COMPUTE) &&
                block != DECL_SAVED_TREE(current_function_decl))
                ended.parts[0] = with_own_variables(ended.parts[0], block, ended.begin, statement);
            close_innermost();
        } else if (carrier != "impure") {
            add(statements[i]);
        }
    }
    while (const directive *unended = innermost()) {
        if (unended->kind != DIRECTIVE_DECLARE)
            report(REPORT_ERROR, unended->location,
                   "this '%s' and its end are not in the same block of statements",
                   directive_spelling(unended));
        close_innermost();
    }
    return open[0].parts[0];
}

/* BLOCK is the BIND_EXPR around STATEMENT.  */
void carrier_reader::visit(tree *statement, tree block)
{
    /* gfortran gives the main program a construct for the variables that its modules declare.  */
    while (*statement && TREE_CODE(*statement) == OACC_DATA && !node_directive(*statement))
        *statement = OMP_BODY(*statement);
    tree t = *statement;
    if (t && TREE_CODE(t) == STATEMENT_LIST) {
        std::vector<tree> statements;
        for (tree_stmt_iterator i = tsi_start(t); !tsi_end_p(i); tsi_next(&i))
            statements.push_back(tsi_stmt(i));
        *statement = read_list(statements, block);
        for (tree_stmt_iterator i = tsi_start(*statement); !tsi_end_p(i); tsi_next(&i))
            visit(tsi_stmt_ptr(i), block);
    } else if (t && EXPR_P(t) && VOID_TYPE_P(TREE_TYPE(t) ? TREE_TYPE(t) : void_type_node)) {
        for (int i = 0; i < TREE_OPERAND_LENGTH(t); i++)
            visit(&TREE_OPERAND(t, i), TREE_CODE(t) == BIND_EXPR ? t : block);
    }
}

/* What the call T of an operator of the module accplugin_logicals means, or null.  */
static tree logical_comparison(tree t)
{
    bool is_same = startswith(callee_of(t), CARRIER_PREFIX "same");
    if (!is_same && !startswith(callee_of(t), CARRIER_PREFIX "other"))
        return NULL_TREE;
    auto operand = [&](int i) {
        tree value = build_fold_indirect_ref(CALL_EXPR_ARG(t, i));
        return fold_convert(TREE_TYPE(t),
                            TREE_CODE(value) == CONST_DECL ? DECL_INITIAL(value) : value);
    };
    return build2(is_same ? EQ_EXPR : NE_EXPR, TREE_TYPE(t), operand(0), operand(1));
}

std::vector<carried_routine> fortran_read_carriers(tree *body)
{
    if (!find_node(*body,
                   [](tree t) { return !carrier_of(t).empty() || TREE_CODE(t) == OACC_DATA; }))
        return {};
    replace_nodes(body, logical_comparison);
    carrier_reader reader;
    reader.visit(body, NULL_TREE);
    return reader.routines;
}
