/* From the OACC_LOOP nodes of carriers.h to the loops of a loop construct.  */

#ifndef ACC_GCC_FORTRAN_LOOPS_H
#define ACC_GCC_FORTRAN_LOOPS_H

#include "gcc/read/read.h"

struct governed_loop {
    tree *node;
    tree index; /* the user's, as an lvalue */
    tree count, first, last, step;
    tree bounds; /* the statements that set those three */
    std::vector<tree> variables;
    bool may_leave; /* by a jump */
};

class loop_nest
{
  public:
    /* Finds the loops in the BODY of R's node, and makes their indices private.  Each bound and step
       passes through PREPARE.  */
    loop_nest(reading &r, const construct_builder *compute, tree *body,
              const std::function<tree(tree)> &prepare);

    /* What the innermost of the collapsed loops runs; null after an error.  */
    tree *body();

    /* Makes ordinary loops of the nodes in that.  */
    void finish_inner(const construct_builder *compute);

    /* Replaces the outermost node by the construct.  */
    void finish(const construct_builder *compute);

  private:
    reading &r;
    std::vector<governed_loop> loops; /* outermost first */
    size_t depth = 0;                 /* how many of them the directive is for */

    bool depends_on(size_t inner, size_t outer) const;
    void set_index(size_t level);
    tree build_loop(size_t level, const construct_builder *compute);
    void replace_loop(size_t level, const construct_builder *compute);
};

/* That of the loop T, with a directive or without; null for any other node.  */
tree loop_index(tree t);

/* The index of a loop without a directive is private to the nearest one with, which is BUILDER's.  */
void privatise_plain_indices(construct_builder &builder, tree *body);

/* Whether only the host can evaluate BOUND, because of a function that it calls.  */
bool calls_host_function(tree bound);

/* The variables that the BODY of a compute construct may change, but for in loops' bounds.  */
std::set<tree> variables_changed_in(tree body);

#endif
