#include "gcc/c/openmp-regions.h"

#include "gcc/c/gcc-c-family.h"
#include "gcc/c/pragma.h"
#include "gcc/c/read.h"
#include "gcc/common/markers.h"
#include "gcc/common/tree-build.h"
#include "gcc/common/tree-search.h"
#include "gcc/model/declarations.h"
#include "gcc/model/directives.h"

namespace
{

/* A directive in tokens, some of which stand for trees.  */
class spelling
{
  public:
    /* The arguments that a marker needs for the expression or variable that starts at each token.  */
    std::map<const acc_token *, std::vector<tree>> arguments;

    void add_words(const std::string &words, location_t where);
    void add_clause(tree clause);
    openmp_directive parse(location_t where);

  private:
    std::vector<acc_token> tokens;
    std::map<size_t, std::vector<tree>> values;

    void add_value(const char *text, const std::vector<tree> &trees, location_t where);
    void add_variable(tree clause);
};

} // namespace

static std::map<const directive *, std::pair<openmp_directive, const acc_token **>> targets;

void openmp_note_target(const openmp_directive &source, const made_directive &made)
{
    targets[made.directive] = {source, made.sources};
}

void spelling::add_words(const std::string &words, location_t where)
{
    for (size_t start = 0, end; start < words.size(); start = end + 1) {
        end = std::min(words.find(' ', start), words.size());
        tokens.push_back({arena_format("%s", words.substr(start, end - start).c_str()),
                          (bool)ISALPHA(words[start]), where});
    }
}

void spelling::add_value(const char *text, const std::vector<tree> &trees, location_t where)
{
    values[tokens.size()] = trees;
    tokens.push_back({text, true, where});
}

/* GCC has made a section of a reduction an array at an offset.  */
void spelling::add_variable(tree clause)
{
    location_t where = OMP_CLAUSE_LOCATION(clause);
    tree object = OMP_CLAUSE_DECL(clause), variable = find_node(object, is_variable);
    bool is_section = TREE_CODE(object) == MEM_REF;
    if (!variable || (is_section && (TREE_CODE(TREE_OPERAND(object, 0)) == POINTER_PLUS_EXPR))) {
        report(REPORT_SORRY, where,
               "this variable or section in a construct within a target region");
        return;
    }
    const char *name = DECL_NAME(variable) ? get_name(variable) : "variable";
    tree named = TREE_CODE(TREE_TYPE(variable)) == REFERENCE_TYPE
                     ? build_fold_indirect_ref(variable)
                     : variable;
    TREE_ADDRESSABLE(variable) |= named == variable;
    tree address = named == variable
                       ? build_fold_addr_expr(named)
                       : build1(NOP_EXPR, build_pointer_type(TREE_TYPE(named)), variable);
    if (!is_section) {
        add_value(name, {address, unshare_expr(address)}, where);
        return;
    }
    tree offset = fold_convert(sizetype, TREE_OPERAND(object, 1)), type = TREE_TYPE(object);
    tree lower = size_binop(EXACT_DIV_EXPR, offset, TYPE_SIZE_UNIT(TREE_TYPE(type)));
    tree length = size_binop(PLUS_EXPR, fold_convert(sizetype, TYPE_MAX_VALUE(TYPE_DOMAIN(type))),
                             size_one_node);
    add_value(name, {address, unshare_expr(address), lower, length}, where);
    add_words("[ lower : length ]", where);
}

static const char *reduction_spelling(tree reduction)
{
    static const std::map<tree_code, const char *> operators = {
        {PLUS_EXPR, "+"},         {MINUS_EXPR, "+"},      {MULT_EXPR, "*"},    {MAX_EXPR, "max"},
        {MIN_EXPR, "min"},        {BIT_AND_EXPR, "&"},    {BIT_IOR_EXPR, "|"}, {BIT_XOR_EXPR, "^"},
        {TRUTH_ANDIF_EXPR, "&&"}, {TRUTH_ORIF_EXPR, "||"}};
    auto found = operators.find(OMP_CLAUSE_REDUCTION_CODE(reduction));
    if (OMP_CLAUSE_REDUCTION_INSCAN(reduction) || OMP_CLAUSE_REDUCTION_TASK(reduction))
        return OMP_CLAUSE_REDUCTION_TASK(reduction) ? "task , +" : "inscan , +";
    return found == operators.end() || OMP_CLAUSE_REDUCTION_PLACEHOLDER(reduction) ? "own"
                                                                                   : found->second;
}

void spelling::add_clause(tree clause)
{
    omp_clause_code code = OMP_CLAUSE_CODE(clause);
    location_t where = OMP_CLAUSE_LOCATION(clause);
    std::string name = omp_clause_code_name[code];
    auto add_expression = [&](const std::string &head) {
        tree value = OMP_CLAUSE_OPERAND(clause, 0);
        add_words(head, where);
        add_value(integer_onep(value) ? "1" : "value", {unshare_expr(value)}, where);
        add_words(")", where);
    };
    switch (code) {
    case OMP_CLAUSE_REDUCTION:
        name += std::string(" ( ") + reduction_spelling(clause) + " :";
        break;
    case OMP_CLAUSE_LASTPRIVATE:
        name += OMP_CLAUSE_LASTPRIVATE_CONDITIONAL(clause) ? " ( conditional :" : " (";
        break;
    case OMP_CLAUSE_FIRSTPRIVATE:
    case OMP_CLAUSE_PRIVATE: name += " ("; break;
    case OMP_CLAUSE_NUM_TEAMS:
    case OMP_CLAUSE_THREAD_LIMIT:
    case OMP_CLAUSE_NUM_THREADS:
    case OMP_CLAUSE_COLLAPSE: return add_expression(name + " (");
    case OMP_CLAUSE_IF: return add_expression("if ( parallel :");
    case OMP_CLAUSE_DIST_SCHEDULE:
        return OMP_CLAUSE_OPERAND(clause, 0) ? add_expression(name + " ( static ,") : void();
    case OMP_CLAUSE_BIND:
        return add_words(OMP_CLAUSE_BIND_KIND(clause) == OMP_CLAUSE_BIND_TEAMS ? "bind ( teams )"
                                                                               : "bind ( thread )",
                         where);
    case OMP_CLAUSE_DEFAULT:
        return add_words(OMP_CLAUSE_DEFAULT_KIND(clause) == OMP_CLAUSE_DEFAULT_SHARED ||
                                 OMP_CLAUSE_DEFAULT_KIND(clause) == OMP_CLAUSE_DEFAULT_NONE
                             ? "default ( shared )"
                             : "default ( private )",
                         where);
    default: return add_words(name, where);
    }
    add_words(name, where);
    add_variable(clause);
    add_words(")", where);
}

openmp_directive spelling::parse(location_t where)
{
    acc_token *kept = ARENA_ARRAY(acc_token, tokens.size());
    std::copy(tokens.begin(), tokens.end(), kept);
    for (const auto &[index, trees] : values)
        arguments[kept + index] = trees;
    return openmp_parse({kept, tokens.size()}, where);
}

/* Calls VISIT with the first token and the number of marker arguments of each expression and variable.  */
static void for_each_operand(const directive *directive,
                             const std::function<void(size_t, size_t)> &visit)
{
    for (size_t i = 0; i < directive->clauses.count; i++) {
        const clause &clause = directive->clauses.at[i];
        for (size_t j = 0; j < clause.expressions.count; j++)
            visit(clause.expressions.at[j].first, 1);
        for (size_t j = 0; j < clause.variables.count; j++)
            visit(clause.variables.at[j].designator.first, argument_count(clause.variables.at[j]));
    }
}

/* "switch (marker) default: BODY" for each of the directives MADE.  */
static tree with_markers(made_list made, const spelling &source, tree body)
{
    while (made.count--) {
        const made_directive &one = made.at[made.count];
        location_t where = one.directive->location;
        std::vector<tree> arguments = {size_int(parsed_directives.size())};
        parsed_directives.push_back(one.directive);
        for_each_operand(one.directive, [&](size_t token, size_t) {
            for (tree value : one.sources[token] ? source.arguments.at(one.sources[token])
                                                 : std::vector<tree>{integer_one_node})
                arguments.push_back(unshare_expr(value));
        });
        tree statement = make_node(SWITCH_STMT);
        SWITCH_STMT_COND(statement) = marker_call(where, MARKER_DIRECTIVE, arguments);
        append_to_statement_list_force(
            build_case_label(NULL_TREE, NULL_TREE, create_artificial_label(where)),
            &SWITCH_STMT_BODY(statement));
        append_to_statement_list_force(body, &SWITCH_STMT_BODY(statement));
        TREE_TYPE(body = statement) = void_type_node;
        TREE_SIDE_EFFECTS(body) = true;
    }
    return body;
}

static const char *leaf_name(tree t)
{
    switch (TREE_CODE(t)) {
    case OMP_TEAMS: return "teams";
    case OMP_DISTRIBUTE: return "distribute";
    case OMP_PARALLEL: return "parallel";
    case OMP_FOR: return "for";
    case OMP_SIMD: return "simd";
    case OMP_LOOP: return "loop";
    default: return nullptr;
    }
}

static bool is_loop(tree t)
{
    return TREE_CODE(t) != OMP_TEAMS && TREE_CODE(t) != OMP_PARALLEL;
}

static tree *first_construct(tree *code)
{
    tree *found = nullptr;
    walk_tree(
        code,
        [](tree *t, int *, void *place) {
            return leaf_name(*t) ? *(*(tree **)place = t) : NULL_TREE;
        },
        &found, nullptr);
    return found;
}

static bool is_combined(tree t)
{
    if (is_loop(t))
        return !OMP_FOR_INIT(t);
    return (TREE_CODE(t) == OMP_TEAMS && OMP_TEAMS_COMBINED(t)) ||
           (TREE_CODE(t) == OMP_PARALLEL && OMP_PARALLEL_COMBINED(t));
}

/* The ordinary "for" statements that the loop construct T stands for.  */
static tree plain_loops(tree t)
{
    tree body = OMP_FOR_BODY(t);
    for (int i = TREE_VEC_LENGTH(OMP_FOR_INIT(t)); i--;) {
        tree loop = make_node(FOR_STMT), list = NULL_TREE;
        tree start = TREE_VEC_ELT(OMP_FOR_INIT(t), i), test = TREE_VEC_ELT(OMP_FOR_COND(t), i);
        /* A bound that depends on an outer index is (index, factor, offset).  */
        for (tree *bound : {&TREE_OPERAND(start, 1), &TREE_OPERAND(test, 1)})
            if (tree type = TREE_TYPE(TREE_OPERAND(start, 0)), parts = *bound;
                TREE_CODE(parts) == TREE_VEC)
                *bound = build2(PLUS_EXPR, type,
                                build2(MULT_EXPR, type, fold_convert(type, TREE_VEC_ELT(parts, 0)),
                                       fold_convert(type, TREE_VEC_ELT(parts, 1))),
                                fold_convert(type, TREE_VEC_ELT(parts, 2)));
        TREE_TYPE(loop) = void_type_node;
        TREE_SIDE_EFFECTS(loop) = true;
        SET_EXPR_LOCATION(loop, EXPR_LOCATION(t));
        SET_EXPR_LOCATION(start, UNKNOWN_LOCATION);
        FOR_COND(loop) = test;
        FOR_EXPR(loop) = TREE_VEC_ELT(OMP_FOR_INCR(t), i);
        FOR_BODY(loop) = body;
        append_to_statement_list(start, &list);
        append_to_statement_list(loop, &list);
        body = list;
    }
    return body;
}

/* The leaves of the combined construct OUTER, outermost first.  */
static std::vector<tree> leaves_of(tree outer)
{
    std::vector<tree> leaves = {outer};
    for (tree *next;
         is_combined(leaves.back()) && (next = first_construct(&OMP_BODY(leaves.back())));)
        leaves.push_back(*next);
    return leaves;
}

static openmp_directive spell(spelling &text, const std::vector<tree> &leaves)
{
    location_t where = EXPR_LOCATION(leaves.front());
    for (tree leaf : leaves)
        text.add_words(leaf_name(leaf), where);
    /* GCC has given a clause to each leaf that it is for.  */
    std::set<std::pair<omp_clause_code, tree>> known;
    for (tree leaf : leaves) {
        for (tree clause = OMP_CLAUSES(leaf); clause; clause = OMP_CLAUSE_CHAIN(clause)) {
            omp_clause_code code = OMP_CLAUSE_CODE(clause);
            bool has_variable = code >= OMP_CLAUSE_PRIVATE && code <= OMP_CLAUSE_REDUCTION;
            if (known
                    .emplace(code, has_variable ? find_node(OMP_CLAUSE_DECL(clause), is_variable)
                                                : NULL_TREE)
                    .second)
                text.add_clause(clause);
        }
    }
    return text.parse(where);
}

static void mark_constructs(tree *code, unsigned around);

/* The code of the combined construct LEAVES, under the directives MADE.  What the leaves declare stays
   around those.  */
static tree mark_construct(const std::vector<tree> &leaves, made_list made, const spelling &text,
                           unsigned around)
{
    for (size_t i = 0; i < made.count; i++)
        around |= made.at[i].directive->origin.leaves;
    for (tree leaf : leaves)
        around |= TREE_CODE(leaf) == OMP_PARALLEL ? LEAF_PARALLEL : 0;
    tree last = leaves.back();
    mark_constructs(&OMP_BODY(last), around);
    made_list outer = made, inner = {};
    if (is_loop(last) && made.count)
        inner = {made.at + --outer.count, 1};
    tree code = with_markers(inner, text, is_loop(last) ? plain_loops(last) : OMP_BODY(last));
    for (size_t i = leaves.size(); i--;) {
        if (i + 1 < leaves.size()) {
            *first_construct(&OMP_BODY(leaves[i])) = code;
            code = OMP_BODY(leaves[i]);
        }
        if (is_loop(leaves[i]) && OMP_FOR_PRE_BODY(leaves[i]))
            code = build_sequence({OMP_FOR_PRE_BODY(leaves[i]), code});
    }
    return with_markers(outer, text, code ? code : build_empty_stmt(UNKNOWN_LOCATION));
}

static void mark_constructs(tree *code, unsigned around)
{
    while (tree *construct = first_construct(code)) {
        spelling text;
        std::vector<tree> leaves = leaves_of(*construct);
        openmp_directive source = spell(text, leaves);
        *construct = mark_construct(leaves, openmp_translate(&source, around, false), text, around);
    }
}

/* Replaces the target STATEMENT, whose body is the construct at TEAMS, by the two as one.  */
static tree join_teams(tree statement, tree *teams)
{
    tree call = directive_marker_in(SWITCH_STMT_COND(statement));
    auto [target, sources] = targets.at(directive_of(call));
    spelling text;
    tree *next = CALL_EXPR_ARGP(call) + 1;
    for_each_operand(directive_of(call), [&, sources = sources](size_t token, size_t count) {
        text.arguments[sources[token]].assign(next, next + count);
        next += count;
    });
    std::vector<tree> leaves = leaves_of(*teams);
    openmp_directive whole = openmp_join(target, spell(text, leaves));
    made_list made = openmp_translate(&whole, 0, false);
    if (!made.count)
        return build_empty_stmt(UNKNOWN_LOCATION);
    *teams = mark_construct(leaves, {made.at + 1, made.count - 1}, text, LEAF_TARGET | LEAF_TEAMS);
    return with_markers({made.at, 1}, text, governed_statement(statement));
}

static tree visit_statement(tree *t, int *walk_subtrees, void *)
{
    tree call =
        TREE_CODE(*t) == SWITCH_STMT ? directive_marker_in(SWITCH_STMT_COND(*t)) : NULL_TREE;
    if (TREE_CODE(*t) == OMP_TARGET || TREE_CODE(*t) == OMP_TARGET_DATA ||
        TREE_CODE(*t) == OMP_TARGET_UPDATE || TREE_CODE(*t) == OMP_TARGET_ENTER_DATA ||
        TREE_CODE(*t) == OMP_TARGET_EXIT_DATA)
        report(REPORT_SORRY, EXPR_LOCATION(*t),
               "a target directive for a device must be a '#pragma' or '_Pragma'");
    if (!call || !(directive_of(call)->origin.leaves & LEAF_TARGET))
        return NULL_TREE;
    *walk_subtrees = false;
    tree *first = first_construct(&SWITCH_STMT_BODY(*t));
    if (first && TREE_CODE(*first) == OMP_TEAMS && targets.count(directive_of(call)))
        *t = join_teams(*t, first);
    /* The directives of a combined target are around all that is left.  */
    unsigned leaves = 0;
    find_node(*t, [&](tree inner) {
        if (tree marker = directive_marker_in(inner);
            marker && marker == inner &&
            tree_to_uhwi(CALL_EXPR_ARG(marker, 0)) != DIRECTIVE_TRAILER)
            leaves |= directive_of(marker)->origin.leaves;
        return false;
    });
    mark_constructs(t, leaves);
    simplify_thread_constructs(t);
    return NULL_TREE;
}

void openmp_mark_regions(tree *body)
{
    walk_tree(body, visit_statement, nullptr, nullptr);
}

void openmp_read_declarations()
{
    directive *routine = ARENA_NEW(directive);
    routine->kind = DIRECTIVE_ROUTINE;
    routine->origin.model = FROM_OPENMP;
    auto read = [&](tree t) {
        if (!VAR_OR_FUNCTION_DECL_P(t) || (VAR_P(t) && !is_global_var(t)))
            return false;
        bool is_declared = lookup_attribute("omp declare target", DECL_ATTRIBUTES(t));
        keep_from_offloading(t);
        if (is_declared && VAR_P(t) && DECL_SIZE_UNIT(t) && declaring_clause(t) == CLAUSE_COUNT)
            add_global(t, CLAUSE_COPYIN);
        else if (is_declared && !VAR_P(t) && !routine_directive(t))
            add_routine(t, routine);
        return false;
    };
    std::vector<tree> symbols;
    symtab_node *node;
    FOR_EACH_SYMBOL(node)
    symbols.push_back(node->decl);
    for (tree decl : symbols) {
        read(decl);
        if (TREE_CODE(decl) == FUNCTION_DECL)
            find_node(DECL_SAVED_TREE(decl), read);
    }
    end_offloading();
    unit_has_atomics |= unit_has_directives || !declared_routines.empty();
}
