/* Writing and searching the GENERIC that gfortran has made.  */

#ifndef ACC_GCC_FORTRAN_GENERIC_H
#define ACC_GCC_FORTRAN_GENERIC_H

#include "gcc/common/tree-build.h"

/* It converts a copy of VALUE.  */
tree build_assignment(tree to, tree value);

/* A folded copy of EXPRESSION, with VALUES in place of their variables.  */
tree substitute_and_fold(tree expression, const std::map<tree, tree> &values);

/* A statement that ends the program as gfortran's own errors do.  */
tree fortran_stop(location_t where, const char *text);

/* A call of the runtime that is skipped on a device, and in a program without the runtime, which
   a file with no directives may be part of.  WITH_PLACE adds the file and the line.  */
tree call_if_linked(location_t where, const char *name, std::vector<tree> arguments,
                    bool with_place);

/* The name of the function that T calls, or else an empty string.  */
const char *callee_of(tree t);
bool calls(tree t, const char *name);

/* Whether T is a variable of gfortran's own whose name starts with PREFIX.  */
bool is_temporary(tree t, const char *prefix);

/* A new variable of the BIND_EXPR BLOCK.  */
tree add_variable(tree block, tree type);

/* The BIND_EXPRs of BODY that are outside compute constructs, outer ones first.  */
std::vector<tree> host_blocks(tree body);

#endif
