#include "generator.h"

#include <errno.h>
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

const char *format_text(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);

    struct string *string = malloc(sizeof *string + size);
    if (!string) {
        perror("malloc");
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

const char *add_line(const char *lines, int *indent, const char *code)
{
    *indent -= code[0] == '}';
    lines = text("%s%*s%s\n", lines, code[0] == '#' ? 0 : 4 * *indent, "", code);
    *indent += code[strlen(code) - 1] == '{';
    return lines;
}

static int number_argument(const char *command, const char *argument)
{
    char *end;
    errno = 0;
    long value = strtol(argument, &end, 10);
    if (errno || end == argument || *end || value < 0 || value > 1000000000) {
        fprintf(stderr, "%s: '%s' is not a number from 0 to 1000000000\n", command, argument);
        exit(2);
    }
    return (int)value;
}

struct batch batch_from_arguments(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "usage: %s SEED FIRST COUNT\n", argv[0]);
        exit(2);
    }
    return (struct batch){number_argument(argv[0], argv[1]), number_argument(argv[0], argv[2]),
                          number_argument(argv[0], argv[3])};
}

int print_batch(struct batch batch, const char *library,
                void (*print)(unsigned long seed, int number), const char *member)
{
    printf("/* Generated from the seed %lu.  */\n\n#include \"%s\"\n\n", batch.seed, library);
    for (int number = batch.first; number < batch.first + batch.count; number++)
        print(batch.seed, number);
    printf("%svoid run_program(int number)\n{\n", *member ? "extern \"C\" " : "");
    for (int number = batch.first; number < batch.first + batch.count; number++)
        printf("    if (number == %d)\n        program_%d%s();\n", number, number, member);
    puts("}");
    return fflush(stdout) != 0 || ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
