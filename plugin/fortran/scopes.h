/* The program units, procedures and blocks of a file, and what their declarations say.  Fortran
   reserves no word, so this goes by the form and place of each statement.  What is wrong is left
   for gfortran to report.  */

#ifndef ACC_FORTRAN_SCOPES_H
#define ACC_FORTRAN_SCOPES_H

#include "fortran/statements.h"

enum scope_kind {
    SCOPE_MODULE,    /* also a submodule, or block data */
    SCOPE_PROCEDURE, /* also a main program */
    SCOPE_INTERFACE_BODY,
    SCOPE_BLOCK,
};

enum name_flag {
    NAME_DECLARED = 1 << 0,
    NAME_ARRAY = 1 << 1,
    NAME_CONSTANT = 1 << 2,
    NAME_EQUIVALENCED = 1 << 3,
    NAME_POLYMORPHIC = 1 << 4,
    NAME_PROCEDURE = 1 << 5,
    NAME_IN_COMMON = 1 << 6,
    NAME_DYNAMIC = 1 << 7, /* allocatable, or a pointer */
};

struct declared_name {
    const char *name;
    unsigned flags;
    const char *common; /* the block that it is in, or null */
    const char *type;   /* as written, or null */
};

struct scope {
    enum scope_kind kind;
    const char *name;
    struct scope *parent;
    LIST(struct scope *) children;
    bool may_be_pure, is_abstract, is_submodule, has_use;
    /* A main program need not have a header.  The others are null only in a file that is cut off.
       END is "contains" if it has that, and also the first executable statement if it has none.  */
    const struct statement *header, *first, *first_executable, *end;
    LIST(struct declared_name) names; /* one for each mention in a declaration */
};

/* Sets the scope of each statement.  A directive before a header belongs to what that starts; one
   after the last unit has none.  */
void scopes_find(struct statement_list statements, bool has_openmp);

/* What the STATEMENT of SCOPE's specification part says of names.  */
void scope_note_declaration(struct scope *scope, const char *statement);

/* The flags of NAME in SCOPE itself.  */
unsigned scope_flags(const struct scope *scope, const char *name);

/* The type that SCOPE declares NAME with, or null.  */
const char *scope_type(const struct scope *scope, const char *name);

/* The procedure or interface body NAME directly in SCOPE, or null.  */
struct scope *scope_child(const struct scope *scope, const char *name);

/* What follows the type that TEXT starts with, or null.  */
const char *text_after_type(const char *text);

#endif
