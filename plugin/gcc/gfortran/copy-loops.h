/* The loops by which gfortran copies between an array and its temporary.  */

#ifndef ACC_GCC_GFORTRAN_COPY_LOOPS_H
#define ACC_GCC_GFORTRAN_COPY_LOOPS_H

#include "gcc/common/gcc.h"

enum copy_purpose { COPY_FOR_ARGUMENT, COPY_FOR_ASSIGNMENT };

/* Follows one of gfortran's copying loops to its first element, with one step taken in the loop
   at depth STEPPED, if there is one.  In an assignment, a copy to a second temporary is followed on from there.  */
class loop_probe
{
  public:
    loop_probe(tree loop, tree temporary, int stepped, copy_purpose purpose = COPY_FOR_ARGUMENT);

    tree address = NULL_TREE; /* of the array's element; null if that is not what LOOP copies */
    tree length = NULL_TREE;  /* of that element in bytes, if it is a string */
    bool copies_in = false;
    std::vector<tree> trips; /* of each loop, the outermost first */

  private:
    tree temporary, second = NULL_TREE; /* that the last copy found goes to */
    int stepped, depth = 0;
    std::map<tree, tree> values, indices;

    bool follow_copies(tree block);
    bool follow(tree statement);
    void note_exit(tree test);
    bool find_string_copy(tree statement);
    void add_padding(tree statement);
    bool find_copy(tree to, tree from);
    bool has_vector_subscript() const;
};

/* Makes ORIGINAL a descriptor of what LOOP copies, with strides in bytes.  */
tree describe_original(tree original, tree temporary, tree loop,
                       copy_purpose purpose = COPY_FOR_ARGUMENT);

#endif
