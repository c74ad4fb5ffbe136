/* OpenMP's target constructs, and the directives within them.  What needs no translation, such as
   "barrier" or "single", stays for gfortran to parse.  */

#include <string.h>

#include "fortran/other-models.h"

static struct openmp_directive parse(const struct translation *t, const struct statement *statement)
{
    struct token_list tokens = directive_tokens(statement, t->r->source->is_fixed_form);
    return openmp_parse((struct token_span){tokens.at, tokens.count}, statement->location);
}

static void add(struct translation *t, const struct statement *statement, const char *text)
{
    insert_directive(t, t->out.count, made_statement(statement, false, STATEMENT_OPENACC, text),
                     (struct source_directive){.model = FROM_OPENMP});
}

static bool names_procedure(const struct scope *scope, const char *name)
{
    for (; scope; scope = scope->parent)
        if (strcmp(scope->name, name) == 0 || scope_flags(scope, name))
            return strcmp(scope->name, name) == 0 || scope_flags(scope, name) & NAME_PROCEDURE;
    return false;
}

/* A region maps what its routines use, which is all that a linked or allocated variable needs.  */
static void declare(struct translation *t, const struct statement *statement,
                    const struct openmp_directive *source)
{
    bool has_names = false;
    for (size_t i = 0; i < source->clauses.count; i++) {
        struct token_span kind = {source->clauses.at[i].name, 1};
        has_names |= !span_is(kind, "device_type");
        for (struct token_span rest = source->clauses.at[i].argument;
             rest.count && (span_is(kind, "enter") || span_is(kind, "to"));) {
            const char *name = span_take(&rest, ",").first->text;
            if (names_procedure(statement->scope, name))
                add(t, statement, arena_format("routine(%s) seq", name));
            else if (!(scope_flags(statement->scope, name) & NAME_DYNAMIC))
                add(t, statement, arena_format("declare copyin(%s)", name));
        }
    }
    if (!has_names)
        add(t, statement, "routine seq");
}

/* gfortran needs to see a default for atomic statements, and refuses the rest.  */
static void require(struct translation *t, const struct statement *statement,
                    const struct openmp_directive *source)
{
    t->r->result.needs_unified_memory |= openmp_check_requirements(source);
    for (size_t i = 0; i < source->clauses.count; i++)
        if (source->clauses.at[i].argument.count)
            write_line(
                &(struct writer){&t->r->edits, statement->start, RANK_SPECIFICATION, statement},
                "!$omp requires %s(%s)", source->clauses.at[i].name->text,
                source->clauses.at[i].argument.first->text);
}

/* The kind of the atomic SOURCE, or null if it has a clause that only gfortran knows.  */
static const char *atomic_kind(const struct openmp_directive *source)
{
    const char *kind = "update";
    for (size_t i = 0; i < source->clauses.count; i++) {
        struct token_span name = {source->clauses.at[i].name, 1};
        if (span_is(name, "read") || span_is(name, "write") || span_is(name, "capture"))
            kind = name.first->text;
        else if (!span_is(name, "update"))
            return NULL;
    }
    return kind;
}

static void end_construct(struct translation *t, const struct statement *statement,
                          const struct openmp_directive *source)
{
    const char *open = innermost_block(t)->construct;
    if (source->leaves & LEAF_ANY_LOOP || source->kind == OPENMP_ATOMIC)
        return;
    if (open && strcmp(open, source->spelling) == 0 && innermost_block(t)->is_openmp)
        close_block(t, statement);
    else if (!report_error_count)
        report(REPORT_ERROR, statement->location, "this 'end %s' has no construct to end",
               source->spelling);
}

static struct open_block add_directives(struct translation *t, const struct statement *statement,
                                        const struct openmp_directive *source)
{
    struct open_block block = {statement, .is_openmp = true,
                               .placement = innermost_block(t)->placement,
                               .leaves = innermost_block(t)->leaves};
    made_list made = openmp_translate(source, block.leaves, true);
    for (size_t i = 0; i < made.count; i++) {
        const struct directive *directive = made.at[i].directive;
        const struct directive_info *info = &directive_table[directive->kind];
        insert_statement(t, t->out.count, made_directive(statement, directive));
        block.leaves |= directive->origin.leaves;
        if (info->form == FORM_CONSTRUCT && directive->kind != DIRECTIVE_LOOP)
            LIST_PUSH(block.after_end, made_statement(statement, true, STATEMENT_OPENACC,
                                                      arena_format("end %s", info->spelling)));
    }
    block.leaves |= source->leaves & LEAF_PARALLEL;
    if (source->leaves)
        block.placement = IN_OTHER_REGION;
    return block;
}

static void start_construct(struct translation *t, const struct statement **statement,
                            struct openmp_directive source)
{
    const struct statement *first = *statement, *next = first + 1;
    struct openmp_directive teams = {0};
    if (source.leaves == LEAF_TARGET && next < t->r->statements.at + t->r->statements.count &&
        next->kind == STATEMENT_OPENMP)
        teams = parse(t, next);
    bool is_joined = (teams.leaves & (LEAF_TARGET | LEAF_TEAMS)) == LEAF_TEAMS && !teams.is_end;
    struct openmp_directive whole = is_joined ? openmp_join(source, teams) : source;
    struct open_block block = add_directives(t, first, &whole);
    if (is_joined) {
        edits_remove(&t->r->edits, *statement = next);
        struct open_block target = block;
        target.construct = source.spelling;
        LIST_PUSH(t->open, target);
        block.after_end = (statement_run){0};
        source = teams;
    }
    if (source.leaves & LEAF_ANY_LOOP) {
        await_loop(t, *statement, block);
    } else if (source.kind == OPENMP_CONSTRUCT || source.kind == OPENMP_DATA) {
        block.construct = source.spelling;
        LIST_PUSH(t->open, block);
    }
}

/* gfortran would make loops of its own of a workshare, which may as well be one thread's work.  */
static bool replace_workshare(struct translation *t, const struct statement *statement)
{
    struct token_list tokens = directive_tokens(statement, t->r->source->is_fixed_form);
    const char *text = "";
    for (size_t i = 0; i < tokens.count; i++)
        text = arena_format("%s%s", text, tokens.at[i].text);
    const char *single = strcmp(text, "workshare") == 0            ? "single"
                         : strcmp(text, "endworkshare") == 0       ? "end single"
                         : strcmp(text, "endworksharenowait") == 0 ? "end single nowait"
                                                                   : NULL;
    if (!single)
        return false;
    edits_remove(&t->r->edits, statement);
    write_line(&(struct writer){&t->r->edits, statement->start, RANK_SPECIFICATION, statement},
               "!$omp %s", single);
    t->has_changes = true;
    return true;
}

bool translate_openmp(struct translation *t, const struct statement **statement)
{
    if (innermost_block(t)->leaves && replace_workshare(t, *statement))
        return true;
    struct openmp_directive source = parse(t, *statement);
    bool is_for_host = source.kind == OPENMP_ATOMIC ||
                       (source.kind == OPENMP_CONSTRUCT && !(source.leaves & LEAF_TARGET));
    if (source.kind == OPENMP_OTHER || (is_for_host && !innermost_block(t)->leaves))
        return false;
    if (source.kind == OPENMP_ATOMIC && !source.is_end)
        t->leaves_atomic = !atomic_kind(&source);
    if (source.kind == OPENMP_ATOMIC && t->leaves_atomic)
        return false;
    edits_remove(&t->r->edits, *statement);
    t->has_changes = true;
    if (source.is_end)
        end_construct(t, *statement, &source);
    else if (source.kind == OPENMP_DECLARE)
        declare(t, *statement, &source);
    else if (source.kind == OPENMP_REQUIRES)
        require(t, *statement, &source);
    else if (source.kind == OPENMP_ATOMIC)
        add(t, *statement, arena_format("atomic %s", atomic_kind(&source)));
    else
        start_construct(t, statement, source);
    return true;
}
