/* What the generators of random nests and of random programs share: their command line, chance,
   and the strings from which they make code.  */

#ifndef GENERATOR_H
#define GENERATOR_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

/* COUNT tests, numbered from FIRST.  Each depends only on the seed and its number.  */
struct batch {
    unsigned long seed;
    int first, count;
};

/* Reads "SEED FIRST COUNT", or ends the process with a message.  */
struct batch batch_from_arguments(int argc, char **argv);

/* Prints a file that includes LIBRARY, has what PRINT makes for each number of BATCH, and calls that for
   batch-harness.c.  In C that is program_NUMBER; in C++, MEMBER follows the name.  Returns the status
   for main.  */
int print_batch(struct batch batch, const char *library,
                void (*print)(unsigned long seed, int number), const char *member);

void random_start(uint64_t seed, uint64_t number);
/* A number from LOW to HIGH, both included.  */
int random_between(int low, int high);
int random_below(int count);
bool chance(int percent);
/* One of the WORDS, which are separated by spaces.  */
const char *random_word(const char *words);

/* Formats a string that lives until text_release.  */
__attribute__((format(printf, 1, 2))) const char *text(const char *format, ...);
__attribute__((format(printf, 1, 0))) const char *format_text(const char *format,
                                                              va_list arguments);
void text_release(void);
/* LINES with CODE as one more.  Braces at its ends change *INDENT.  */
const char *add_line(const char *lines, int *indent, const char *code);

#endif
