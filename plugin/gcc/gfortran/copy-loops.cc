#include "gcc/gfortran/copy-loops.h"

#include "gcc/common/tree-build.h"
#include "gcc/common/tree-search.h"
#include "gcc/fortran/generic.h"
#include "gcc/model/fortran-arrays.h"

loop_probe::loop_probe(tree loop, tree temporary, int stepped, copy_purpose purpose)
    : temporary(temporary), stepped(stepped)
{
    if (!(purpose == COPY_FOR_ASSIGNMENT ? follow_copies(loop) : follow(loop)) ||
        has_vector_subscript()) {
        address = NULL_TREE;
        return;
    }
    address = substitute_and_fold(address, indices);
    std::set<tree> inner = variables_declared_in(loop);
    if (depth != rank_of(TREE_TYPE(temporary)) ||
        find_node(address, [&](tree t) { return inner.count(t) || TREE_CODE(t) == CALL_EXPR; }))
        address = NULL_TREE;
}

/* The temporary whose data ADDRESS lies in, or null.  */
static tree temporary_at(tree address)
{
    tree found = NULL_TREE;
    if (TREE_CODE(address = tree_strip_nop_conversions(address)) != ADDR_EXPR)
        return found;
    find_node(get_base_address(TREE_OPERAND(address, 0)),
              [&](tree t) { return is_temporary(t, "atmp.") && (found = t); });
    return found;
}

void loop_probe::note_exit(tree test)
{
    if (TREE_CODE(test) != GT_EXPR || !indices.count(TREE_OPERAND(test, 0)))
        return;
    tree last = substitute_and_fold(TREE_OPERAND(test, 1), values);
    tree steps = arithmetic(MINUS_EXPR, last, indices[TREE_OPERAND(test, 0)]);
    trips.push_back(arithmetic(PLUS_EXPR, steps, number(1)));
}

/* TO and FROM are addresses.  */
bool loop_probe::find_copy(tree to, tree from)
{
    to = substitute_and_fold(to, values);
    from = substitute_and_fold(from, values);
    tree other = temporary_at(to);
    second = other == temporary ? NULL_TREE : other;
    copies_in = mentions(to, temporary);
    address = fold_convert(ptr_type_node, copies_in ? from : to);
    return copies_in != mentions(from, temporary);
}

static bool copies_bytes(tree t)
{
    return calls(t, "__builtin_memmove") || calls(t, "__builtin_memcpy");
}

/* Where the lengths are not constant, gfortran tests them, and the last copy cuts the string.  */
bool loop_probe::find_string_copy(tree statement)
{
    tree last = NULL_TREE;
    find_node(statement, [&](tree t) {
        last = copies_bytes(t) ? t : last;
        return false;
    });
    if (!last || !find_copy(CALL_EXPR_ARG(last, 0), CALL_EXPR_ARG(last, 1)))
        return false;
    length = as_number(substitute_and_fold(CALL_EXPR_ARG(last, 2), values));
    return true;
}

/* STATEMENT follows a copy.  Wide characters are padded by a loop, which counts bytes.  */
void loop_probe::add_padding(tree statement)
{
    if (calls(statement, "__builtin_memset"))
        length = arithmetic(PLUS_EXPR, length, CALL_EXPR_ARG(statement, 2));
    else if (TREE_CODE(statement) == MODIFY_EXPR && is_temporary(TREE_OPERAND(statement, 0), "i."))
        length = arithmetic(PLUS_EXPR, length, TREE_OPERAND(statement, 1));
}

/* Returns whether it has found the copy.  */
bool loop_probe::follow(tree statement)
{
    if (TREE_CODE(statement) == COND_EXPR)
        note_exit(COND_EXPR_COND(statement));
    if (TREE_CODE(statement) == BIND_EXPR || TREE_CODE(statement) == LOOP_EXPR)
        return follow(TREE_OPERAND(statement, TREE_CODE(statement) == BIND_EXPR));
    if (TREE_CODE(statement) == STATEMENT_LIST) {
        for (tree_stmt_iterator i = tsi_start(statement); !tsi_end_p(i); tsi_next(&i)) {
            if (!follow(tsi_stmt(i)))
                continue;
            if (copies_bytes(tsi_stmt(i)) && (tsi_next(&i), !tsi_end_p(i)))
                add_padding(tsi_stmt(i));
            return true;
        }
        return false;
    }
    if (TREE_CODE(statement) != MODIFY_EXPR)
        return find_string_copy(statement);
    tree to = TREE_OPERAND(statement, 0), from = TREE_OPERAND(statement, 1);
    if ((is_temporary(to, "S.") || is_temporary(to, "Q.")) && !indices.count(to))
        indices[to] =
            arithmetic(PLUS_EXPR, substitute_and_fold(from, values), number(depth++ == stepped));
    else if (VAR_P(to) && !indices.count(to))
        values[to] = substitute_and_fold(from, values);
    from = tree_strip_nop_conversions(from);
    return REFERENCE_CLASS_P(to) && REFERENCE_CLASS_P(from) &&
           find_copy(address_of(unshare_expr(to)), address_of(unshare_expr(from)));
}

/* The nests of a copy through a second temporary follow each other in one block.  Between them
   gfortran may reallocate the array, which does not always happen and is passed over.  */
bool loop_probe::follow_copies(tree block)
{
    tree body = BIND_EXPR_BODY(block);
    if (TREE_CODE(body) != STATEMENT_LIST)
        return follow(body);
    auto is_loop = [](tree t) { return TREE_CODE(t) == LOOP_EXPR; };
    bool has_moved = false;
    for (tree_stmt_iterator i = tsi_start(body); !tsi_end_p(i); tsi_next(&i)) {
        tree statement = tsi_stmt(i);
        if (has_moved && TREE_CODE(statement) == BIND_EXPR && !find_node(statement, is_loop))
            continue;
        if (!follow(statement))
            continue;
        if (!second)
            return true;
        temporary = second;
        has_moved = true;
        indices.clear();
        trips.clear();
        depth = 0;
    }
    return false;
}

bool loop_probe::has_vector_subscript() const
{
    std::set<tree> unread;
    return find_node(address, [&](tree t) {
        if (TREE_CODE(t) == ADDR_EXPR)
            unread.insert(TREE_OPERAND(t, 0));
        return REFERENCE_CLASS_P(t) && INTEGRAL_TYPE_P(TREE_TYPE(t)) && !unread.count(t) &&
               find_node(t, [&](tree node) { return indices.count(node); });
    });
}

tree describe_original(tree original, tree temporary, tree loop, copy_purpose purpose)
{
    int rank = rank_of(TREE_TYPE(temporary));
    tree result = build_sequence(
        {build_assignment(original, temporary),
         build_assignment(data_of(original), loop_probe(loop, temporary, -1, purpose).address)});
    for (int i = 0; i < rank; i++) {
        tree next = loop_probe(loop, temporary, rank - 1 - i, purpose).address;
        append_to_statement_list(
            build_assignment(stride_in(original, i), distance_between(next, data_of(original))),
            &result);
    }
    return result;
}
