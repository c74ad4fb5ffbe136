/* The directive parser finds clauses, expressions and sections.  */

#include <ctype.h>

#include "directive/directive.h"
#include "plugin-harness.h"

/* TEXT has a blank between tokens.  A token's location is its number, from 1.  */
static const struct directive *parse(const char *text)
{
    LIST(struct acc_token) tokens = {0};
    for (; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        struct acc_token token = {arena_format("%.*s", length, text),
                                  isalpha((unsigned char)*text) != 0, tokens.count + 1};
        LIST_PUSH(tokens, token);
        text += length;
    }
    capture_messages();
    return directive_parse(tokens.at, tokens.count, 0, false);
}

static bool spells(const struct directive *directive, struct token_range range, const char *text)
{
    return strcmp(directive_text(directive, range), text) == 0;
}

static void reads_combined_directive(void)
{
    const struct directive *d =
        parse("parallel loop gang , vector reduction ( max : x , y ) async pcopyin ( a )");
    CHECK(d && d->kind == DIRECTIVE_PARALLEL_LOOP && d->clauses.count == 5);
    CHECK(directive_levels(d) == (ACCRT_GANG | ACCRT_VECTOR));
    const struct clause *reduction = directive_find(d, CLAUSE_REDUCTION);
    CHECK(reduction->op == REDUCE_MAX && reduction->variables.count == 2);
    CHECK(directive_find(d, CLAUSE_ASYNC)->expressions.count == 0);
    CHECK(directive_find(d, CLAUSE_COPYIN) && !directive_find(d, CLAUSE_COPY));
}

static void splits_sections_at_their_own_colon(void)
{
    const struct directive *d =
        parse("update self ( s [ i ] . a [ c ? 1 : f ( 2 , 3 ) : ] [ k ] )");
    CHECK(d && d->clauses.at[0].kind == CLAUSE_HOST);
    const struct clause_variable *variable = &d->clauses.at[0].variables.at[0];
    CHECK(spells(d, variable->designator, "s[i].a") && variable->is_member);
    CHECK(variable->subscripts.count == 2);
    CHECK(spells(d, variable->subscripts.at[0].lower, "c?1:f(2,3)"));
    CHECK(spells(d, variable->subscripts.at[0].length, ""));
    CHECK(!variable->subscripts.at[0].is_element && variable->subscripts.at[1].is_element);
}

static void holds_the_queues_of_wait_as_a_clause(void)
{
    const struct directive *d = parse("wait ( 1 , q + 1 ) async ( 3 )");
    CHECK(d && d->kind == DIRECTIVE_WAIT);
    const struct clause *wait = directive_find(d, CLAUSE_WAIT);
    CHECK(wait->expressions.count == 2 && spells(d, wait->expressions.at[1], "q+1"));
}

static void reports_every_bad_clause(void)
{
    CHECK(!parse("data cpy ( a ) copy ( b ) gang"));
    CHECK(strcmp(messages, "2: unknown OpenACC clause 'cpy'; did you mean 'copy'?\n"
                           "10: the 'gang' clause is not allowed on 'data'\n") == 0);
}

/* Whatever is cut off, there is either a directive or a message.  */
static void survives_truncation(void)
{
    const char *whole =
        "parallel loop copy ( ( * p ) -> q [ 0 : n ] ) reduction ( + : x ) wait ( 1 )";
    for (int length = 0; length <= (int)strlen(whole); length++) {
        const struct directive *d = parse(arena_format("%.*s", length, whole));
        CHECK((d != NULL) == (*messages == '\0'));
    }
    CHECK(parse(whole) != NULL);
}

int main(void)
{
    reads_combined_directive();
    splits_sections_at_their_own_colon();
    holds_the_queues_of_wait_as_a_clause();
    reports_every_bad_clause();
    survives_truncation();
}
