/* Replaces each construct by calls of the runtime.  The walk carries the clauses that are around
   the statement at hand, since they decide how a region gets its variables.

     BEGIN (data, &a, ...);               call = {site, addresses, sizes};
     try { body }                         accrt_data_begin (&call);
     finally { END (data); }              try { body } finally { accrt_data_end (&call); }  */

#include "gcc/common/markers.h"
#include "gcc/common/symbols.h"
#include "gcc/common/tree-search.h"
#include "gcc/lower/changed-pointers.h"
#include "gcc/lower/lower.h"
#include "gcc/lower/references.h"
#include "gcc/model/directives.h"
#include "gcc/model/plain-loops.h"

std::map<unsigned, variable_notes> noted_variables;

namespace
{

class function_lowerer
{
  public:
    explicit function_lowerer(gimple_seq *body)
        : survey(*body), later(*body), results(find_possible_results(body, later))
    {
    }
    void lower_statements(gimple_seq *body, const enclosing_clauses &around);
    enclosing_clauses enter_openmp(enclosing_clauses around, gimple_seq body) const;

  private:
    function_survey survey;
    later_uses later;
    std::map<const construct *, possible_results> results;
    bool is_in_plain_copy = false;

    gimple *lower_construct(bound_construct &construct, gimple_seq body,
                            const enclosing_clauses &around);
    void lower_data(code_block &code, const bound_construct &construct, gimple_seq body,
                    const enclosing_clauses &around);
    void lower_compute(code_block &code, bound_construct &construct, gimple_seq body,
                       const enclosing_clauses &around);
    void lower_standard_loop(code_block &code, bound_construct &construct, gimple_seq body,
                             const enclosing_clauses &around);
};

struct walk_state {
    function_lowerer *lowerer;
    const enclosing_clauses &around;
};

} // namespace

/* The body that follows the BEGIN marker at POSITION, or null.  */
static gtry *body_after(gimple_stmt_iterator position, const construct *model)
{
    if (model->direct ||
        (directive_table[model->directive->kind].form != FORM_CONSTRUCT && model->part != ON_DATA))
        return nullptr;
    gsi_next(&position);
    return as_a<gtry *>(gsi_stmt(position));
}

static enclosing_clauses make_visible(const bound_construct &construct, enclosing_clauses around)
{
    if (const clause *clause = directive_find(construct.directive, CLAUSE_DEFAULT))
        around.default_clause = clause;
    for (bound_item item : construct.items) {
        if (item.clause == CLAUSE_PRIVATE || item.clause == CLAUSE_REDUCTION || item.is_inferred)
            continue;
        tree bias = build_zero_cst(ptrdiff_type_node), origin = NULL_TREE;
        if ((item.covers && !item.is_whole) || item.holds_pointer)
            bias = distance_between(item.covers ? item.start : item.pointer, variable_data(item));
        if (item.covers && item.is_through_pointer && construct.model->part == ON_DATA)
            origin = item.variable;
        item.start = item.is_vector ? item.start : null_pointer_node;
        item.pointer = item.covers ? null_pointer_node : item.pointer;
        around.items.push_back({item, construct.model, bias, origin});
    }
    return around;
}

/* OpenMP has already decided which variables reach the inside of its construct,
   and our temporaries are not among them.  The runtime still knows which
   pointer each section was written against.  */
enclosing_clauses function_lowerer::enter_openmp(enclosing_clauses around, gimple_seq body) const
{
    function_survey inside(body);
    for (auto [pointer, array] : survey.arrays)
        if (!inside.arrays.count(pointer))
            around.arrays_of_lost_size.insert(array);
    for (visible_item &visible : around.items) {
        visible.item.pointer = null_pointer_node;
        if (visible.origin || !visible.bias || !CONSTANT_CLASS_P(visible.bias) ||
            !CONSTANT_CLASS_P(visible.item.size))
            visible.bias = visible.origin = NULL_TREE;
    }
    return around;
}

static void count_data(code_block &code, tree call, int change, bool is_dynamic)
{
    code.add(runtime_call(code.where, "accrt_count_data",
                          {call, ssize_int(change), ssize_int(is_dynamic)}));
}

void function_lowerer::lower_data(code_block &code, const bound_construct &construct,
                                  gimple_seq body, const enclosing_clauses &around)
{
    enclosing_clauses inside = make_visible(construct, around);
    std::vector<tree *> kept;
    for (size_t i = around.items.size(); i < inside.items.size(); i++) {
        visible_item &own = inside.items[i];
        for (tree *value :
             {&own.item.size, &own.item.start, &own.item.pointer, &own.bias, &own.origin})
            if (*value)
                kept.push_back(value);
    }
    tree call = emit_call_record(code, construct, data_entries(construct), 0, nullptr, kept);
    count_data(code, call, 1, false);
    code.add(runtime_call(code.where, "accrt_data_begin", {call}));
    lower_statements(&body, inside);
    code_block end(code.where);
    count_data(end, call, -1, false);
    end.add(runtime_call(end.where, "accrt_data_end", {call}));
    gimple_seq cleanup = gimple_seq_alloc_with_stmt(end.finish());
    code.add(gimple_seq_alloc_with_stmt(gimple_build_try(body, cleanup, GIMPLE_TRY_FINALLY)));
}

void function_lowerer::lower_compute(code_block &code, bound_construct &construct, gimple_seq body,
                                     const enclosing_clauses &around)
{
    std::set<tree> changed_scalars;
    if (construct.directive->origin.model == FROM_STANDARD)
        changed_scalars = scalars_changed_in(body);
    introduce_stand_ins(&body, [](tree) { return true; });
    rebuild_closures(code, &body);
    region_survey region(body, survey);
    region.results = results[construct.model];
    region.changed = changed_scalars;
    lower_statements(&body, around);
    remove_stand_ins(&body, true);
    changed_pointers changed;
    if (construct.model->part == ON_KERNELS && construct.directive->origin.model == FROM_OPENACC &&
        !lang_GNU_Fortran())
        changed = save_changed_pointers(code, &body, tree_to_uhwi(construct.operands[CONSTRUCT_ID]),
                                        later);
    body = lower_privates(construct, construct.model->loop, code, body);
    lower_region(code, construct, body, make_visible(construct, around), survey, region);
    for (auto [pointer, last] : changed)
        code.assign(pointer, word_at(last, 0));
}

/* A region may call a procedure that has a "do concurrent", and then runs that as plain loops.  */
void function_lowerer::lower_standard_loop(code_block &code, bound_construct &construct,
                                           gimple_seq body, const enclosing_clauses &around)
{
    gimple_seq plain = copy_gimple_seq_and_replace_locals(body);
    is_in_plain_copy = true;
    lower_statements(&plain, around);
    is_in_plain_copy = false;
    walk_stmt_info info = {};
    walk_gimple_seq_mod(
        &plain,
        [](gimple_stmt_iterator *position, bool *, walk_stmt_info *) {
            if (enum marker marker = marker_of(gsi_stmt(*position));
                marker == MARKER_LOOP || marker == MARKER_BODY)
                gsi_replace(position, gimple_build_nop(), false);
            return NULL_TREE;
        },
        nullptr, &info);
    tree on_host = create_artificial_label(code.where), done = create_artificial_label(code.where);
    code.add_for_host(build1(GOTO_EXPR, void_type_node, on_host));
    code.add(plain);
    code.add(build1(GOTO_EXPR, void_type_node, done));
    code.add(build1(LABEL_EXPR, void_type_node, on_host));
    lower_compute(code, construct, body, around);
    code.add(build1(LABEL_EXPR, void_type_node, done));
}

static void stand_in_for_items(const bound_construct &construct, gimple_seq *body)
{
    introduce_stand_ins(body, [&](tree reference) {
        return std::any_of(
            construct.items.begin(), construct.items.end(),
            [&](const bound_item &item) { return item.variable == stand_in_for(reference); });
    });
}

gimple *function_lowerer::lower_construct(bound_construct &construct, gimple_seq body,
                                          const enclosing_clauses &around)
{
    static const std::map<directive_part, const char *> functions = {
        {ON_ENTER_DATA, "accrt_enter_data"},
        {ON_EXIT_DATA, "accrt_exit_data"},
        {ON_UPDATE, "accrt_update"},
        {ON_WAIT, "accrt_wait"},
        {ON_INIT, "accrt_init"},
        {ON_SHUTDOWN, "accrt_shutdown"},
        {ON_SET, "accrt_set"}};
    code_block code(construct.location);
    if (construct.model->part == ON_DATA) {
        lower_data(code, construct, body, around);
    } else if (construct.model->part & ON_COMPUTE &&
               construct.directive->origin.model == FROM_STANDARD &&
               !is_main_program(current_function_decl)) {
        lower_standard_loop(code, construct, body, around);
    } else if (construct.model->part & ON_COMPUTE) {
        lower_compute(code, construct, body, around);
    } else if (construct.model->part == ON_HOST_DATA) {
        lower_statements(&body, around);
        stand_in_for_items(construct, &body);
        code.add(lower_host_data(code, construct, body));
    } else if (construct.model->direct) {
        lower_launch(code, construct);
    } else if (construct.model->part == ON_LOOP) {
        if (construct.model->loop < 0)
            note_plain_loop(construct.directive);
        lower_statements(&body, around);
        stand_in_for_items(construct, &body);
        code.add(
            lower_privates(construct, is_in_plain_copy ? -1 : construct.model->loop, code, body));
    } else {
        tree call = emit_call_record(code, construct, data_entries(construct), 0);
        if (construct.model->part & (ON_ENTER_DATA | ON_EXIT_DATA))
            count_data(code, call, construct.model->part == ON_ENTER_DATA ? 1 : -1, true);
        code.add(runtime_call(code.where,
                              construct.directive->kind == DIRECTIVE_COMPARE
                                  ? "accrt_compare"
                                  : functions.at(construct.model->part),
                              {call}));
    }
    return code.finish();
}

void function_lowerer::lower_statements(gimple_seq *body, const enclosing_clauses &around)
{
    walk_state state = {this, around};
    walk_stmt_info info = {};
    info.info = &state;
    auto visit = [](gimple_stmt_iterator *position, bool *handled, walk_stmt_info *walk) {
        const walk_state &state = *(walk_state *)walk->info;
        gimple *stmt = gsi_stmt(*position);
        if (is_gimple_omp(stmt) && gimple_has_substatements(stmt)) {
            state.lowerer->lower_statements(
                gimple_omp_body_ptr(stmt),
                state.lowerer->enter_openmp(state.around, gimple_omp_body(stmt)));
            *handled = true;
        } else if (marker_of(stmt) == MARKER_BEGIN) {
            bound_construct construct = bind_construct(stmt);
            gtry *governed = body_after(*position, construct.model);
            if (governed)
                gsi_remove(position, false);
            gimple_seq inner = governed ? gimple_try_eval(governed) : nullptr;
            gsi_replace(position, state.lowerer->lower_construct(construct, inner, state.around),
                        false);
            *handled = true;
        }
        return NULL_TREE;
    };
    walk_gimple_seq_mod(body, visit, nullptr, &info);
}

/* GCC only lowers an inline definition that it might optimise, but a device may need it.  */
static void keep_inline_definition(tree callee)
{
    if (!callee || !DECL_EXTERNAL(callee) || !DECL_SAVED_TREE(callee) ||
        opt_for_fn(callee, optimize))
        return;
    gcc_options options = global_options;
    options.x_optimize = 1;
    DECL_FUNCTION_SPECIFIC_OPTIMIZATION(callee) =
        build_optimization_node(&options, &global_options_set);
}

void lower_function(function *fun)
{
    gimple_seq body = gimple_body(fun->decl);
    if (unit_has_atomics)
        lower_atomics(&body);
    bool has_constructs = false;
    for_each_statement(body, [&](gimple *stmt) {
        has_constructs |= marker_of(stmt) == MARKER_BEGIN;
        if (is_gimple_call(stmt))
            keep_inline_definition(gimple_call_fndecl(stmt));
    });
    unmap_locals_at_scope_exit(body);
    if (has_constructs) {
        function_lowerer(&body).lower_statements(&body, {});
        remove_stand_ins(&body, false);
    }
    wait_before_main_ends(body);
    gimple_set_body(fun->decl, body);
}
