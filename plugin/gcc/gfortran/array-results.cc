/* For a = f (), gfortran mostly lets f write into "a", as NVIDIA's compiler does, so the regions of f
   set the device's copy of "a".  But if "a" is a pointer or a target, or f might read it, the result
   comes through a temporary and is assigned on the host alone.  The runtime is told of those:

     temporary.data = own;                     temporary.data = own;
                                               accrt_begin_result (watch, &temporary);
     f (&temporary);                           f (&temporary);
     copy the temporary to a;                  copy the temporary to a;
                                               accrt_end_result (watch, &descriptor of a);  */

#include "gcc/common/tree-build.h"
#include "gcc/common/tree-search.h"
#include "gcc/gfortran/copy-loops.h"
#include "gcc/gfortran/gfortran.h"
#include "gcc/model/fortran-arrays.h"

extern "C" {
#include "abi/abi.h"
}

/* Adds the statements that run one after the other.  */
static void list_statements(tree *statement, std::vector<tree *> &list)
{
    if (!*statement)
        return;
    if (TREE_CODE(*statement) == STATEMENT_LIST) {
        for (tree_stmt_iterator i = tsi_start(*statement); !tsi_end_p(i); tsi_next(&i))
            list_statements(tsi_stmt_ptr(i), list);
    } else if (TREE_CODE(*statement) == TRY_FINALLY_EXPR) {
        list_statements(&TREE_OPERAND(*statement, 0), list);
    } else {
        list.push_back(statement);
    }
}

static bool contains_addresses(tree type)
{
    type = strip_array_types(type);
    if (!RECORD_OR_UNION_TYPE_P(type))
        return POINTER_TYPE_P(type);
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
        if (contains_addresses(TREE_TYPE(field)))
            return true;
    return false;
}

/* The temporary that STATEMENT gives memory, or null.  */
static tree temporary_placed_by(tree statement)
{
    if (TREE_CODE(statement) != MODIFY_EXPR || integer_zerop(TREE_OPERAND(statement, 1)))
        return NULL_TREE;
    tree to = TREE_OPERAND(statement, 0), base = get_base_address(to);
    return base && is_temporary(base, "atmp.") && operand_equal_p(to, data_of(base)) ? base
                                                                                     : NULL_TREE;
}

/* A function's array result comes back through its first argument.  */
static bool is_call_for(tree statement, tree temporary)
{
    if (TREE_CODE(statement) != CALL_EXPR || !call_expr_nargs(statement) ||
        startswith(callee_of(statement), "_gfortran_"))
        return false;
    tree first = tree_strip_nop_conversions(CALL_EXPR_ARG(statement, 0));
    return TREE_CODE(first) == ADDR_EXPR && TREE_OPERAND(first, 0) == temporary;
}

static bool assigns_from(tree statement, tree temporary)
{
    if (TREE_CODE(statement) != BIND_EXPR || !mentions(statement, temporary))
        return false;
    loop_probe probe(statement, temporary, -1, COPY_FOR_ASSIGNMENT);
    std::set<tree> inner = variables_declared_in(statement);
    auto is_known = [&](tree count) {
        return !find_node(count, [&](tree t) { return inner.count(t); });
    };
    return probe.address && !probe.copies_in &&
           std::count_if(probe.trips.begin(), probe.trips.end(), is_known) ==
               rank_of(TREE_TYPE(temporary));
}

/* The array's shape is that of LOOP, which may transpose TEMPORARY.  */
static tree describe_assigned(tree original, tree temporary, tree loop)
{
    tree result = describe_original(original, temporary, loop, COPY_FOR_ASSIGNMENT);
    int dimension = rank_of(TREE_TYPE(temporary));
    loop_probe probe(loop, temporary, -1, COPY_FOR_ASSIGNMENT);
    if (probe.length) {
        tree field = named_component(named_component(original, "dtype"), "elem_len");
        result = build_sequence({result, build_assignment(field, probe.length)});
    }
    for (tree count : probe.trips) {
        dimension--;
        result = build_sequence({result,
                                 build_assignment(bound_in(original, dimension, false), number(1)),
                                 build_assignment(bound_in(original, dimension, true), count)});
    }
    return result;
}

static void announce_result(tree block, tree temporary, tree *call, tree *loop)
{
    location_t where = UNKNOWN_LOCATION;
    find_node(block, [&](tree t) { return (where = EXPR_LOCATION(t)) != UNKNOWN_LOCATION; });
    tree watch = add_variable(block, build_array_type_nelts(ptr_type_node, ACCRT_WATCH_WORDS));
    tree original = add_variable(block, TREE_TYPE(temporary));
    tree described = describe_assigned(original, temporary, *loop);
    *call = build_sequence({call_if_linked(where, "accrt_begin_result",
                                           {address_of(watch), address_of(temporary)}, false),
                            *call});
    tree has_addresses = number(contains_addresses(element_of(TREE_TYPE(temporary))));
    *loop = build_sequence(
        {*loop, described,
         call_if_linked(where, "accrt_end_result",
                        {address_of(watch), address_of(original), has_addresses}, true)});
}

static void announce_results_in(tree block)
{
    std::vector<tree *> list;
    list_statements(&BIND_EXPR_BODY(block), list);
    for (auto start = list.begin(); start != list.end(); ++start) {
        tree temporary = temporary_placed_by(**start);
        if (!temporary)
            continue;
        auto call =
            std::find_if(start, list.end(), [&](tree *t) { return is_call_for(*t, temporary); });
        auto loop =
            std::find_if(call, list.end(), [&](tree *t) { return assigns_from(*t, temporary); });
        if (loop != list.end())
            announce_result(block, temporary, *call, *loop);
    }
}

void fortran_announce_results(tree function)
{
    for (tree block : host_blocks(DECL_SAVED_TREE(function)))
        announce_results_in(block);
}
