/* The reader for C and C++, whose directives are DIRECTIVE markers.  */

#ifndef ACC_GCC_C_READ_H
#define ACC_GCC_C_READ_H

#include "gcc/read/read.h"

/* T without what C++ wraps around a full expression or a statement.  */
tree strip_statement_wrappers(tree t);

/* The DIRECTIVE marker that STATEMENT consists of, or null.  */
tree directive_marker_in(tree statement);

/* The statement that "switch (marker) default:" governs.  */
tree governed_statement(tree switch_statement);

/* For PLUGIN_PRE_GENERICIZE.  */
void read_function(void *function, void *);

/* The construct for the launch directive of the marker CALL, which governs BODY.  */
tree read_launch(tree call, tree body, construct_builder *compute);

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

item_reader read_item;

/* Puts the DEPTH loops that *STATEMENT consists of into the form that the LOOP
   marker describes, or reports why they have no such form.  */
void read_independent_loops(construct_builder &builder, tree *statement, unsigned depth);

/* Marks the loops for analysis, unless one lacks that form.  Returns false then.  */
bool read_auto_loops(construct_builder &builder, tree *statement, unsigned depth);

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

/* Makes *STATEMENT use a new variable in place of VARIABLE, which the statement that INITIALISE
   returns sets first.  */
void give_own_copy(tree *statement, tree variable, const std::function<tree(tree)> &initialise);

/* If the FOR_STMT at *STATEMENT steps an iterator, replaces it by a block that ends in a counted
   loop.  If the iterations cannot be counted, that has one, which holds the whole loop.  */
enum iterator_form { NO_ITERATOR, ITERATOR_COUNTED, ITERATOR_SEQUENTIAL };
iterator_form read_iterator_loop(tree *statement);

#endif
