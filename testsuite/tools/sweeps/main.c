/* Usage: generate-sweeps SEED FIRST COUNT

   Prints COUNT programs, numbered from FIRST, for accplugin.system/inputs/batch-harness.c.  Each is a
   series of sweeps over a few grids, as fusion and chains take them: stencils, copies along the edges,
   reductions, and host code in between.  inputs/sweeps-library.h has the data.  */

#include "../generator.h"

#include <stdio.h>

enum { GRIDS = 4, WIDEST = 2 /* stencil, in each direction */ };

static struct {
    const char *code;
    int indent;
    bool is_kernels, has_pointers, has_structure;
    int stencils; /* the percentage of reads that are not of an iteration's own element */
    int border;   /* that most sweeps leave out */
} program;

__attribute__((format(printf, 1, 2))) static void line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    program.code = add_line(program.code, &program.indent, format_text(format, arguments));
    va_end(arguments);
}

static const char *element(int grid, const char *row, const char *column)
{
    return program.has_structure && grid < 2 ? text("f->a%d[(%s) * f->w + %s]", grid, row, column)
                                             : text("a%d[(%s) * w + %s]", grid, row, column);
}

static const char *near(const char *index)
{
    return chance(program.stencils) ? text("%s + %d", index, random_between(-WIDEST, WIDEST))
                                    : index;
}

/* A value for the element (i, j) of the grid TARGET, which no other iteration changes.  */
static const char *value_for(int target)
{
    const char *value = random_word("3u 7u k g t");
    for (int terms = random_between(1, 3); terms > 0; terms--) {
        int grid = random_below(GRIDS);
        const char *row = grid == target ? "i" : chance(4) ? "h - 1 - i" : near("i");
        value = text("(%s) * 3 + %s", value, element(grid, row, grid == target ? "j" : near("j")));
    }
    return value;
}

static void write_directive(const char *clauses)
{
    if (!program.is_kernels)
        line("#pragma acc parallel loop%s", clauses);
}

static void write_head(const char *index, const char *length)
{
    int border = chance(85) ? program.border : WIDEST + random_below(2);
    if (chance(8))
        line("for (int %s = %s - %d; %s >= %d; %s--)", index, length, border + 1, index, border,
             index);
    else
        line("for (int %s = %d; %s < %s - %d; %s += %d)", index, border, index, length, border,
             index, chance(6) ? 2 : 1);
}

static void write_sweep(void)
{
    int target = random_below(GRIDS), reduction = random_below(10);
    const char *clause = reduction == 0   ? " reduction(+:sum)"
                         : reduction == 1 ? " reduction(max:most)"
                                          : "";
    bool is_collapsed = chance(40), is_transposed = chance(6);
    write_directive(text("%s%s", is_collapsed ? " collapse(2)" : "", clause));
    write_head(is_transposed ? "j" : "i", is_transposed ? "w" : "h");
    if (!program.is_kernels && !is_collapsed && chance(50))
        line("#pragma acc loop%s", clause);
    write_head(is_transposed ? "i" : "j", is_transposed ? "h" : "w");
    line("{");
    const char *own = element(target, "i", "j");
    line("%s%s = %s;", chance(15) ? text("if ((%s) %% 3) ", value_for(target)) : "", own,
         value_for(target));
    if (reduction == 0)
        line("sum += %s;", own);
    if (reduction == 1)
        line("most = %s > most ? %s : most;", own, own);
    line("}");
}

static void write_flat_sweep(void)
{
    int target = random_below(GRIDS), source = (target + random_between(1, GRIDS - 1)) % GRIDS;
    write_directive("");
    line("for (int p = w; p < (h - 1) * w; p++)");
    line("a%d[p] += a%d[%s] ^ k;", target, source,
         chance(program.stencils) ? random_word("p-1 p+2 p-w p+w") : "p");
}

static void write_edge(void)
{
    int grid = random_below(GRIDS);
    bool is_row = chance(50);
    const char *length = is_row ? "h" : "w";
    const char *to = chance(50) ? "0" : text("%s - 1", length);
    const char *from = chance(50) ? "1" : text("%s - 2", length);
    write_directive("");
    line("for (int e = 0; e < %s; e++)", is_row ? "w" : "h");
    line("%s = %s + 1;", is_row ? element(grid, to, "e") : element(grid, "e", to),
         is_row ? element(grid, from, "e") : element(grid, "e", from));
}

static void write_scalar_code(void)
{
    switch (random_below(6)) {
    case 0: line("k += %s;", random_word("1 sum most")); break;
    case 1: line("%s = 0;", random_word("sum most")); break;
    case 2: line("g = g * 3 + 1;"); break;
    case 3:
        if (program.has_pointers)
            line("{ unsigned *other = a2; a2 = a3; a3 = other; }");
        break;
    default:
        if (!program.is_kernels)
            line("#pragma acc %s", random_word("serial kernels"));
        line("%s += %s;", element(random_below(GRIDS), random_word("1 h/2 h-2"), "2"),
             element(random_below(GRIDS), random_word("2 h/2 h-1"), "3"));
    }
}

static void write_steps(void)
{
    bool has_region = false;
    line("for (int t = 0; t < steps; t++) {");
    for (int count = random_between(2, 5); count > 0; count--) {
        /* Every program launches something.  */
        bool is_conditional = chance(8) && (has_region || count > 1);
        if (is_conditional)
            line("if ((%s) %% 2) {", random_word("t k most"));
        int kind = random_below(has_region || count > 1 ? 20 : 17);
        has_region |= kind < 17 && !is_conditional;
        (kind < 12   ? write_sweep
         : kind < 14 ? write_flat_sweep
         : kind < 17 ? write_edge
                     : write_scalar_code)();
        if (is_conditional)
            line("}");
    }
    line("}");
}

static void print_program(unsigned long seed, int number)
{
    random_start(seed, number);
    program.code = "";
    program.is_kernels = chance(50);
    program.has_pointers = chance(50);
    program.has_structure = program.has_pointers && chance(40);
    program.stencils = chance(40) ? 10 : 60;
    program.border = WIDEST + random_below(2);
    line("static void program_%d(void) {", number);
    line("START(%d, %d, %d);", random_between(8, 64), random_between(7, 16), random_between(1, 4));
    for (int i = 0; i < GRIDS; i++)
        line("%s(a%d);", program.has_pointers ? "POINTER" : "ARRAY", i);
    if (program.has_structure)
        line("struct fields fields = {a0, a1, w}, *f = &fields;");
    line("#pragma acc data copy(a0[:h * w], a1[:h * w], a2[:h * w], a3[:h * w])%s",
         program.has_structure ? " copyin(fields)" : "");
    if (program.is_kernels)
        line("#pragma acc kernels");
    write_steps();
    line("FINISH();");
    line("}");
    puts(program.code);
    text_release();
}

int main(int argc, char **argv)
{
    return print_batch(batch_from_arguments(argc, argv), "sweeps-library.h", print_program, "");
}
