/* A "do concurrent" or an OpenMP target construct outside compute constructs stays on the host.
   In a data region that is likely a mistake, since other compilers run those on the device.  */

#include <string.h>

#include "fortran/carriers.h"

/* What is open at a statement.  */
struct regions {
    int data_depth;
    bool has_entered; /* up to "exit data", or the end of the procedure */
    bool is_in_compute;
    bool awaits_loop; /* of a combined construct, which needs no end */
    /* For each loop in that construct, the label that ends it or an empty string.  */
    LIST(const char *) loops;
};

static void pass_directive(struct regions *open, const char *words)
{
    static const char *const computes[] = {"parallel", "kernels", "serial"};
    bool ends = text_after(words, "end");
    words += ends ? strlen("end") : 0;
    for (size_t i = 0; i < sizeof computes / sizeof *computes; i++) {
        const char *rest = text_after(words, computes[i]);
        if (rest)
            *(!ends && text_after(rest, "loop") ? &open->awaits_loop : &open->is_in_compute) =
                !ends;
    }
    if (text_after(words, "data"))
        open->data_depth += ends ? -1 : 1;
    if (text_after(words, "enterdata") || text_after(words, "exitdata"))
        open->has_entered = text_after(words, "enterdata");
}

static bool is_target_region(const char *words)
{
    const char *rest = text_after(words, "target");
    return rest && !text_after(rest, "data") && !text_after(rest, "enterdata") &&
           !text_after(rest, "exitdata") && !text_after(rest, "update");
}

static void pass_code(struct regions *open, const struct statement *statement)
{
    const char *text = statement->text;
    if (text_after_do(text) && (open->awaits_loop || open->loops.count)) {
        const char *label = text_after_construct_name(text) + strlen("do");
        LIST_PUSH(open->loops, arena_format("%.*s", (int)strspn(label, "0123456789"), label));
    }
    size_t count = open->loops.count;
    while (open->loops.count && *statement->label &&
           strcmp(open->loops.at[open->loops.count - 1], statement->label) == 0)
        open->loops.count--;
    if (count && count == open->loops.count && text_after(text, "enddo") &&
        !text_is_assignment(text))
        open->loops.count--;
    open->awaits_loop = false;
    open->has_entered &=
        statement != statement->scope->end || statement->scope->kind == SCOPE_BLOCK;
}

void report_host_loops(struct statement_list statements)
{
    struct regions open = {0};
    for (size_t i = 0; i < statements.count; i++) {
        const struct statement *statement = &statements.at[i];
        bool is_suspect = (open.data_depth > 0 || open.has_entered) && !open.is_in_compute &&
                          !open.awaits_loop && !open.loops.count;
        if (statement->kind == STATEMENT_OPENACC)
            pass_directive(&open, text_without_blanks(statement->text));
        if (statement->kind == STATEMENT_OPENMP && is_suspect &&
            is_target_region(text_without_blanks(statement->text)))
            report(REPORT_WARNING, statement->location, HOST_LOOP_WARNING, "'omp target'",
                   "-mp=gpu");
        if (statement->kind != STATEMENT_CODE)
            continue;
        const char *control = text_after_do(statement->text);
        if (is_suspect && control && text_after(control, "concurrent("))
            report(REPORT_WARNING, statement->location, HOST_LOOP_WARNING, "'do concurrent'",
                   "-stdpar");
        pass_code(&open, statement);
    }
}
