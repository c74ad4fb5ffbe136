/* What the user may have meant by a word that OpenACC 3.4 does not have.  */

#include <string.h>

#include "directive/directive.h"

/* The spellings of the PGI Accelerator model, from which OpenACC grew.  */
static const struct {
    const char *word, *advice;
} old_words[] = {
    {"region", "write 'kernels'"},
    {"for", "write 'loop'"},
    {"do", "write 'loop'"},
    {"mirror", "write 'declare create'"},
    {"reflected", "write 'declare present'"},
    {"shortloop", "remove it"},
    {"unroll", "remove it, and let the device's compiler unroll"},
    {"deviceid", "put 'set device_num' before the directive"},
};

enum { LONGEST_WORD = 32 };

/* The number of letters to insert, delete or replace.  */
static size_t distance(const char *word, const char *known)
{
    size_t length = strlen(known), row[LONGEST_WORD] = {0};
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; word[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t best = diagonal + ((word[i] | ' ') != (known[j - 1] | ' '));
            diagonal = row[j];
            best = diagonal + 1 < best ? diagonal + 1 : best;
            row[j] = row[j - 1] + 1 < best ? row[j - 1] + 1 : best;
        }
    }
    return row[length];
}

static const char *advice_for(const struct directive *directive, const char *word, bool is_clause)
{
    if (is_clause && directive->kind == DIRECTIVE_DATA && strcmp(word, "region") == 0)
        return "; it is an old spelling: write just 'data'";
    for (size_t i = 0; i < sizeof old_words / sizeof *old_words; i++)
        if (strcmp(word, old_words[i].word) == 0)
            return arena_format("; it is an old spelling: %s", old_words[i].advice);
    const char *advice = "";
    size_t best = strlen(word) / 2 + 1;
    for (size_t i = 0; i < (is_clause ? (size_t)CLAUSE_COUNT : DIRECTIVE_COUNT); i++) {
        const char *known = is_clause ? clause_table[i].spelling : directive_table[i].spelling;
        if ((is_clause && !directive_is(directive, clause_table[i].parts)) ||
            distance(word, known) >= best)
            continue;
        best = distance(word, known);
        advice = arena_format("; did you mean '%s'?", known);
    }
    return advice;
}

void directive_report_unknown(const struct directive *directive, const struct acc_token *token,
                              bool is_clause)
{
    report(REPORT_ERROR, token->location, "unknown OpenACC %s '%s'%s",
           is_clause ? "clause" : "directive", token->text,
           advice_for(directive, token->text, is_clause));
}
