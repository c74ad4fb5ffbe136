/* The reader for C.  While a function still has its statements, it turns each
   DIRECTIVE marker into a construct.  */

#ifndef ACC_READ_C_H
#define ACC_READ_C_H

#include "gcc/construct.h"

/* The variable that the expression T assigns, increments or decrements, or null.  */
tree modified_variable(tree t);

/* T without what C++ wraps around a full expression or a statement.  */
tree unwrap(tree t);

/* The DIRECTIVE marker that STATEMENT consists of, or null.  */
tree marker_in(tree statement);

/* For PLUGIN_PRE_GENERICIZE.  */
void read_function(void *fndecl, void *);

/* A construct and the operands of its BEGIN marker, while they are collected.  */
struct construct_builder {
    struct construct *model;
    tree operands[CONSTRUCT_OPERAND_COUNT];
    std::vector<tree> item_operands, dimensions, waits;
    /* For a loop, as in ir_loop.  */
    tree chunk;
    unsigned gang_dimension;
};

/* A directive's clauses, sorted between its parts.  */
struct reading {
    const struct directive *directive;
    construct_builder main, loop; /* without a model if it has no such part */
    unsigned depth;               /* of the loops that it governs */
};

/* Reads the DIRECTIVE marker CALL.  COMPUTE is the compute construct around it, or null.  */
reading read_clauses(tree call, construct_builder *compute);

/* The number of arguments that VARIABLE has in a DIRECTIVE marker.  */
size_t argument_count(const clause_variable &variable);

/* How an address is reached from a variable, through members alone.  */
struct member_chain {
    tree root;        /* the variable's address; null if there is no such way */
    tree member;      /* the last one, if any */
    const char *path; /* as in an item */
    unsigned loads;   /* of pointers on the way */
};
member_chain follow_members(tree address);

/* Where the DIRECTIVE marker CALL needs a variable and has a member, changes it and
   *BODY to use a new reference.  Returns those, for the caller to declare.  */
std::vector<tree> name_members(tree call, tree *body);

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

/* INDEX goes by the constant STEP from FIRST to at most BOUND.  */
struct index_range {
    tree index, first, bound, step;
};

/* That of the FOR_STMT that follows the statement PREVIOUS; all null if it has none.  */
index_range read_index_range(tree statement, tree previous);

/* Adds an inferred item for each pointer whose use in BODY has known bounds.  */
void infer_extents(construct_builder &builder, tree body);
void add_extent(construct_builder &builder, tree pointer, enum clause_kind kind, tree start,
                tree size);

/* If the FOR_STMT at *STATEMENT steps an iterator, replaces it by a block that ends in a
   loop over a pointer, and returns that.  Otherwise returns null.  */
tree read_iterator_loop(tree *statement);

/* STATEMENT, after the declarations of VARIABLES.  */
tree with_variables(const std::vector<tree> &variables, tree statement);

/* Whether the FOR_STMT is marked.  */
bool is_marked_loop(tree loop);

/* Keeps in memory the scalars that BODY changes, so that they can be copied.  */
void keep_changed_scalars(tree body);

/* Lets the variables that only constructs took the address of be registers again.  */
void drop_needless_addresses(tree fndecl);

/* Reports the jumps in BODY that enter or leave a construct.  */
void check_jumps(tree *body);

/* EXPRESSION with the values of const variables, folded.  GCC itself only does
   that when it optimises.  */
tree fold_constants(tree expression);

#endif
