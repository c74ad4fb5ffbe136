/* OpenMP's directives for devices, and ours that stand for them:

     target teams distribute parallel for      parallel copyin(a[0:n]) copy(s)
       map(to: a[0:n]) reduction(+: s)         loop independent reduction(+: s)

   A target without teams runs its code once, and so becomes "kernels".  A parallel region without a
   loop, and any other owner of private variables, becomes a block.  */

#ifndef ACC_DIRECTIVE_OPENMP_H
#define ACC_DIRECTIVE_OPENMP_H

#include "directive/directive.h"

enum openmp_kind {
    OPENMP_OTHER,     /* it is left to GCC */
    OPENMP_CONSTRUCT, /* one that has leaves */
    OPENMP_DATA,
    OPENMP_ENTER_DATA,
    OPENMP_EXIT_DATA,
    OPENMP_UPDATE,
    OPENMP_DECLARE,
    OPENMP_REQUIRES,
    OPENMP_ATOMIC,
};

/* COUNT tokens from FIRST on.  */
struct token_span {
    const struct acc_token *first;
    size_t count;
};

struct openmp_clause {
    const struct acc_token *name;
    struct token_span argument; /* within the parentheses */
    bool is_inner; /* it is from a teams construct that has been joined to its target */
};

struct openmp_directive {
    enum openmp_kind kind;
    unsigned leaves; /* enum openmp_leaf */
    bool is_end;
    const char *spelling;
    acc_location location;
    LIST(struct openmp_clause) clauses;
    const struct acc_token *stray; /* the first token that is no part of a clause, or null */
};

struct made_directive {
    const struct directive *directive;
    const struct acc_token **sources; /* for each of its tokens, the user's or null */
    size_t token_count;
};

typedef LIST(struct made_directive) made_list;

/* Takes apart what follows the sentinel, and reports nothing.  TOKENS must outlive the result.  */
struct openmp_directive openmp_parse(struct token_span tokens, acc_location where);

/* Makes one construct of TARGET and the TEAMS that is all of its body.  */
struct openmp_directive openmp_join(struct openmp_directive target, struct openmp_directive teams);

/* The directives for a construct or data directive, outermost first.  AROUND has the leaves of the
   constructs around it, up to the target.  Some are missing after an error.  */
made_list openmp_translate(const struct openmp_directive *source, unsigned around, bool is_fortran);

/* Reports the clauses of a requires directive that no device meets.  Returns whether it asks for
   unified shared memory.  */
bool openmp_check_requirements(const struct openmp_directive *source);

/* The length of the longest of OpenMP's keywords that TEXT starts with, or zero.  */
size_t openmp_keyword_length(const char *text);

/* Whether SPAN is just WORD.  */
bool span_is(struct token_span span, const char *word);

/* Takes from *REST what comes before the first SEPARATOR outside brackets, or else all.  */
struct token_span span_take(struct token_span *rest, const char *separator);

#endif
