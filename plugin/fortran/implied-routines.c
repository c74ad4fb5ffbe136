/* The routine directives that the user need not write.  They are made as text, since only then does
   gfortran pass them on in a module's file.  */

#include <string.h>

#include "fortran/other-models.h"

/* The user's routine directive for PROCEDURE, or null.  */
static struct statement *directive_for(const struct translation *t, const struct scope *procedure)
{
    for (size_t i = 0; i < t->r->statements.count; i++) {
        struct statement *statement = &t->r->statements.at[i];
        if (statement->kind != STATEMENT_OPENACC || !text_after(statement->text, "routine"))
            continue;
        const char *rest = text_without_blanks(statement->text) + strlen("routine");
        if (*rest == '(' ? text_after(rest, arena_format("(%s)", procedure->name)) != NULL
                         : statement->scope == procedure)
            return statement;
    }
    return NULL;
}

/* The levels that the directive STATEMENT names, and ACCRT_ONE_GANG for "seq".  */
static unsigned levels_of(const struct translation *t, const struct statement *statement)
{
    static const char *const names[] = {"gang", "worker", "vector", "seq"};
    struct token_list tokens = directive_tokens(statement, t->r->source->is_fixed_form);
    unsigned levels = 0;
    for (size_t i = 0, depth = 0; i < tokens.count; i++) {
        depth += (*tokens.at[i].text == '(') - (*tokens.at[i].text == ')');
        for (size_t j = 0; !depth && j < sizeof names / sizeof *names; j++)
            levels |= (unsigned)(strcmp(tokens.at[i].text, names[j]) == 0) << j;
    }
    return levels;
}

/* The coarsest level that a loop of PROCEDURE asks for, unless that has a compute construct; or null.  */
static const char *level_of_loops(const struct translation *t, const struct scope *procedure)
{
    unsigned levels = 0;
    for (const struct statement *statement = procedure->first; statement < procedure->end;
         statement++) {
        const char *text = statement->kind == STATEMENT_OPENACC ? statement->text : "";
        if (text_after(text, "parallel") || text_after(text, "kernels") ||
            text_after(text, "serial"))
            return NULL;
        levels |= text_after(text, "loop") ? levels_of(t, statement) : 0;
    }
    return levels & ACCRT_GANG     ? "gang"
           : levels & ACCRT_WORKER ? "worker"
           : levels & ACCRT_VECTOR ? "vector"
                                   : NULL;
}

bool is_team_routine(const struct translation *t, const struct scope *procedure)
{
    const struct statement *directive = directive_for(t, procedure);
    return (directive && levels_of(t, directive) & (ACCRT_GANG | ACCRT_WORKER | ACCRT_VECTOR)) ||
           (procedure->end && level_of_loops(t, procedure));
}

void imply_routine(struct translation *t, const struct statement *header)
{
    const struct scope *scope = header->scope;
    if (!scope->end || scope->kind == SCOPE_MODULE || scope->kind == SCOPE_BLOCK ||
        text_after(header->text, "program"))
        return;
    const char *level = level_of_loops(t, scope), *prefix = strstr(header->text, "module");
    bool is_separate = prefix && prefix < strstr(header->text, scope->name);
    bool is_pure = t->r->source->offloads_standard_loops && scope->may_be_pure &&
                   (scope->kind == SCOPE_PROCEDURE || is_separate);
    struct statement *directive = level || is_pure ? directive_for(t, scope) : NULL;
    if (directive && level && !levels_of(t, directive) && directive > header) {
        directive->text = arena_format("%s %s", directive->text, level);
    } else if (!directive && (level || is_pure)) {
        insert_directive(t, t->out.count,
                         made_statement(header, true, STATEMENT_OPENACC,
                                        arena_format("routine %s", level ? level : "seq")),
                         (struct source_directive){.model = level ? FROM_OPENACC : FROM_STANDARD});
    }
}
