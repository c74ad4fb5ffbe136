/* Directives are found among Fortran's statements, and replaced by their carriers.  */

#include "fortran/rewrite.h"
#include "plugin-harness.h"

enum source_form { FREE, FIXED };

/* SOURCE after its rewriting: the lines that are not blank, each ended by '|', without blanks at
   their starts and without "call accplugin_".  A line's location is its number, from 1.  */
static const char *rewritten(enum source_form form, const char *source)
{
    LIST(struct fortran_line) lines = {0};
    do {
        int length = (int)strcspn(source, "\n");
        struct fortran_line line = {arena_format("%.*s", length, source), lines.count + 1};
        LIST_PUSH(lines, line);
        source += length;
    } while (*source++);
    capture_messages();
    struct edited_lines edited =
        fortran_rewrite(
            &(struct fortran_source){lines.at, lines.count, .is_fixed_form = form == FIXED})
            .lines;
    const char *text = "";
    for (size_t i = 0; i < edited.count; i++) {
        const char *line = edited.at[i].text + strspn(edited.at[i].text, " ");
        const char *carrier = text_after(line, "call " CARRIER_PREFIX);
        if (*line)
            text = arena_format("%s%s|", text, carrier ? carrier : line);
    }
    return text;
}

static bool has(const char *text, const char *part)
{
    return strstr(text, part);
}

/* Whether the STATEMENTS of a main program become WANTED, with no message.  */
static bool becomes(enum source_form form, const char *statements, const char *wanted)
{
    const char *found = rewritten(form, arena_format("%s\n      end", statements));
    return !*messages &&
           strcmp(found, *wanted ? arena_format("use accplugin_carriers|%s|impure()|end|", wanted)
                                 : "") == 0;
}

static void knows_the_sentinels(void)
{
    const char *wait = "begin(0)|body()|end(0)";
    CHECK(becomes(FREE, " \t!$AcC\tWAIT;\r", wait));
    CHECK(becomes(FIXED, "c$acc wait", wait) && becomes(FIXED, "*$ACC0W A IT", wait));
    CHECK(becomes(FREE, "c$acc wait", "") && becomes(FREE, "x = 1 !$acc wait", ""));
    CHECK(becomes(FREE, "! $acc wait", "") && becomes(FREE, "!$accuracy", ""));
    CHECK(!*rewritten(FIXED, " !$acc wait\n      end") && strstr(messages, "in column 1"));
}

static void joins_continued_lines(void)
{
    const char *update = "begin(0)|name(ab)|body()|end(0)";
    CHECK(becomes(FREE, "!$acc update & ! why\n\n ! so\n!$acc self(ab)", update));
    CHECK(becomes(FREE, "!$acc update self(a&\n  !$acc &b)", update));
    CHECK(becomes(FIXED, "c$acc updateself(a\nc so\n!$acc1b)if_present", update));

    rewritten(FREE, "!$acc wait &\n!$acc async &\nend");
    CHECK(strcmp(messages, "2: the directive ends with '&', but no '!$acc' line continues it\n") ==
          0);
}

static void carries_expressions_and_variables(void)
{
    CHECK(has(rewritten(FREE, "common /blk/ p, q(2)\n!$acc update self(t%a(1:n, :), /blk/)\nend"),
              "|name(t)|value((1))|value((n))|name(p)|name(q)|body()|"));
    CHECK(becomes(FREE, "!$acc wait if(c == 'A!&' .AND. p)",
                  "begin(0)|value((c=='A!&'.and.p))|body()|end(0)"));
    CHECK(becomes(FREE, "!$acc update self(a%p) if(allocated(a%p))",
                  "begin(0)|name(a)|body()|end(0)"));
}

static void carries_loops_and_atomics(void)
{
    CHECK(becomes(FREE, "!$acc loop\nl: do i = 2, f(1, 2), -1; x = ';'; end do l\n!$acc end loop",
                  "begin(0)|body()|do()|name(i)|value((2))|value((f(1,2)))|value((-1))|"
                  "l:do  i = i, i|body()|x = ';'; end do l"));
    CHECK(becomes(FIXED, "c$acc loop\n    5 d o 1 0 i =\n     &1, n\n   10 continue",
                  "5     continue|begin(0)|body()|do()|name(i)|value((1))|value((n))|value((1))|"
                  "do 10 i = i, i|body()|10 continue"));
    CHECK(becomes(FREE, "!$acc atomic\nh(k) = t%h(k) + H (k) * h(k2)",
                  "begin(0)|body()|h(k) = t%h(k)+accplugin_atomic(h(k))*h(k2)|end(0)"));
}

static void finds_the_first_executable_statement(void)
{
    CHECK(has(rewritten(FREE, "!$acc declare create(a)\nreal a(9)\nf(x) = x\na(i) = 0\nend"),
              "f(x) = x|begin(0)|name(a)|body()|a(i) = 0|"));
    CHECK(has(rewritten(FREE, "pure real(8) function f(use)\ntype t\ncontains\nend type\n"
                              "!$acc declare present(use)\nuse = 1\nend"),
              "end type|begin(0)|name(use)|body()|use = 1|end|"));
}

static bool reports(const char *source, const char *message)
{
    report_error_count = 0;
    rewritten(FREE, source);
    return strcmp(messages, message) == 0;
}

static void reports_errors_at_the_first_line(void)
{
    CHECK(reports("!$acc data &\n!$acc CPY(a)\n!$acc end data\nend",
                  "1: unknown OpenACC clause 'cpy'; did you mean 'copy'?\n"));
    CHECK(reports("x = 1\n!$acc kernels\nend", "2: this 'kernels' has no 'end kernels'\n"));
    CHECK(reports("!$acc serial\n!$acc end data\nend",
                  "2: expected 'end serial' before this 'end data'\n"));
}

/* Whatever is cut off, there is either a directive or a message.  */
static void survives_truncation(void)
{
    const char *whole = "!$acc update if(c == 'x') self(t%a(1:n)) &\n!$acc& async(1)\n      end";
    for (int length = (int)strlen("!$acc "); length <= (int)strlen(whole); length++)
        for (enum source_form form = FREE; form <= FIXED; form++) {
            report_error_count = 0;
            CHECK(has(rewritten(form, arena_format("%.*s", length, whole)), "begin") || *messages);
        }
}

int main(void)
{
    knows_the_sentinels();
    joins_continued_lines();
    carries_expressions_and_variables();
    carries_loops_and_atomics();
    finds_the_first_executable_statement();
    reports_errors_at_the_first_line();
    survives_truncation();
}
