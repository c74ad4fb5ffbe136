/* What routine directives, and declare directives at file scope, say about
   functions and global variables.  */

#ifndef ACC_GCC_MODEL_DECLARATIONS_H
#define ACC_GCC_MODEL_DECLARATIONS_H

#include "gcc/common/gcc.h"

/* The readers record them with these.  A bind clause with NAME may mean FUNCTION.  */
void add_routine(tree function, const directive *directive);
void add_bind_target(const char *name, tree function);
void add_global(tree variable, enum clause_kind kind);

/* Takes from DECL the attributes for which GCC would run an offload compiler of its own.  The second
   follows the last of those calls.  */
void keep_from_offloading(tree decl);
void end_offloading();

/* The routine directives, by the function that the user wrote.  */
extern std::map<tree, const directive *> declared_routines;

/* The routine directive of FUNCTION, or null.  */
const directive *routine_directive(tree function);

/* Its accrt_level, or zero for a sequential one.  */
unsigned routine_level(tree function);

/* Makes FUNCTION a routine of the coarsest of LEVELS, unless a directive gives it a level or "seq".  */
void imply_routine_level(tree function, unsigned levels);

/* What a device calls in place of FUNCTION; null if its bind clause names nothing
   that this file declares.  A clause without a name leaves it to FUNCTION's own code.  */
tree bound_function(tree function);

/* The variables that are in device memory by a declare directive, with its clause.  CLAUSE_COPY is for
   those that a routine uses without one, which each region maps.  */
extern std::vector<std::pair<tree, enum clause_kind>> declared_globals;
/* That clause for VARIABLE, or CLAUSE_COUNT.  */
enum clause_kind declaring_clause(tree variable);

#endif
