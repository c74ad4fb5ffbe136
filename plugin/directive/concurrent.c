/* gfortran takes no loop directive on "do concurrent".  So that becomes a nest of ordinary
   loops, whose indices the directive makes private.  */

#include <ctype.h>
#include <string.h>

#include "directive/fortran.h"

/* LINE in lower case, without blanks or its comment.  Empty for a comment line.  */
static const char *squeezed(const char *line, bool is_fixed_form)
{
    char *result = ARENA_ARRAY(char, strlen(line) + 1), *end = result, quote = 0;
    if (is_fixed_form && *line && strchr("cC*", *line))
        return result;
    for (; *line && (quote || *line != '!'); line++) {
        if (quote ? *line == quote : *line == '\'' || *line == '"')
            quote = (char)(quote ? 0 : *line);
        if (quote || !isspace((unsigned char)*line))
            *end++ = (char)(quote ? *line : tolower((unsigned char)*line));
    }
    return result;
}

static bool continues_fixed_form(const char *line)
{
    return strspn(line, " ") == 5 && line[5] && line[5] != '0';
}

/* The squeezed text of the line *NEXT with its continuations, which it moves past.  */
static const char *joined(const struct fortran_line *lines, size_t count, size_t *next,
                          bool is_fixed_form)
{
    const char *text = squeezed(lines[(*next)++].text, is_fixed_form);
    for (size_t i = *next; *text && i < count; i++) {
        const char *more = squeezed(lines[i].text, is_fixed_form);
        int length = (int)strlen(text) - !is_fixed_form;
        if (is_fixed_form ? *more && !continues_fixed_form(lines[i].text) : text[length] != '&')
            break;
        if (*more) {
            text = arena_format("%.*s%s", length, text, more + (is_fixed_form || *more == '&'));
            *next = i + 1;
        }
    }
    return text;
}

/* The length of TEXT up to the first of STOPS that is outside any parentheses of its own.  */
static size_t span_to(const char *text, const char *stops)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (depth || !strchr(stops, text[length])); length++)
        depth += (text[length] == '(') - (text[length] == ')');
    return length;
}

static size_t name_length(const char *text)
{
    return strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
}

static const char *after_construct_name(const char *text)
{
    const char *end = text + name_length(text);
    return end[0] == ':' && end[1] != ':' ? end + 1 : text;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* 1 if the statement TEXT starts a loop that "end do" ends, -1 for that, and otherwise 0.
   *LABELS has those that end loops, each between blanks.  */
static int nesting_change(const char *text, const char **labels)
{
    static const char digits[] = "0123456789";
    int length = (int)strspn(text, digits);
    if (length && strstr(*labels, arena_format(" %.*s ", length, text)))
        return 0;
    text = after_construct_name(text + length);
    const char *equals = text + span_to(text, "=");
    if (*equals && !equals[span_to(equals, ",")])
        return 0;
    if (!starts_with(text, "do"))
        return -starts_with(text, "enddo");
    if (isdigit((unsigned char)text[2])) {
        *labels = arena_format("%s%.*s ", *labels, (int)strspn(text + 2, digits), text + 2);
        return 0;
    }
    return !text[2] || (*equals && !strstr(text, "::")) || starts_with(text, "dowhile(") ||
           starts_with(text, "doconcurrent(");
}

/* The line that ends the loop which NEXT is in, if no statement follows there; otherwise 0.  */
static size_t find_end(const struct fortran_line *lines, size_t count, size_t next,
                       bool is_fixed_form)
{
    const char *labels = " ";
    for (int depth = 1; next < count;) {
        for (const char *text = joined(lines, count, &next, is_fixed_form); *text;) {
            size_t length = span_to(text, ";");
            depth += nesting_change(arena_format("%.*s", (int)length, text), &labels);
            text += length + (text[length] != 0);
            if (depth == 0)
                return *text ? 0 : next - 1;
        }
    }
    return 0;
}

static const char *control_of(const char *triplet, size_t length)
{
    char *control = (char *)arena_format("%.*s", (int)length, triplet);
    for (char *colon = control; *(colon += span_to(colon, ":"));)
        *colon = ',';
    return control;
}

struct fortran_nest fortran_read_concurrent(const struct fortran_line *lines, size_t count,
                                            bool is_fixed_form)
{
    struct fortran_nest nest = {0};
    const char *text = "", *mask = NULL;
    while (nest.body < count && !*text) {
        nest.first = nest.body;
        text = joined(lines, count, &nest.body, is_fixed_form);
    }
    const char *statement = after_construct_name(text);
    if (!starts_with(statement, "doconcurrent("))
        return (struct fortran_nest){0};
    const char *item = statement + strlen("doconcurrent(");
    if (strcmp(item + span_to(item, ")"), ")") != 0 ||
        !(nest.last = find_end(lines, count, nest.body, is_fixed_form)))
        return (struct fortran_nest){0};
    LIST(const char *) controls = {0};
    for (size_t length; *item; item += length + 1) {
        length = span_to(item, ",)");
        const char *equals = item + name_length(item);
        if (equals[0] == '=' && equals[1] != '=')
            LIST_PUSH(controls, control_of(item, length));
        else
            mask = arena_format("      if (.not. (%.*s)) cycle", (int)length, item);
    }
    /* The first index moves fastest, and "cycle" means its loop.  */
    for (size_t i = nest.depth = controls.count; i-- > 0;)
        LIST_PUSH(nest.lines, arena_format("      %.*sdo %s", i ? 0 : (int)(statement - text), text,
                                           controls.at[i]));
    if (mask)
        LIST_PUSH(nest.lines, mask);
    return nest;
}
