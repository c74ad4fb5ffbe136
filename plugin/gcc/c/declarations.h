/* Finds the functions and variables that routine directives, and declare directives at file
   scope, are about in C and C++.  */

#ifndef ACC_GCC_C_DECLARATIONS_H
#define ACC_GCC_C_DECLARATIONS_H

#include "gcc/common/gcc.h"

/* Takes a routine directive as the preprocessor meets it.  In C++, one with a name
   is also given to name_routine, as the parser meets it.  */
void declare_routine(const directive *directive);
void name_routine(const directive *directive);

/* CALL is the directive's marker, or null if its names can be looked up now.  */
void declare_globals(const directive *directive, tree call);

/* For PLUGIN_FINISH_DECL; PRE_GENERICIZE and FINISH_PARSE_FUNCTION;
   START_PARSE_FUNCTION; and FINISH_TYPE.  */
void note_declaration(void *decl, void *);
void note_definition(void *decl, void *);
void note_earlier_templates(void *defined, void *);
void note_members(void *type, void *);

/* Whether the unit has routine directives without a name.  */
bool has_unnamed_routines();

/* Reports those that no function follows.  */
void check_routines();

/* For PLUGIN_PRE_GENERICIZE, and once the file is parsed: these keep the virtual functions that a region may call.  */
void note_override(void *definition, void *);
void keep_overrides();

#endif
