/* "do concurrent" and OpenMP's directives for devices get directives of ours, before any is carried:

     do concurrent (i = 1:n) local(t) reduce(+:s)     !$acc kernels loop independent reduction(+:s)
       ...                                            do concurrent (i = 1:n)
     end do                                           !$acc accplugin_block private(t)
                                                        ...
                                                      !$acc end accplugin_block
                                                      end do  */

#ifndef ACC_FORTRAN_OTHER_MODELS_H
#define ACC_FORTRAN_OTHER_MODELS_H

#include "directive/openmp.h"
#include "fortran/carriers.h"
#include "fortran/tokens.h"

/* Gives R a new list of statements, without scopes.  Returns false if nothing needs one.  */
bool translate_other_models(struct rewriter *r);

/* The rest is for the files that do that.  */

typedef LIST(struct statement) statement_run;

/* What a "do concurrent" without a directive is to become.  */
enum placement { ON_HOST, IN_KERNELS, IN_OTHER_REGION };

/* A loop, or a construct that has an end directive.  */
struct open_block {
    const struct statement *start;
    const char *construct; /* the name that its end directive repeats, or null for a loop */
    bool is_openmp;
    long label; /* that ends the loop, or zero */
    enum placement placement;
    unsigned leaves; /* of the OpenMP constructs so far, from the target on */
    /* What goes before and after its last statement, innermost last.  */
    statement_run before_end, after_end;
};

struct translation {
    struct rewriter *r;
    struct statement_list out;
    bool has_changes;
    bool leaves_atomic;           /* the latest, to gfortran */
    LIST(struct open_block) open; /* the first stands for the file */
    /* From a loop directive on: the next loop's block, how many loops it may be for, and its place in OUT.  */
    struct open_block awaited;
    size_t governed_loops, governor;
};

struct open_block *innermost_block(const struct translation *t);

/* A statement that is to go before, or with IS_AFTER after, the user's statement NEAR.  */
struct statement made_statement(const struct statement *near, bool is_after,
                                enum statement_kind kind, const char *text);

/* Likewise for DIRECTIVE.  */
struct statement made_directive(const struct statement *near, const struct directive *directive);

/* Inserts STATEMENT at POSITION of T's list.  */
void insert_statement(struct translation *t, size_t position, struct statement statement);

/* Inserts the directive TEXT, which ORIGIN stands for.  */
void insert_directive(struct translation *t, size_t position, struct statement directive,
                      struct source_directive origin);

/* Notes that the next loop belongs to the directive STATEMENT, and is to have BLOCK.  */
void await_loop(struct translation *t, const struct statement *statement, struct open_block block);

/* Closes the innermost construct at its end directive.  */
void close_block(struct translation *t, const struct statement *end);

/* Adds what stands for the "do concurrent" STATEMENT, whose loop has BLOCK.  */
void translate_concurrent(struct translation *t, const struct statement *statement,
                          struct open_block *block);

/* Makes a routine of the procedure that HEADER starts, if a "do concurrent" could call it or its loops ask
   for a level.  */
void imply_routine(struct translation *t, const struct statement *header);

/* Whether PROCEDURE is a gang, worker or vector routine.  */
bool is_team_routine(const struct translation *t, const struct scope *procedure);

/* Adds what stands for the OpenMP directive *STATEMENT, which moves on if the next is part of it.
   Returns false if it is gfortran's.  */
bool translate_openmp(struct translation *t, const struct statement **statement);

#endif
