/* Long directives that people have edited for years name things twice.  Where one of the two
   plainly decides, the other goes.  */

#include <string.h>

#include "directive/directive.h"

/* Of two clauses that name one variable, that with the higher rank decides what a region sees.  */
static int rank_of(enum clause_kind kind)
{
    switch (kind) {
    case CLAUSE_REDUCTION: return 3;
    case CLAUSE_FIRSTPRIVATE: return 2;
    case CLAUSE_PRIVATE: return 1;
    default: return 0;
    }
}

/* Whether a variable of the clause WINNER need not be in LOSER too.  A reduction's result goes to
   the data, and on a combined construct "private" is for the loop and the rest for the region.  */
static bool overrules(const struct directive *directive, const struct clause *winner,
                      const struct clause *loser)
{
    if (rank_of(winner->kind) <= rank_of(loser->kind))
        return false;
    return makes_copies(loser->kind) ||
           (winner->kind != CLAUSE_REDUCTION && loser->kind != CLAUSE_DEVICEPTR &&
            !(winner->kind == CLAUSE_PRIVATE && directive_is(directive, ON_LOOP)));
}

static bool has_variable(const struct clause *clause, size_t count, const char *text)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(clause->variables.at[i].text, text) == 0)
            return true;
    return false;
}

/* CLAUSE has kept COUNT variables before VARIABLE.  */
static bool is_needless(const struct directive *directive, const struct clause *clause,
                        size_t count, const struct clause_variable *variable)
{
    for (size_t i = 0; i < directive->clauses.count; i++) {
        const struct clause *other = &directive->clauses.at[i];
        bool is_same = other <= clause && other->kind == clause->kind && other->op == clause->op &&
                       clause_table[clause->kind].map == NO_MAP;
        if ((!is_same && !overrules(directive, other, clause)) ||
            !has_variable(other, other == clause ? count : other->variables.count, variable->text))
            continue;
        if (!is_same && directive->origin.model == FROM_OPENACC)
            report_once(REPORT_WARNING, variable->location,
                        "'%s' is also in a '%s' clause, so '%s' is ignored for it", variable->text,
                        clause_table[other->kind].spelling, clause_table[clause->kind].spelling);
        return true;
    }
    return false;
}

static bool is_bare(const struct clause *clause)
{
    return !clause->expressions.count && !clause->is_static &&
           (clause_table[clause->kind].argument == ARGUMENT_NONE ||
            clause_table[clause->kind].argument == ARGUMENT_LEVEL || clause->kind == CLAUSE_ASYNC ||
            clause->kind == CLAUSE_DEFAULT);
}

/* Whether one of the first COUNT clauses is just like CLAUSE.  */
static bool is_repeated(const struct directive *directive, size_t count,
                        const struct clause *clause)
{
    for (size_t i = 0; is_bare(clause) && i < count; i++) {
        const struct clause *other = &directive->clauses.at[i];
        if (other->kind != clause->kind || !is_bare(other) ||
            other->default_kind != clause->default_kind ||
            other->device_types != clause->device_types)
            continue;
        report_once(REPORT_WARNING, clause->location, "more than one '%s' clause",
                    clause_table[clause->kind].spelling);
        return true;
    }
    return false;
}

void directive_drop_repeats(struct directive *directive)
{
    for (size_t i = 0; i < directive->clauses.count; i++) {
        struct clause *clause = &directive->clauses.at[i];
        size_t kept = 0;
        for (size_t j = 0; j < clause->variables.count; j++)
            if (!is_needless(directive, clause, kept, &clause->variables.at[j]))
                clause->variables.at[kept++] = clause->variables.at[j];
        clause->variables.count = kept;
    }
    size_t kept = 0;
    for (size_t i = 0; i < directive->clauses.count; i++) {
        struct clause clause = directive->clauses.at[i];
        if ((clause.variables.count || !clause.variables.at) &&
            !is_repeated(directive, kept, &clause))
            directive->clauses.at[kept++] = clause;
    }
    directive->clauses.count = kept;
}
