/* Directives are found in Fortran's lines, joined, and replaced by their carriers.  */

#include "directive/fortran.h"
#include "plugin-harness.h"

enum source_form { FREE, FIXED };

/* Reads SOURCE as directive 7.  A line's location is its number, from 1.  */
static struct fortran_directive read_source(enum source_form form, const char *source)
{
    LIST(struct fortran_line) lines = {0};
    do {
        int length = (int)strcspn(source, "\n");
        struct fortran_line line = {arena_format("%.*s", length, source), lines.count + 1};
        LIST_PUSH(lines, line);
        source += length;
    } while (*source++);
    capture_messages();
    return fortran_read(lines.at, lines.count, form == FIXED, 7);
}

/* Whether the first LINE_COUNT lines of SOURCE become WANTED, which has ';' in place of each
   sentinel.  */
static bool becomes(enum source_form form, const char *source, size_t line_count,
                    const char *wanted)
{
    struct fortran_directive found = read_source(form, source);
    const char *text = "";
    for (size_t i = 0; i < found.lines.count; i++)
        text = arena_format("%s;%s", text, found.lines.at[i] + strlen("!$acc "));
    return found.line_count == line_count && !found.is_kept && !*messages &&
           strcmp(text, wanted) == 0;
}

static void knows_the_sentinels(void)
{
    const char *wait = ";exit data async(7)";
    CHECK(becomes(FREE, " \t!$AcC\tWAIT\r", 1, wait));
    CHECK(becomes(FIXED, "c$acc wait", 1, wait) && becomes(FIXED, "*$ACC0WAIT", 1, wait));
    CHECK(becomes(FREE, "c$acc wait", 0, "") && becomes(FIXED, " !$acc wait", 0, ""));
    CHECK(becomes(FREE, "! $acc wait", 0, "") && becomes(FREE, "!$accuracy", 0, ""));
    CHECK(becomes(FREE, "x = 1 !$acc wait", 0, "") && becomes(FREE, "", 0, ""));
}

static void joins_continued_lines(void)
{
    const char *update = ";update device(ab);exit data async(7)";
    CHECK(becomes(FREE, "!$acc update & ! why\n\n ! so\n!$acc self(ab)\n!$acc wait", 4, update));
    CHECK(becomes(FREE, "!$acc update self(a&\n  !$acc &b)\n! after", 2, update));
    CHECK(becomes(FIXED, "c$acc update self(a\nc so\n!$acc1b)\nc$acc0wait", 3, update));

    read_source(FREE, "!$acc wait &\n!$acc async &\nx = 1");
    CHECK(strcmp(messages, "2: the directive ends with '&', but no '!$acc' line continues it\n") ==
          0);
}

static void carries_expressions_and_variables(void)
{
    CHECK(becomes(FREE, "!$acc data copy(t%a(1:n, :), /blk/)", 1,
                  ";update device(t%a(1:n,:));update device(/blk/);exit data async(7);data"));
    CHECK(becomes(FREE, "!$acc wait if(c == 'A!&' .AND. p)", 1,
                  ";associate (accplugin_condition => (c=='A!&'.and.p))"
                  ";enter data if(accplugin_condition);end associate;exit data async(7)"));
    CHECK(becomes(FREE, "!$acc set device_num(f(1, 2))", 1,
                  ";enter data async(f(1,2));exit data async(7)"));
    CHECK(becomes(FIXED, "c$acc parallelloop reduction(.neqv.:x)", 1,
                  ";update device(x);exit data async(7);parallel loop"));

    struct fortran_directive tiled = read_source(FREE, "!$acc loop tile(*, *)");
    CHECK(strcmp(tiled.lines.at[tiled.lines.count - 1], "!$acc loop collapse(2)") == 0);
}

static void leaves_some_to_gfortran(void)
{
    CHECK(read_source(FREE, "!$acc atomic capture").is_kept);
    CHECK(read_source(FREE, "!$acc endparallel").is_kept);
    CHECK(becomes(FREE, "!$acc end loop", 1, "") && becomes(FREE, "!$acc loop seq", 1, ""));
}

static void reports_errors_at_the_first_line(void)
{
    struct fortran_directive found = read_source(FREE, "!$acc data &\n!$acc CPY(a)");
    CHECK(found.line_count == 2 && !found.directive && !found.lines.count);
    CHECK(strcmp(messages, "1: unknown OpenACC clause 'cpy'; did you mean 'copy'?\n") == 0);
}

/* Whatever is cut off, there is either a directive or a message.  */
static void survives_truncation(void)
{
    const char *whole = "!$acc parallel if(c == 'x') copy(t%a(1:n)) &\n!$acc& reduction(.or.:p)";
    for (int length = (int)strlen("!$acc "); length <= (int)strlen(whole); length++)
        for (enum source_form form = FREE; form <= FIXED; form++)
            CHECK(read_source(form, arena_format("%.*s", length, whole)).directive || *messages);
}

int main(void)
{
    knows_the_sentinels();
    joins_continued_lines();
    carries_expressions_and_variables();
    leaves_some_to_gfortran();
    reports_errors_at_the_first_line();
    survives_truncation();
}
