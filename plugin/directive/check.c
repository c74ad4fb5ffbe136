/* Which clauses a directive needs, and which exclude each other.  */

#include <string.h>

#include "directive/directive.h"

/* The checks look at every pair of them.  */
enum { MOST_CLAUSES_AND_VARIABLES = 10000 };

static const char *spelling(const struct clause *clause)
{
    return clause_table[clause->kind].spelling;
}

static bool may_repeat(const struct clause *clause)
{
    return clause->variables.count > 0 || clause->kind == CLAUSE_WAIT ||
           clause->kind == CLAUSE_DEVICE_TYPE;
}

static bool decides_independence(enum clause_kind kind)
{
    return kind == CLAUSE_SEQ || kind == CLAUSE_INDEPENDENT || kind == CLAUSE_AUTO;
}

static bool is_level(enum clause_kind kind)
{
    return clause_table[kind].argument == ARGUMENT_LEVEL;
}

bool exclude_each_other(const struct directive *directive, enum clause_kind a, enum clause_kind b)
{
    if ((directive->kind == DIRECTIVE_ATOMIC && a != CLAUSE_IF && b != CLAUSE_IF) ||
        (directive->kind == DIRECTIVE_ROUTINE && is_level(a) && is_level(b)))
        return true;
    return (decides_independence(a) && decides_independence(b)) ||
           (a == CLAUSE_SEQ && is_level(b)) || (b == CLAUSE_SEQ && is_level(a));
}

/* Whether one variable cannot be in both clauses.  On a combined construct
   private and reduction belong to the loop, and the rest to the region.  */
static bool attributes_conflict(const struct directive *directive, enum clause_kind a,
                                enum clause_kind b)
{
    if (makes_copies(a) && makes_copies(b))
        return true;
    if (a == CLAUSE_LASTPRIVATE || b == CLAUSE_LASTPRIVATE)
        return false;
    if (a == CLAUSE_REDUCTION || b == CLAUSE_REDUCTION)
        return false;
    if (directive_is(directive, ON_LOOP) && (a == CLAUSE_PRIVATE || b == CLAUSE_PRIVATE))
        return false;
    return makes_copies(a) || makes_copies(b) || (a == CLAUSE_DEVICEPTR) != (b == CLAUSE_DEVICEPTR);
}

/* Reports VARIABLE of CLAUSE if it clashes with one before it in EARLIER, which may be CLAUSE.  */
static bool is_shared(const struct directive *directive, const struct clause *earlier,
                      const struct clause *clause, const struct clause_variable *variable)
{
    if (variable->is_member || !attributes_conflict(directive, earlier->kind, clause->kind))
        return false;
    const char *name = directive->tokens[variable->name].text;
    for (size_t i = 0; i < earlier->variables.count && &earlier->variables.at[i] != variable; i++) {
        const struct clause_variable *other = &earlier->variables.at[i];
        if (strcmp(name, directive->tokens[other->name].text) != 0 || other->is_member)
            continue;
        report(REPORT_ERROR, variable->location, "'%s' is already in a '%s' clause", name,
               directive->origin.model == FROM_OPENMP && clause_table[earlier->kind].map != NO_MAP
                   ? "map"
                   : spelling(earlier));
        return true;
    }
    return false;
}

/* Reports CLAUSE if it cannot follow EARLIER.  */
static bool clashes(const struct directive *directive, const struct clause *earlier,
                    const struct clause *clause)
{
    if (earlier->device_types != clause->device_types)
        return false;
    if (earlier->kind == clause->kind && !may_repeat(clause))
        report(REPORT_ERROR, clause->location, "more than one '%s' clause", spelling(clause));
    else if (exclude_each_other(directive, earlier->kind, clause->kind))
        report(REPORT_ERROR, clause->location, "the '%s' clause conflicts with '%s'",
               spelling(clause), spelling(earlier));
    else
        return false;
    return true;
}

static void check_variable(const struct directive *directive, const struct clause *clause,
                           const struct clause_variable *variable)
{
    for (const struct clause *earlier = directive->clauses.at; earlier <= clause; earlier++)
        if (is_shared(directive, earlier, clause, variable))
            break;
    if (clause->kind == CLAUSE_DEVICEPTR && variable->subscripts.count)
        report(REPORT_ERROR, variable->location,
               "a 'deviceptr' clause takes a pointer variable, not '%s'", variable->text);
}

static void check_needed_clauses(const struct directive *directive)
{
    bool names_data = directive_find(directive, CLAUSE_DEFAULT) != NULL;
    for (size_t i = 0; i < directive->clauses.count; i++)
        names_data |= directive->clauses.at[i].variables.count > 0;
    if (!names_data && directive_is(directive, ON_DATA | ON_ENTER_DATA | ON_EXIT_DATA | ON_UPDATE |
                                                   ON_HOST_DATA | ON_DECLARE))
        report(directive_is(directive, ON_DATA | ON_ENTER_DATA | ON_EXIT_DATA) ? REPORT_WARNING
                                                                               : REPORT_ERROR,
               directive->location, "'%s' needs a clause that names some data",
               directive_spelling(directive));
    if (directive->kind == DIRECTIVE_LAUNCH &&
        !(directive_find(directive, CLAUSE_GRID) && directive_find(directive, CLAUSE_BLOCK)))
        report(REPORT_ERROR, directive->location, "'launch' needs a 'grid' and a 'block' clause");
    if (directive->kind == DIRECTIVE_SET &&
        directive->clauses.count == (directive_find(directive, CLAUSE_IF) != NULL))
        report(REPORT_ERROR, directive->location,
               "'set' needs a 'default_async', 'device_num' or 'device_type' clause");
}

bool shapes_loop(const struct clause *clause)
{
    return clause_table[clause->kind].parts & (ON_LOOP | ON_ROUTINE) && !clause->variables.count &&
           clause->kind != CLAUSE_DEVICE_TYPE;
}

static void check_clause(const struct clause *clause)
{
    enum clause_kind kind = clause->kind;
    if (clause->device_types && !shapes_loop(clause) && kind != CLAUSE_DEVICE_TYPE &&
        kind != CLAUSE_ASYNC && kind != CLAUSE_WAIT && kind != CLAUSE_NUM_GANGS &&
        kind != CLAUSE_NUM_WORKERS && kind != CLAUSE_VECTOR_LENGTH)
        report(REPORT_ERROR, clause->location, "the '%s' clause must come before 'device_type'",
               spelling(clause));
    if (clause_table[kind].argument == ARGUMENT_DIMENSIONS && clause->expressions.count > 3)
        report(REPORT_ERROR, clause->location, "'%s' takes at most three dimensions",
               spelling(clause));
}

bool directive_is_too_long(const struct directive *directive)
{
    size_t count = directive->clauses.count;
    for (size_t i = 0; i < directive->clauses.count; i++)
        count += directive->clauses.at[i].variables.count;
    if (count > MOST_CLAUSES_AND_VARIABLES)
        report(REPORT_ERROR, directive->location,
               "this directive has %zu clauses and variables, and the limit is %d; move some to "
               "a 'data' directive of their own",
               count, MOST_CLAUSES_AND_VARIABLES);
    return count > MOST_CLAUSES_AND_VARIABLES;
}

void directive_check(const struct directive *directive)
{
    const struct clause *clauses = directive->clauses.at;
    for (size_t i = 0; i < directive->clauses.count; i++) {
        check_clause(&clauses[i]);
        for (size_t j = 0; j < i; j++)
            if (clashes(directive, &clauses[j], &clauses[i]))
                break;
        for (size_t j = 0; j < clauses[i].variables.count; j++)
            check_variable(directive, &clauses[i], &clauses[i].variables.at[j]);
    }
    check_needed_clauses(directive);
}
