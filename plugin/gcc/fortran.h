/* The reader for Fortran.  gfortran has no hooks, so the plugin edits the lines that it
   has loaded, and reads the functions once it has translated them all.  */

#ifndef ACC_GCC_FORTRAN_H
#define ACC_GCC_FORTRAN_H

#include "gcc/read.h"

/* Hooks into gfortran.  FOLDER has our module and header.  */
void fortran_start(const char *folder);

/* Turns the directives of every function into constructs.  */
void fortran_read_functions();

/* Takes over the routine and declare directives that gfortran has made attributes of, for
   all that FUNCTIONS mention.  */
void fortran_read_declarations(const std::vector<tree> &functions);

/* The data construct for the clauses that gfortran has made of a procedure's declare
   directives, or null if none is left.  ARGUMENTS gets a chain of them for each variable.  */
const directive *fortran_read_declare(tree clauses, location_t where, std::vector<tree> &arguments);

/* Replaces the OACC_LOOP at *STATEMENT by ordinary loops.  */
void fortran_read_loops(reading &r, tree *statement, const construct_builder *compute);

#endif
