#include "directive/directive.h"

#include <string.h>

const struct directive_info directive_table[DIRECTIVE_COUNT] = {
#define DIRECTIVE(id, spelling, parts, form) {spelling, parts, form},
#include "directive/directives.def"
};

const struct clause_info clause_table[CLAUSE_COUNT] = {
#define CLAUSE(id, spelling, argument, parts, map) {spelling, ARGUMENT_##argument, parts, map},
#define ALIAS(id, spelling)
#include "directive/clauses.def"
};

const struct reduction_info reduction_table[REDUCE_COUNT] = {
#define REDUCTION(id, spelling, fortran_spelling, types) {spelling, fortran_spelling, types},
#include "directive/reductions.def"
};

const struct clause *directive_find(const struct directive *directive, enum clause_kind kind)
{
    for (size_t i = 0; i < directive->clauses.count; i++)
        if (directive->clauses.at[i].kind == kind)
            return &directive->clauses.at[i];
    return NULL;
}

bool directive_is(const struct directive *directive, unsigned parts)
{
    return (directive_table[directive->kind].parts & parts) != 0;
}

enum clause_kind clause_for_scalars(const struct directive *directive)
{
    if (directive->origin.default_for_scalars)
        return (enum clause_kind)(directive->origin.default_for_scalars - 1);
    return directive_is(directive, ON_KERNELS) && directive->origin.model != FROM_OPENMP
               ? CLAUSE_COPY
               : CLAUSE_FIRSTPRIVATE;
}

const char *directive_spelling(const struct directive *directive)
{
    return directive->origin.spelling ? directive->origin.spelling
                                      : directive_table[directive->kind].spelling;
}

const char *clause_text(const struct directive *directive, enum clause_kind kind, const char *name)
{
    static const char *const maps[CLAUSE_COUNT] = {[CLAUSE_COPY] = "tofrom",
                                                   [CLAUSE_COPYIN] = "to",
                                                   [CLAUSE_COPYOUT] = "from",
                                                   [CLAUSE_CREATE] = "alloc",
                                                   [CLAUSE_PRESENT] = "present, alloc"};
    return directive->origin.model == FROM_OPENMP && maps[kind]
               ? arena_format("map(%s: %s)", maps[kind], name)
               : arena_format("%s(%s)", clause_table[kind].spelling, name);
}

unsigned directive_levels(const struct directive *directive)
{
    return (directive_find(directive, CLAUSE_GANG) ? ACCRT_GANG : 0) |
           (directive_find(directive, CLAUSE_WORKER) ? ACCRT_WORKER : 0) |
           (directive_find(directive, CLAUSE_VECTOR) ? ACCRT_VECTOR : 0);
}

bool makes_copies(enum clause_kind kind)
{
    return kind == CLAUSE_PRIVATE || kind == CLAUSE_FIRSTPRIVATE || kind == CLAUSE_REDUCTION;
}

const char *directive_text(const struct directive *directive, struct token_range range)
{
    struct arena_text text = {0};
    for (size_t i = range.first; i < range.end; i++)
        arena_append(&text, directive->tokens[i].text, strlen(directive->tokens[i].text));
    return text.at ? text.at : "";
}
