/* The names and clauses of OpenMP's directives.  */

#include <string.h>

#include "directive/openmp.h"

static const struct {
    const char *spelling;
    enum openmp_kind kind;
} kinds[] = {{"target data", OPENMP_DATA},
             {"target enter data", OPENMP_ENTER_DATA},
             {"target exit data", OPENMP_EXIT_DATA},
             {"target update", OPENMP_UPDATE},
             {"declare target", OPENMP_DECLARE},
             {"requires", OPENMP_REQUIRES},
             {"atomic", OPENMP_ATOMIC}};

static const struct {
    const char *spelling;
    enum openmp_leaf leaf;
} leaves[] = {{"target", LEAF_TARGET},     {"teams", LEAF_TEAMS}, {"distribute", LEAF_DISTRIBUTE},
              {"parallel", LEAF_PARALLEL}, {"for", LEAF_FOR},     {"do", LEAF_FOR},
              {"simd", LEAF_SIMD},         {"loop", LEAF_LOOP}};

size_t openmp_keyword_length(const char *text)
{
    static const char words[] = "atomic capture data declare distribute do end enter exit loop "
                                "nowait parallel read requires "
                                "simd simdlen target teams update write ";
    size_t longest = 0;
    for (const char *word = words; *word; word = strchr(word, ' ') + 1) {
        size_t length = strcspn(word, " ");
        if (length > longest && strncmp(text, word, length) == 0)
            longest = length;
    }
    return longest;
}

bool span_is(struct token_span span, const char *word)
{
    return span.count == 1 && strcmp(span.first->text, word) == 0;
}

static bool is_at(struct token_span span, size_t index, const char *text)
{
    return index < span.count && strcmp(span.first[index].text, text) == 0;
}

static void skip(struct token_span *span, size_t count)
{
    span->first += count;
    span->count -= count;
}

struct token_span span_take(struct token_span *rest, const char *separator)
{
    struct token_span taken = {rest->first, 0};
    for (int depth = 0, choices = 0; taken.count < rest->count; taken.count++) {
        size_t i = taken.count;
        if (!depth && is_at(*rest, i, separator) && !(choices && *separator == ':'))
            break;
        depth += is_at(*rest, i, "(") + is_at(*rest, i, "[") - is_at(*rest, i, ")") -
                 is_at(*rest, i, "]");
        choices += depth ? 0 : is_at(*rest, i, "?") - (choices && is_at(*rest, i, ":"));
    }
    skip(rest, taken.count + (taken.count < rest->count));
    return taken;
}

static bool accept_words(struct token_span *rest, const char *words)
{
    struct token_span after = *rest;
    for (; *words; words += strspn(words, " ")) {
        size_t length = strcspn(words, " ");
        if (!is_at(after, 0, arena_format("%.*s", (int)length, words)))
            return false;
        skip(&after, 1);
        words += length;
    }
    *rest = after;
    return true;
}

static void read_name(struct openmp_directive *result, struct token_span *rest)
{
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (accept_words(rest, kinds[i].spelling)) {
            result->kind = kinds[i].kind;
            result->spelling = kinds[i].spelling;
            return;
        }
    }
    for (size_t i = 0; i < sizeof leaves / sizeof *leaves; i++) {
        if (!accept_words(rest, leaves[i].spelling))
            continue;
        result->kind = OPENMP_CONSTRUCT;
        result->spelling = result->leaves
                               ? arena_format("%s %s", result->spelling, leaves[i].spelling)
                               : leaves[i].spelling;
        result->leaves |= leaves[i].leaf;
    }
}

struct openmp_directive openmp_parse(struct token_span tokens, acc_location where)
{
    static const struct acc_token enter = {"enter", true, 0};
    struct openmp_directive result = {.location = where, .is_end = accept_words(&tokens, "end")};
    read_name(&result, &tokens);
    while (accept_words(&tokens, ","), tokens.count && !result.stray) {
        struct openmp_clause clause = {.name = tokens.first};
        if (result.kind == OPENMP_DECLARE && is_at(tokens, 0, "("))
            clause.name = &enter;
        else
            skip(&tokens, 1);
        if (accept_words(&tokens, "(")) {
            size_t count = tokens.count;
            clause.argument = span_take(&tokens, ")");
            if (clause.argument.count == count || !clause.argument.count)
                result.stray = clause.name;
        }
        if (!clause.name->is_name)
            result.stray = clause.name;
        LIST_PUSH(result.clauses, clause);
    }
    return result;
}

struct openmp_directive openmp_join(struct openmp_directive target, struct openmp_directive teams)
{
    struct openmp_directive result = target;
    result.leaves |= teams.leaves;
    result.spelling = arena_format("%s %s", target.spelling, teams.spelling);
    result.stray = target.stray ? target.stray : teams.stray;
    for (size_t i = 0; i < teams.clauses.count; i++) {
        teams.clauses.at[i].is_inner = true;
        LIST_PUSH(result.clauses, teams.clauses.at[i]);
    }
    return result;
}

bool openmp_check_requirements(const struct openmp_directive *source)
{
    bool is_unified = false;
    for (size_t i = 0; i < source->clauses.count; i++) {
        struct token_span name = {source->clauses.at[i].name, 1};
        if (span_is(name, "unified_shared_memory") || span_is(name, "self_maps"))
            is_unified = true;
        else if (!span_is(name, "unified_address") && !span_is(name, "atomic_default_mem_order"))
            report(REPORT_SORRY, name.first->location, "no device here meets the requirement '%s'",
                   name.first->text);
    }
    return is_unified;
}
