/* What the plugin asks of the C++ front end.  In any other language these give
   the answer that changes nothing.  */

#ifndef ACC_GCC_COMMON_CXX_H
#define ACC_GCC_COMMON_CXX_H

#include "gcc/common/gcc.h"

/* Makes the body of FNDECL look as C's does: folded, and with a variable of its
   own for whatever a lambda has captured.  */
void cxx_prepare(tree fndecl);

/* Gives a FUNCTION of the plugin's what the front end expects of those that it sees called.  */
tree cxx_adopt(tree function);

/* The declarations that NAME means here.  Only for C++.  */
std::vector<tree> cxx_declarations(const char *name);

/* The function that the user wrote, of which FUNCTION is an instance or a clone.  */
tree cxx_pattern(tree function);

/* The expression "FIRST CODE SECOND" with the user's operators, or null if it is not valid.  */
tree cxx_operation(location_t where, tree_code code, tree first, tree second);

bool cxx_is_closure(tree type);

/* Whether FUNCTION is the operator () of a closure.  */
bool cxx_is_lambda(tree function);

/* Those of the class TYPE, templates included.  */
std::vector<tree> cxx_member_functions(tree type);

/* The operator () of the closure TYPE.  */
tree cxx_closure_function(tree type);

struct table_entry {
    tree function;
    int64_t to_this, to_result; /* what a call adds to them */
};

/* The addresses that a class's table may have for FUNCTION.  */
std::vector<table_entry> cxx_entries(tree function);

/* Whether no part of an object of TYPE can change.  */
bool is_constant_type(tree type);

#endif
