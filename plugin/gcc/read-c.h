/* The reader for C.  While a function still has its statements, it turns each
   DIRECTIVE marker into a construct.  */

#ifndef ACC_READ_C_H
#define ACC_READ_C_H

#include "gcc/construct.h"

/* For PLUGIN_PRE_GENERICIZE.  */
void read_function(void *fndecl, void *);

/* A construct and the operands of its BEGIN marker, while they are collected.  */
struct construct_builder {
    struct construct *model;
    tree operands[CONSTRUCT_OPERAND_COUNT];
    std::vector<tree> item_operands, waits;
};

/* Adds VARIABLE of CLAUSE, as a variable of the clause KIND, or reports what is
   wrong with it.  ARGUMENTS are its part of the DIRECTIVE marker.  */
void read_item(construct_builder &builder, const clause &clause, enum clause_kind kind,
               const clause_variable &variable, const tree *arguments);

/* Adds DECL to the private variables, unless a clause has.  */
void add_private(construct_builder &builder, tree decl);

/* Puts the DEPTH loops that *STATEMENT consists of into the form that the LOOP
   marker describes.  A loop that is not IS_INDEPENDENT stays as it is if it
   lacks that form; for the others, that is an error.  */
void read_loops(construct_builder &builder, tree *statement, unsigned depth, bool is_independent);

/* Whether that has been done to the FOR_STMT.  */
bool is_marked_loop(tree loop);

/* Lets the variables that only constructs took the address of be registers again.  */
void drop_needless_addresses(tree fndecl);

/* Reports the jumps in BODY that enter or leave a construct.  */
void check_jumps(tree *body);

/* EXPRESSION with the values of const variables, folded.  GCC itself only does
   that when it optimises.  */
tree fold_constants(tree expression);

#endif
