/* Random choices, and the strings from which a region is made.  */

#include "nests.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t state;

static uint32_t random_next(void)
{
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33);
}

void random_start(uint64_t seed, uint64_t number)
{
    /* Neighbouring states of a linear generator give related sequences, so scramble this one.  */
    state = (seed << 32) + number;
    for (int round = 0; round < 4; round++) {
        uint64_t high = random_next();
        state ^= high;
    }
}

int random_below(int count)
{
    return count > 1 ? (int)(random_next() % (uint32_t)count) : 0;
}

int random_between(int low, int high)
{
    return low + random_below(high - low + 1);
}

bool chance(int percent)
{
    return random_below(100) < percent;
}

bool hazard(void)
{
    return chance(nest.risk);
}

const char *random_word(const char *words)
{
    int count = 1;
    for (const char *at = words; *at; at++)
        count += *at == ' ';
    for (int skip = random_below(count); skip > 0; skip--)
        words += strcspn(words, " ") + 1;
    return text("%.*s", (int)strcspn(words, " "), words);
}

static struct string {
    struct string *next;
    char characters[];
} * strings;

static const char *format_text(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);

    struct string *string = malloc(sizeof *string + size);
    if (!string) {
        perror("generate-nests");
        exit(EXIT_FAILURE);
    }
    vsnprintf(string->characters, size, format, arguments);
    string->next = strings;
    strings = string;
    return string->characters;
}

const char *text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *result = format_text(format, arguments);
    va_end(arguments);
    return result;
}

void text_release(void)
{
    while (strings) {
        struct string *next = strings->next;
        free(strings);
        strings = next;
    }
}

void line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *code = format_text(format, arguments);
    va_end(arguments);

    nest.indent -= code[0] == '}';
    nest.body = text("%s%*s%s\n", nest.body, code[0] == '#' ? 0 : 4 * nest.indent, "", code);
    nest.indent += code[strlen(code) - 1] == '{';
}
