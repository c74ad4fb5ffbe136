/* What the declaration of a variable or function tells, in any of the languages.  */

#ifndef ACC_GCC_COMMON_SYMBOLS_H
#define ACC_GCC_COMMON_SYMBOLS_H

#include "gcc/common/gcc.h"

/* Whether DECL is one of the user's references to data of a fixed type, or "this".  */
bool is_reference(tree decl);

/* The value of a static constant that device code can carry, or nothing.  */
std::string constant_bytes(tree decl);

/* The function with CALLEE's body in this unit, or null.  */
tree definition_of(tree callee);

/* The name of the virtual function that the OBJ_TYPE_REF CALLEE selects, or null.  */
const char *virtual_name(tree callee);

bool is_main_program(tree function);

/* Whether the declaration of CALL's function says that it writes nothing through argument INDEX.  */
bool only_reads_argument(const gcall *call, unsigned index);

#endif
