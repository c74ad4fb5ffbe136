/* Usage: generate-vector SEED FIRST COUNT

   Prints COUNT programs, numbered from FIRST, for accplugin.system/inputs/batch-harness.c.  Each
   depends only on the seed and its number.  */

#include "vector.h"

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
    program.code = add_line(program.code, &program.indent, format_text(format, arguments));
    va_end(arguments);
}

static void write_routine(const char *name)
{
    struct scope scope = {{{"x", "int", false}, {"y", "double", false}}, 2, 1, .is_routine = true};
    line("#pragma acc routine seq");
    line("static int %s(int x, double y) {", name);
    write_statements(scope, random_between(1, 3));
    line("return %s;", value_for(&scope, "int"));
    line("}");
    program.routine = name;
}

/* Opens loops in which "e" takes each value below n once.  */
static void write_heads(void)
{
    const char *type = random_word("int int long unsigned size_t");
    bool is_nest = chance(40), is_collapsed = is_nest && chance(50);
    const char *end = is_nest ? "w" : "n";
    const char *clauses = program.has_reductions ? " reduction(+:sum) reduction(max:most)" : "";
    line("#pragma acc %s%s%s", chance(75) ? "parallel loop" : "kernels loop independent",
         is_collapsed ? " collapse(2)" : "", clauses);
    if (is_nest)
        line("for (int j = 0; j < h; j++)");
    if (is_nest && !is_collapsed)
        line("#pragma acc loop independent%s", clauses);
    const char *position = "i";
    switch (random_below(8)) {
    case 0:
        line("for (%s i = %s; i > 0; i--) {", type, end);
        position = "i - 1";
        break;
    case 1:
        line("for (%s i = 1; i < 2 * %s; i += 2) {", type, end);
        position = "i / 2";
        break;
    default: line("for (%s i = 0; i < %s; i++) {", type, end);
    }
    line("%s e = %s%s;", random_word("int long"), is_nest ? "j * w + " : "", position);
}

static void write_body(void)
{
    struct scope scope = {0};
    const char *private_type = chance(35) ? random_type() : NULL;
    for (int i = random_between(2, 3); i > 0; i--)
        declare_scalar(&scope);
    if (private_type) {
        line("%s t[%d];", private_type, PRIVATE_LENGTH);
        line("for (int k = 0; k < %d; k++) t[k] = %s;", PRIVATE_LENGTH,
             value_for(&scope, private_type));
    }
    program.private_type = private_type;
    write_statements(scope, random_between(2, 5));
    line("finish:");
    for (int i = 0; i < scope.count; i++)
        line("b0[%s(e, %d)] += (uint8_t)(int)%s / 2;", program.places[0], i, scope.scalars[i].name);
}

static void print_program(unsigned long seed, int number)
{
    random_start(seed, number);
    program = (struct program){.code = ""};
    program.has_reductions = chance(30);
    program.has_atomics = chance(15);
    program.has_narrow_types = chance(20);
    if (chance(30))
        write_routine(text("routine_%d", number));
    line("static void program_%d(void) {", number);
    int rows = random_between(1, 4);
    line("START(%d, %d, %d);", rows, random_between(8, 250 / rows), random_between(1, 2));
    for (int i = 0; i < INPUTS; i++)
        line("ARRAY(%s, a%d);", program.inputs[i] = random_type(), i);
    for (int i = 0; i < OUTPUTS; i++) {
        line("ARRAY(%s, b%d);", program.outputs[i] = random_type(), i);
        program.places[i] = chance(75) ? "BY_COLUMNS" : random_word("BY_ROWS BACKWARDS SHUFFLED");
    }
    line("#pragma acc data copyin(a0[:ROW * n], a1[:ROW * n], a2[:ROW * n], wild[:n], order[:n]) "
         "copy(b0[:ROW * n], b1[:ROW * n], bins[:n])");
    write_heads();
    write_body();
    line("}");
    line("FINISH();");
    line("}");
    puts(program.code);
    text_release();
}

int main(int argc, char **argv)
{
    return print_batch(batch_from_arguments(argc, argv), "vector-library.h", print_program, "");
}
