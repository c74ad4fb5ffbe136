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
    std::vector<tree> item_operands, dimensions, waits;
};

/* Adds VARIABLE of CLAUSE, as a variable of the clause KIND, or reports what is
   wrong with it.  ARGUMENTS are its part of the DIRECTIVE marker.  */
void read_item(construct_builder &builder, const clause &clause, enum clause_kind kind,
               const clause_variable &variable, const tree *arguments);

/* Adds the loop index DECL as a variable of the clause KIND, unless a clause has it.  */
void add_index(construct_builder &builder, tree decl, enum clause_kind kind);

/* Puts the DEPTH loops that *STATEMENT consists of into the form that the LOOP
   marker describes, or reports why they have no such form.  */
void read_independent_loops(construct_builder &builder, tree *statement, unsigned depth);

/* Checks that there are DEPTH loops.  If the outermost HAS_REDUCTION and happens
   to have that form, it is marked too.  */
void read_sequential_loops(construct_builder &builder, tree *statement, unsigned depth,
                           bool has_reduction);

/* Whether the FOR_STMT is marked.  */
bool is_marked_loop(tree loop);

/* Lets the variables that only constructs took the address of be registers again.  */
void drop_needless_addresses(tree fndecl);

/* Reports the jumps in BODY that enter or leave a construct.  */
void check_jumps(tree *body);

/* EXPRESSION with the values of const variables, folded.  GCC itself only does
   that when it optimises.  */
tree fold_constants(tree expression);

#endif
