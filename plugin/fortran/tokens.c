#include "fortran/tokens.h"

#include <ctype.h>
#include <string.h>

#include "directive/openmp.h"
#include "fortran/scopes.h"

static size_t token_length(const char *text)
{
    if (*text == '\'' || *text == '"') {
        const char *end = strchr(text + 1, *text);
        return end ? (size_t)(end - text) + 1 : strlen(text);
    }
    if (*text == '.' && isalpha((unsigned char)text[1]) &&
        text[1 + text_name_length(text + 1)] == '.')
        return text_name_length(text + 1) + 2;
    return text_name_length(text) ? text_name_length(text) : 1;
}

/* The length of the longest keyword that TEXT starts with, or zero.  */
static size_t keyword_length(const char *text)
{
    static const char *const spellings[] = {
        "end",
#define DIRECTIVE(id, spelling, parts, form) spelling,
#include "directive/directives.def"
#define CLAUSE(id, spelling, argument, parts, map) spelling,
#define ALIAS(id, spelling) spelling,
#include "directive/clauses.def"
    };
    size_t longest = 0;
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        size_t length = strcspn(spellings[i], " ");
        if (length > longest && strncmp(text, spellings[i], length) == 0)
            longest = length;
    }
    return longest;
}

static void add_token(struct token_list *tokens, const char *text, size_t length,
                      acc_location where)
{
    LIST_PUSH(*tokens, ((struct acc_token){arena_format("%.*s", (int)length, text),
                                           isalpha((unsigned char)*text), where}));
}

/* If TOKENS end with a common block as an entry of a list, puts its variables there instead.  */
static void expand_common(struct token_list *tokens, const struct scope *scope)
{
    const struct acc_token *last = tokens->count >= 4 ? &tokens->at[tokens->count - 4] : NULL;
    if (!last || !strchr("(,:", *last[0].text) || *last[1].text != '/' || *last[3].text != '/')
        return;
    struct acc_token block = last[2];
    for (bool is_found = false; scope && !is_found; scope = scope->parent)
        for (size_t i = 0; i < scope->names.count; i++) {
            const struct declared_name *member = &scope->names.at[i];
            if (!member->common || strcmp(member->common, block.text) != 0)
                continue;
            if (is_found)
                add_token(tokens, ",", 1, block.location);
            else
                tokens->count -= 3;
            add_token(tokens, member->name, strlen(member->name), block.location);
            is_found = true;
        }
}

struct token_list directive_tokens(const struct statement *directive, bool is_fixed_form)
{
    struct token_list tokens = {0};
    const char *text = directive->text;
    /* Blanks mean nothing in fixed form, and are optional after "end".  */
    bool may_be_joined = is_fixed_form || text_after(text, "end");
    for (int depth = 0; *(text += strspn(text, " \t\r\f"));) {
        size_t length = depth                                 ? 0
                        : directive->kind == STATEMENT_OPENMP ? openmp_keyword_length(text)
                        : may_be_joined                       ? keyword_length(text)
                                                              : 0;
        length = length ? length : token_length(text);
        depth += (*text == '(') - (*text == ')');
        if (*text != ';' || text[strspn(text, "; \t\r\f")])
            add_token(&tokens, text, length, directive->location);
        if (depth == 1)
            expand_common(&tokens, directive->scope);
        text += length;
    }
    return tokens;
}
