/* A pragma handler cannot return tokens, but a macro can.  So the handler only
   prepares the replacement, and sees to it that the next thing read is a
   conditional macro, whose callback pushes it.  Preprocessed input expands no
   macros, so there the replacement can safely be pushed as text.  */

#include "gcc/c/pragma.h"

#include "gcc/c/declarations.h"
#include "gcc/c/dialect.h"
#include "gcc/c/gcc-c-family.h"
#include "gcc/c/openmp-regions.h"
#include "gcc/c/openmp-targets.h"
#include "gcc/c/sentinels.h"
#include "gcc/common/markers.h"
#include "gcc/model/directives.h"
#include "gcc/read/cache-directives.h"

#define TRIGGER "__accplugin_replacement"
#define ROUTINE_ATTRIBUTE "accplugin_routine"

typedef std::vector<cpp_token> token_list;

static cpp_hashnode *trigger_node, *pragma_operator_node;
static cpp_hashnode *(*next_macro_to_expand)(cpp_reader *, const cpp_token *);
static token_list pending, unexpanded;
static void (*skip_pragma)(cpp_reader *, location_t);
/* Of the _Pragma being run, if any; the tokens of its string have no locations.  */
static location_t operator_location;

const directive *directive_of(tree call)
{
    return parsed_directives[tree_to_uhwi(CALL_EXPR_ARG(call, 0))];
}

static cpp_hashnode *node_of(const char *name)
{
    return cpp_lookup(parse_in, (const unsigned char *)name, strlen(name));
}

/* Writes the tokens that stand for one directive.  */
class replacement
{
  public:
    replacement(const token_list &source, location_t where) : source(source), where(where)
    {
    }

    token_list tokens;

    void write(const directive *directive)
    {
        if (lang_GNU_CXX() && (directive->kind == DIRECTIVE_DECLARE || directive->routine_name)) {
            declaration(directive);
            return;
        }
        switch (directive_table[directive->kind].form) {
        case FORM_CONSTRUCT:
            name("switch");
            add(CPP_OPEN_PAREN);
            marker(directive);
            add(CPP_CLOSE_PAREN);
            name("default");
            add(CPP_COLON);
            break;
        case FORM_EXECUTABLE:
            marker(directive);
            add(CPP_SEMICOLON);
            open_marker(DIRECTIVE_TRAILER);
            add(CPP_CLOSE_PAREN);
            add(CPP_SEMICOLON);
            break;
        case FORM_ATOMIC:
            unit_has_atomics = true;
            add(CPP_PRAGMA).val.pragma = PRAGMA_OACC_ATOMIC;
            /* It is right to be atomic whatever an if clause says.  */
            for (size_t i = 0; i < directive->clauses.count; i++)
                if (directive->clauses.at[i].kind != CLAUSE_IF)
                    name(clause_table[directive->clauses.at[i].kind].spelling);
            add(CPP_PRAGMA_EOL);
            break;
        default: break;
        }
    }

  private:
    const token_list &source;
    location_t where;

    cpp_token &add(cpp_ttype type)
    {
        cpp_token token = {};
        token.type = type;
        token.src_loc = where;
        token.flags = NO_EXPAND;
        tokens.push_back(token);
        return tokens.back();
    }

    void name(const char *text)
    {
        cpp_token &token = add(CPP_NAME);
        token.val.node.node = token.val.node.spelling = node_of(text);
    }

    void argument(token_range range, std::initializer_list<cpp_ttype> operators = {})
    {
        if (range.first == range.end)
            return;
        add(CPP_COMMA);
        for (cpp_ttype type : operators)
            add(type).src_loc = source[range.first].src_loc;
        add(CPP_OPEN_PAREN);
        tokens.insert(tokens.end(), &source[range.first], &source[range.end - 1] + 1);
        add(CPP_CLOSE_PAREN);
    }

    void variable(const clause_variable &variable)
    {
        /* A register variable may stand in a clause, although it has no address.  */
        tree identifier = HT_IDENT_TO_GCC_IDENT(source[variable.name].val.node.node);
        tree decl = lang_GNU_C() ? lookup_name(identifier) : NULL_TREE;
        if (decl && (VAR_P(decl) || TREE_CODE(decl) == PARM_DECL) &&
            !(VAR_P(decl) && DECL_HARD_REGISTER(decl)))
            C_DECL_REGISTER(decl) = DECL_REGISTER(decl) = false;
        for (token_range range : {variable.qualified_name, variable.designator}) {
            if (lang_GNU_CXX() && id_equal(identifier, "this") && range.end == range.first + 1)
                argument(range);
            else
                argument(range, {CPP_AND});
        }
        for (size_t i = 0; i < variable.subscripts.count; i++) {
            argument(variable.subscripts.at[i].lower);
            argument(variable.subscripts.at[i].length);
        }
    }

    void number(size_t value)
    {
        const char *text = arena_format("%zu", value);
        add(CPP_NUMBER).val.str = {(unsigned)strlen(text), (const unsigned char *)text};
    }

    void attribute(const char *word, const std::function<void()> &add_arguments)
    {
        name("__attribute__");
        add(CPP_OPEN_PAREN);
        add(CPP_OPEN_PAREN);
        name(word);
        add(CPP_OPEN_PAREN);
        add_arguments();
        for (int i = 0; i < 3; i++)
            add(CPP_CLOSE_PAREN);
    }

    /* C++ reads all tokens before it parses any, so the scope is not known yet.  Hence
         const int NAME __attribute__ ((unused ())) = marker (...);
       or, which a class can hold too,
         enum { NAME = sizeof (int __attribute__ ((ROUTINE_ATTRIBUTE (index)))) };  */
    void declaration(const directive *directive)
    {
        const char *unique = arena_format("__accplugin_%zu", parsed_directives.size());
        if (directive->kind == DIRECTIVE_DECLARE) {
            for (const char *word : {"const", "int", unique})
                name(word);
            attribute("__unused__", [] {});
            add(CPP_EQ);
            marker(directive);
        } else {
            name("enum");
            add(CPP_OPEN_BRACE);
            name(unique);
            add(CPP_EQ);
            name("sizeof");
            add(CPP_OPEN_PAREN);
            name("int");
            attribute(ROUTINE_ATTRIBUTE, [&] { number(parsed_directives.size()); });
            parsed_directives.push_back(directive);
            add(CPP_CLOSE_PAREN);
            add(CPP_CLOSE_BRACE);
        }
        add(CPP_SEMICOLON);
    }

    void open_marker(size_t index)
    {
        name(marker_name(MARKER_DIRECTIVE));
        add(CPP_OPEN_PAREN);
        number(index);
    }

    void marker(const directive *directive)
    {
        open_marker(parsed_directives.size());
        parsed_directives.push_back(directive);
        for (size_t i = 0; i < directive->clauses.count; i++) {
            const clause &clause = directive->clauses.at[i];
            for (size_t j = 0; j < clause.expressions.count; j++) {
                if (clause.kind == CLAUSE_IF || clause.kind == CLAUSE_SELF)
                    argument(clause.expressions.at[j], {CPP_NOT, CPP_NOT});
                else
                    argument(clause.expressions.at[j]);
            }
            for (size_t j = 0; j < clause.variables.count; j++)
                variable(clause.variables.at[j]);
        }
        add(CPP_CLOSE_PAREN);
    }
};

static const acc_token *tokens_for_parser(const token_list &source)
{
    acc_token *tokens = ARENA_ARRAY(acc_token, source.size());
    for (size_t i = 0; i < source.size(); i++)
        tokens[i] = {(const char *)cpp_token_as_text(parse_in, &source[i]),
                     source[i].type == CPP_NAME, source[i].src_loc};
    return tokens;
}

static token_list replace(const token_list &source, location_t where)
{
    const directive *directive =
        directive_parse(tokens_for_parser(source), source.size(), where, false);
    if (!directive)
        return {};
    if (directive->kind == DIRECTIVE_ROUTINE) {
        declare_routine(directive);
    } else if (lang_GNU_C() && !current_function_decl) {
        if (directive->kind == DIRECTIVE_DECLARE)
            declare_globals(directive, NULL_TREE);
        else
            report(REPORT_ERROR, where, "'%s' must be inside a function",
                   directive_table[directive->kind].spelling);
        return {};
    }
    cache_directives_note(directive);
    replacement result(source, where);
    result.write(directive);
    return result.tokens;
}

/* The token for a word that the user has not written.  */
static cpp_token token_for(const acc_token &word)
{
    cpp_token token = {};
    token.type = CPP_NUMBER;
    token.src_loc = (location_t)word.location;
    token.val.str = {(unsigned)strlen(word.text), (const unsigned char *)word.text};
    return token;
}

static void read_requirements(const openmp_directive &requirements)
{
    static const std::map<std::string, omp_memory_order> orders = {
        {"seq_cst", OMP_MEMORY_ORDER_SEQ_CST},
        {"acq_rel", OMP_MEMORY_ORDER_ACQ_REL},
        {"acquire", OMP_MEMORY_ORDER_ACQUIRE},
        {"release", OMP_MEMORY_ORDER_RELEASE}};
    if (openmp_check_requirements(&requirements))
        memory_mode = ACCRT_MEMORY_UNIFIED;
    for (size_t i = 0; i < requirements.clauses.count; i++)
        if (token_span order = requirements.clauses.at[i].argument;
            order.count && orders.count(order.first->text))
            omp_requires_mask = (omp_requires)(omp_requires_mask | orders.at(order.first->text));
}

static token_list replace_openmp(const token_list &source, location_t where)
{
    const acc_token *tokens = tokens_for_parser(source);
    openmp_directive found = openmp_parse({tokens, source.size()}, where);
    if (found.kind == OPENMP_REQUIRES) {
        read_requirements(found);
        return {};
    }
    note_directive(where);
    token_list result;
    made_list made = openmp_translate(&found, 0, false);
    for (size_t i = 0; i < made.count; i++) {
        token_list own;
        for (size_t j = 0; j < made.at[i].token_count; j++)
            own.push_back(made.at[i].sources[j] ? source[made.at[i].sources[j] - tokens]
                                                : token_for(made.at[i].directive->tokens[j]));
        replacement written(own, where);
        written.write(made.at[i].directive);
        result.insert(result.end(), written.tokens.begin(), written.tokens.end());
    }
    if (found.leaves == LEAF_TARGET && made.count)
        openmp_note_target(found, made.at[0]);
    return result;
}

static void push_text(const std::string &text)
{
    const char *line = arena_format("%s\n", text.c_str());
    cpp_push_buffer(parse_in, (const unsigned char *)line, text.size(), true);
}

static void push_tokens(const token_list &tokens)
{
    cpp_token *kept = ARENA_ARRAY(cpp_token, tokens.size());
    std::copy(tokens.begin(), tokens.end(), kept);
    _cpp_push_token_context(parse_in, nullptr, kept, tokens.size());
}

static std::string spell(const token_list &tokens)
{
    std::string text;
    for (const cpp_token &token : tokens) {
        if (token.type == CPP_PRAGMA)
            text += "#pragma accplugin atomic ";
        else if (token.type != CPP_PRAGMA_EOL)
            text.append((const char *)cpp_token_as_text(parse_in, &token)).append(" ");
    }
    return text;
}

/* Those up to END, each with FLAGS.  */
static token_list read_tokens(cpp_reader *reader, cpp_ttype end, unsigned short flags)
{
    token_list source;
    for (;;) {
        location_t location;
        cpp_token token = *cpp_get_token_with_location(reader, &location);
        if (token.type == CPP_EOF || token.type == end)
            return source;
        token.src_loc = operator_location ? operator_location : location;
        token.flags |= flags;
        if (token.type != CPP_PADDING)
            source.push_back(token);
    }
}

/* No macro is expanded in a pragma that GCC does not know, so that is left to the trigger.  */
static void handle_unknown_pragma(cpp_reader *reader, location_t line)
{
    if (!peeks_word(reader, 0, "omp") ||
        !(peeks_word(reader, 1, "target") || peeks_word(reader, 1, "requires"))) {
        if (skip_pragma)
            skip_pragma(reader, line);
        return;
    }
    unexpanded = read_tokens(reader, CPP_EOF, 0);
    unexpanded.erase(unexpanded.begin());
    if (!trigger_node)
        push_text(spell(replace_openmp(std::exchange(unexpanded, {}), line)));
    else if (!operator_location)
        push_text(TRIGGER " ;");
}

static token_list expand_openmp(cpp_reader *reader)
{
    cpp_token end = unexpanded.front();
    end.type = CPP_ATSIGN;
    unexpanded.push_back(end);
    push_tokens(std::exchange(unexpanded, {}));
    return replace_openmp(read_tokens(reader, CPP_ATSIGN, NO_EXPAND), end.src_loc);
}

/* libcpp cannot forget a pragma, but lets a precompiled header give them all new names.  */
static void claim_openmp_targets()
{
    char **names = _cpp_save_pragma_names(parse_in), **space = names;
    while (strcmp(*space, "omp") != 0)
        space++;
    for (const char *name : {"target", "requires"}) {
        char **entry = space;
        while (strcmp(*entry, name) != 0)
            entry--;
        **entry = '_';
    }
    _cpp_restore_pragma_names(parse_in, names);
    skip_pragma = std::exchange(cpp_get_callbacks(parse_in)->def_pragma, handle_unknown_pragma);
}

static void handle_pragma(cpp_reader *reader)
{
    location_t where = operator_location ? operator_location : input_location;
    note_directive(where);
    token_list source = read_tokens(reader, CPP_EOF, NO_EXPAND);
    if (!trigger_node && cpp_get_options(reader)->directives_only) {
        report(REPORT_SORRY, where, "OpenACC directives in the output of -fdirectives-only");
        return;
    }
    pending = replace(source, where);
    if (!trigger_node)
        push_text(spell(pending));
    else if (!operator_location)
        push_text(TRIGGER " ;");
}

/* Puts the trigger after the operand of the _Pragma at OPERATOR_TOKEN.  */
static void follow_pragma_operator(cpp_reader *reader, const cpp_token *operator_token)
{
    cpp_token trigger = *operator_token;
    token_list tokens;
    while (tokens.size() < 3) {
        location_t location;
        const cpp_token *token = cpp_get_token_with_location(reader, &location);
        if (token->type == CPP_EOF) {
            _cpp_backup_tokens(reader, 1);
            break;
        }
        if (token->type == CPP_PADDING)
            continue;
        tokens.push_back(*token);
        tokens.back().src_loc = location;
    }
    const char *text =
        tokens.size() == 3 ? (const char *)cpp_token_as_text(reader, &tokens[1]) : "";
    if (strstr(text, "acc") ||
        (offloads_openmp && (strstr(text, "target") || strstr(text, "requires")))) {
        operator_location = tokens[0].src_loc;
        trigger.val.node.node = trigger.val.node.spelling = trigger_node;
        tokens.push_back(trigger);
        trigger.type = CPP_SEMICOLON;
        tokens.push_back(trigger);
    }
    push_tokens(tokens);
}

static cpp_hashnode *macro_to_expand(cpp_reader *reader, const cpp_token *token)
{
    cpp_hashnode *node = token->val.node.node;
    if (node == pragma_operator_node) {
        follow_pragma_operator(reader, token);
    } else if (node == trigger_node) {
        /* The semicolon kept libcpp's look-ahead from running the next directive.  */
        cpp_get_token(reader);
        if (!unexpanded.empty())
            pending = expand_openmp(reader);
        push_tokens(pending);
        pending.clear();
        operator_location = UNKNOWN_LOCATION;
    } else {
        return next_macro_to_expand ? next_macro_to_expand(reader, token) : nullptr;
    }
    return node;
}

static void find_nodes()
{
    trigger_node = node_of(TRIGGER);
    pragma_operator_node = node_of("_Pragma");
    trigger_node->flags |= NODE_CONDITIONAL;
    pragma_operator_node->flags |= NODE_CONDITIONAL;
}

void pragma_restart()
{
    if (trigger_node)
        find_nodes();
}

static void hook_macros()
{
    find_nodes();
    next_macro_to_expand = cpp_get_callbacks(parse_in)->macro_to_expand;
    cpp_get_callbacks(parse_in)->macro_to_expand = macro_to_expand;
}

static tree handle_routine_attribute(tree *, tree, tree arguments, int, bool *is_dropped)
{
    name_routine(
        parsed_directives[tree_to_uhwi(tree_strip_any_location_wrapper(TREE_VALUE(arguments)))]);
    *is_dropped = true;
    return NULL_TREE;
}

void pragma_register_attribute(void *, void *)
{
    static const attribute_spec spec = {
        ROUTINE_ATTRIBUTE, 1, 1, false, false, false, false, handle_routine_attribute, nullptr};
    register_attribute(&spec);
}

void pragma_register(void *, void *)
{
    const cpp_options *options = cpp_get_options(parse_in);
    if (flag_preprocess_only) {
        /* This prints the directive with its macros expanded, and calls no handler.  */
        if (!options->directives_only)
            c_register_pragma_with_expansion(nullptr, "acc", handle_pragma);
        return;
    }
    marker_decl(MARKER_DIRECTIVE);
    if (offloads_openmp)
        claim_openmp_targets();
    else
        openmp_targets_watch();
    sentinels_watch();
    cpp_register_pragma(parse_in, nullptr, "acc", handle_pragma, true);
    cpp_register_deferred_pragma(parse_in, "accplugin", "atomic", PRAGMA_OACC_ATOMIC, false, false);
}

/* This acts once, as soon as the built-in macros are defined.  */
void pragma_define_macros(void *, void *)
{
    static bool is_done;
    if (is_done || cpp_get_options(parse_in)->preprocessed || !cpp_macro_p(node_of("_Pragma")))
        return;
    is_done = true;
    cpp_define(parse_in, OPENACC_DEFINITION);
    /* Also under -E, since a precompiled header is only valid with the same macros.  */
    cpp_define(parse_in, TRIGGER "=");
    dialect_watch(TRIGGER);
    if (!flag_preprocess_only)
        hook_macros();
}
