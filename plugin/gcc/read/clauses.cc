/* From the expressions and variables of a directive to the operands of its constructs.  */

#include "gcc/common/tree-build.h"
#include "gcc/read/read.h"

extern "C" {
#include "kernel/tiling.h"
}

tree fold_constants(tree expression)
{
    if (VAR_P(expression) && TREE_READONLY(expression) && !TREE_THIS_VOLATILE(expression) &&
        DECL_INITIAL(expression) && TREE_CODE(DECL_INITIAL(expression)) != ERROR_MARK &&
        INTEGRAL_TYPE_P(TREE_TYPE(expression))) {
        tree initial = DECL_INITIAL(expression);
        DECL_INITIAL(expression) = NULL_TREE; /* it may mention the variable */
        tree value = fold_constants(initial);
        DECL_INITIAL(expression) = initial;
        return TREE_CODE(value) == INTEGER_CST ? fold_convert(TREE_TYPE(expression), value)
                                               : expression;
    }
    if (!UNARY_CLASS_P(expression) && !BINARY_CLASS_P(expression))
        return expression;
    tree copy = copy_node(expression);
    for (int i = 0; i < TREE_OPERAND_LENGTH(copy); i++)
        TREE_OPERAND(copy, i) = fold_constants(TREE_OPERAND(copy, i));
    return fold(copy);
}

static construct_builder new_construct(const directive *directive, unsigned part)
{
    constructs.push_back(new construct{directive, (directive_part)part, {}, 0, -1});
    tree unset = number(ACCRT_SIZE_DEFAULT);
    return {constructs.back(),
            {build_int_cst(integer_type_node, (int)constructs.size() - 1), number(true),
             number(ACCRT_ASYNC_SYNC), unset, unset, unset, number(0), number(0), number(0),
             number(0)},
            {},
            {},
            {},
            NULL_TREE,
            0,
            nullptr};
}

static tree integer_argument(const clause &clause, tree value)
{
    if (value && INTEGRAL_TYPE_P(TREE_TYPE(value)))
        return fold_convert(ptrdiff_type_node, fold_constants(value));
    report(REPORT_ERROR, clause.location, "the argument of '%s' must be an integer",
           clause_table[clause.kind].spelling);
    return number(1);
}

static tree positive_argument(const clause &clause, tree value)
{
    value = integer_argument(clause, value);
    bool is_constant = TREE_CODE(value) == INTEGER_CST;
    if (is_constant ? tree_int_cst_sgn(value) > 0 : clause.kind != CLAUSE_COLLAPSE)
        return value;
    report(REPORT_ERROR, clause.location, "the argument of '%s' must be a positive %s",
           clause_table[clause.kind].spelling, is_constant ? "number" : "constant");
    return number(1);
}

static tree count_argument(const clause &clause, tree value)
{
    value = integer_argument(clause, value);
    if (TREE_CODE(value) == INTEGER_CST && tree_int_cst_sgn(value) < 0)
        report(REPORT_ERROR, clause.location, "the argument of '%s' cannot be negative",
               clause_table[clause.kind].spelling);
    return value;
}

static unsigned named_types(const directive *directive)
{
    unsigned types = 0;
    for (size_t i = 0; i < directive->clauses.count; i++)
        if (directive->clauses.at[i].device_types != ACCRT_TYPE_ANY)
            types |= directive->clauses.at[i].device_types;
    return types;
}

/* VALUE where CLAUSE is for the current device, and otherwise what the operand WHICH was.
   "*" means the types that no other clause names.  */
static void set_operand(construct_builder &builder, size_t which, const clause &clause, tree value)
{
    bool is_rest = clause.device_types == ACCRT_TYPE_ANY;
    unsigned types = is_rest ? named_types(builder.model->directive) : clause.device_types;
    if (types) {
        tree is_named = runtime_call(clause.location, "accrt_device_is", {number(types)});
        value = build3(COND_EXPR, ptrdiff_type_node,
                       build2(is_rest ? EQ_EXPR : NE_EXPR, boolean_type_node, is_named, number(0)),
                       value, builder.operands[which]);
    }
    builder.operands[which] = value;
}

static void enable_only_if(tree &enabled, tree_code test, tree value)
{
    tree holds = fold_build2(test, boolean_type_node, value, number(0));
    enabled = fold_build3(COND_EXPR, ptrdiff_type_node, holds, enabled, number(0));
}

static void read_waits(construct_builder &builder, const clause &clause, const tree *arguments)
{
    if (clause.has_device_number)
        builder.operands[CONSTRUCT_DEVICE_NUMBER] = integer_argument(clause, arguments[0]);
    for (size_t i = clause.has_device_number; i < clause.expressions.count; i++)
        builder.waits.push_back(integer_argument(clause, arguments[i]));
    if (builder.model->wait_count != ACCRT_WAIT_ALL)
        builder.model->wait_count =
            clause.expressions.count ? (intptr_t)builder.waits.size() : +ACCRT_WAIT_ALL;
}

static void read_expressions(construct_builder &builder, const clause &clause,
                             const tree *arguments)
{
    tree *operands = builder.operands;
    tree first = clause.expressions.count ? arguments[0] : NULL_TREE;
    switch (clause.kind) {
    case CLAUSE_IF:
        enable_only_if(operands[CONSTRUCT_ENABLED], NE_EXPR, integer_argument(clause, first));
        break;
    case CLAUSE_SELF:
        enable_only_if(operands[CONSTRUCT_ENABLED], EQ_EXPR,
                       first ? integer_argument(clause, first) : number(1));
        break;
    case CLAUSE_ASYNC:
    case CLAUSE_DEFAULT_ASYNC:
        set_operand(builder, CONSTRUCT_ASYNC, clause,
                    first ? integer_argument(clause, first) : number(ACCRT_ASYNC_NOVAL));
        break;
    case CLAUSE_NUM_GANGS:
        for (size_t i = 1; i < 3; i++)
            if (i < clause.expressions.count || !integer_zerop(operands[CONSTRUCT_GANGS_2 + i - 1]))
                set_operand(builder, CONSTRUCT_GANGS_2 + i - 1, clause,
                            i < clause.expressions.count ? positive_argument(clause, arguments[i])
                                                         : number(1));
        [[fallthrough]];
    case CLAUSE_NUM_WORKERS:
    case CLAUSE_VECTOR_LENGTH:
        set_operand(builder, CONSTRUCT_GANGS + (clause.kind - CLAUSE_NUM_GANGS), clause,
                    positive_argument(clause, first));
        break;
    case CLAUSE_DEVICE_NUM:
        operands[CONSTRUCT_DEVICE_NUMBER] = integer_argument(clause, first);
        break;
    case CLAUSE_GRID:
    case CLAUSE_BLOCK:
        for (size_t i = 0; i < clause.expressions.count; i++)
            builder.direct[(clause.kind == CLAUSE_GRID ? DIRECT_GRID : DIRECT_BLOCK) + i] =
                (clause.kind == CLAUSE_GRID ? count_argument : positive_argument)(clause,
                                                                                  arguments[i]);
        break;
    case CLAUSE_SHARED: builder.direct[DIRECT_SHARED] = count_argument(clause, first); break;
    case CLAUSE_WAIT: read_waits(builder, clause, arguments); break;
    default: break;
    }
}

/* The size in gang(n), worker(n) or vector(n) is the region's, unless that has its own.  */
static void read_level(reading &r, const clause &clause, const tree *arguments,
                       construct_builder *compute)
{
    if (clause.dimension_at) {
        tree dimension = integer_argument(clause, arguments[clause.dimension_at - 1]);
        if (!tree_fits_uhwi_p(dimension) || tree_to_uhwi(dimension) - 1 > 2)
            report(REPORT_ERROR, clause.location, "the gang dimension must be 1, 2 or 3");
        else
            r.loop.gang_dimension = tree_to_uhwi(dimension);
    }
    if (clause.is_static)
        r.loop.chunk =
            clause.chunk_at ? positive_argument(clause, arguments[clause.chunk_at - 1]) : number(0);
    if (!clause.size_at || !compute)
        return;
    const char *name = clause_table[CLAUSE_NUM_GANGS + (clause.kind - CLAUSE_GANG)].spelling;
    if (compute->model->part != ON_KERNELS)
        report(REPORT_WARNING, clause.location,
               "only a loop in 'kernels' may give a size; write '%s' on the compute construct",
               name);
    tree size = positive_argument(clause, arguments[clause.size_at - 1]);
    tree &operand = compute->operands[CONSTRUCT_GANGS + (clause.kind - CLAUSE_GANG)];
    if (is_default_size(operand) && (TREE_CONSTANT(size) || compute == &r.main))
        operand = size;
}

/* The first size is that of the innermost loop.  One that is not constant counts as "*".  */
static ir_tiling *read_tile_sizes(const clause &clause, const tree *arguments)
{
    ir_tiling *tiling = ARENA_NEW(ir_tiling);
    for (size_t i = 0; i < clause.tile_count; i++)
        LIST_PUSH(tiling->sizes, 0);
    for (size_t i = 0; i < clause.expressions.count; i++) {
        tree value = positive_argument(clause, arguments[i]);
        if (tree_fits_uhwi_p(value))
            tiling->sizes.at[clause.tile_count - 1 - clause.tile_places.at[i]] =
                MIN(tree_to_uhwi(value), INT32_MAX);
    }
    return tiling;
}

static void read_loop_clause(reading &r, const clause &clause, const tree *arguments,
                             construct_builder *compute)
{
    if (clause_table[clause.kind].argument == ARGUMENT_LEVEL) {
        read_level(r, clause, arguments, compute);
        return;
    }
    if (clause.kind == CLAUSE_TILE) {
        r.loop.tiling = read_tile_sizes(clause, arguments);
        r.depth = MAX(r.depth, clause.tile_count);
        return;
    }
    size_t depth = 0;
    for (size_t i = 0; i < clause.expressions.count; i++) {
        tree value = positive_argument(clause, arguments[i]);
        depth = clause.kind == CLAUSE_COLLAPSE ? tree_to_uhwi(value) : depth;
    }
    r.depth = MAX(r.depth, depth);
}

static bool is_in_data_clause(const directive *directive, const clause_variable &variable)
{
    for (size_t i = 0; i < directive->clauses.count; i++) {
        const clause &clause = directive->clauses.at[i];
        if (clause_table[clause.kind].map == NO_MAP && clause.kind != CLAUSE_DEVICEPTR)
            continue;
        for (size_t j = 0; j < clause.variables.count; j++)
            if (strcmp(directive->tokens[clause.variables.at[j].name].text,
                       directive->tokens[variable.name].text) == 0)
                return true;
    }
    return false;
}

static void read_variable(reading &r, const clause &clause, const clause_variable &variable,
                          const tree *arguments, const std::function<item_reader> &read_item)
{
    if (clause.kind == CLAUSE_LINK)
        return;
    unsigned errors = report_error_count;
    bool is_for_loop = r.loop.model && (!r.main.model || clause_table[clause.kind].parts & ON_LOOP);
    read_item(is_for_loop ? r.loop : r.main, clause, clause.kind, variable, arguments);
    if (clause.kind == CLAUSE_REDUCTION && r.main.model && report_error_count == errors &&
        !is_in_data_clause(r.directive, variable))
        read_item(r.main, clause, CLAUSE_COPY, variable, arguments);
}

size_t argument_count(const clause_variable &variable)
{
    size_t count = 2;
    for (size_t i = 0; i < variable.subscripts.count; i++)
        for (token_range range :
             {variable.subscripts.at[i].lower, variable.subscripts.at[i].length})
            count += range.first != range.end;
    return count;
}

void size_at_launch(construct_builder &compute, construct_builder &part, size_t index)
{
    tree &largest = compute.operands[CONSTRUCT_ARRAY_BYTES];
    item &item = part.model->items[index];
    tree size = part.item_operands[index * ITEM_OPERAND_COUNT + ITEM_SIZE];
    /* As unsigned numbers, so that the runtime sees a negative one.  */
    item.is_sized_at_launch =
        makes_copies(item.clause) && !TREE_CONSTANT(size) && !TREE_SIDE_EFFECTS(size);
    if (item.is_sized_at_launch)
        largest = fold_convert(ptrdiff_type_node,
                               fold_build2(MAX_EXPR, size_type_node,
                                           fold_convert(size_type_node, largest),
                                           fold_convert(size_type_node, unshare_expr(size))));
}

reading read_clauses(const directive *directive, const tree *arguments, construct_builder *compute,
                     const std::function<item_reader> &read_item)
{
    unsigned parts = directive_table[directive->kind].parts;
    reading r = {directive, {}, {}, 1};
    /* Within a function, that is a data construct up to the end of the block.  */
    if (parts == ON_DECLARE)
        parts = ON_DATA;
    if (parts == ON_BLOCK)
        parts = ON_LOOP;
    if (parts & ~ON_LOOP)
        r.main = new_construct(directive, parts & ~ON_LOOP);
    if (parts == ON_LAUNCH) {
        r.main.direct.assign(DIRECT_SHARED, number(1));
        r.main.direct.push_back(number(0));
    }
    if (parts & ON_LOOP)
        r.loop = new_construct(directive, ON_LOOP);
    for (size_t i = 0; i < directive->clauses.count; i++) {
        const clause &clause = directive->clauses.at[i];
        if (r.loop.model && clause_table[clause.kind].parts & ON_LOOP)
            read_loop_clause(r, clause, arguments, r.main.model ? &r.main : compute);
        else if (construct_builder &owner = r.main.model ? r.main : r.loop; owner.model)
            read_expressions(owner, clause, arguments);
        arguments += clause.expressions.count;
        for (size_t j = 0; j < clause.variables.count; j++) {
            read_variable(r, clause, clause.variables.at[j], arguments, read_item);
            arguments += argument_count(clause.variables.at[j]);
        }
    }
    for (construct_builder *part : {&r.main, &r.loop})
        for (size_t i = 0;
             directive_is(directive, ON_COMPUTE) && part->model && i < part->model->items.size();
             i++)
            size_at_launch(r.main, *part, i);
    return r;
}
