/* Usage: generate-cxx SEED FIRST COUNT

   Prints COUNT programs, numbered from FIRST, for accplugin.system/inputs/batch-harness.c.  Each is
   a namespace that depends only on the seed and its number.  */

#include "cxx.h"

#include <stdio.h>

struct program program;

const char *new_name(const char *prefix)
{
    return text("%s%d", prefix, ++program.names);
}

void line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct function *function = program.function;
    function->body = add_line(function->body, &function->indent, format_text(format, arguments));
    va_end(arguments);
}

void define(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    program.definitions = text("%s%s\n", program.definitions, format_text(format, arguments));
    va_end(arguments);
}

void show(const char *value)
{
    line("show(%d, %s);", ++program.names, value);
}

struct function *function_start(struct function *function, int indent)
{
    struct function *caller = program.function;
    *function = (struct function){"", indent};
    program.function = function;
    return caller;
}

static void write_outermost(void)
{
    struct object objects[MAX_VIEWS];
    struct scope scope = {.count = random_between(2, MAX_VIEWS - 1)};
    line("T k = next_value();");
    for (int i = 0; i < scope.count; i++)
        objects[i] = object_create();
    for (int i = 0; i < scope.count; i++) {
        object_map(&objects[i]);
        scope.views[i] = objects[i].view;
    }
    scopes_random(scope, random_between(0, 5));
    for (int i = scope.count - 1; i >= 0; i--)
        object_unmap(&objects[i]);
    for (int i = 0; i < scope.count; i++)
        view_show(&objects[i].view);
}

static void print_program(unsigned long seed, int number)
{
    struct function function;
    random_start(seed, number);
    program = (struct program){.definitions = ""};
    define("using T = %s;", random_word("int long float double"));
    function_start(&function, 1);
    write_outermost();
    printf("namespace program_%d {\n%svoid run()\n{\n%s}\n}\n\n", number, program.definitions,
           function.body);
    text_release();
}

int main(int argc, char **argv)
{
    return print_batch(batch_from_arguments(argc, argv), "batch-library.h", print_program, "::run");
}
