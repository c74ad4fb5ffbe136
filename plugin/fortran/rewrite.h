/* Directives in Fortran source.  The plugin parses them, and puts ordinary statements in their
   place.  These are calls of the procedures in carriers.F90, and only carry names and values
   through gfortran:

     !$acc parallel loop copy(a(2:n)) async(q)      call accplugin_begin(7)
     do i = 2, n                                    call accplugin_name(a)
       a(i) = 0                                     call accplugin_value((2)); ... ((n)); ... ((q))
     end do                                         call accplugin_body()
                                                    call accplugin_do()
                                                    call accplugin_name(i)
                                                    call accplugin_value((2)); ... ((n)); ... ((1))
                                                    do i = i, i
                                                      call accplugin_body()
                                                      a(i) = 0
                                                    end do

   7 is the directive's number.  Each clause carries its expressions, and then for each variable the
   name and the subscripts that are written.  A loop directive ends with its loop,
   "declare" with its block, and the others with accplugin_end(7).  In "atomic", accplugin_body() comes before each statement, and
   accplugin_atomic(x) stands for each read of the variable.

   gfortran gets a directive only where its module file must keep a fact for other files: that a
   procedure is a routine, or that a variable is declared.  */

#ifndef ACC_FORTRAN_REWRITE_H
#define ACC_FORTRAN_REWRITE_H

#include "fortran/edits.h"

#define CARRIER_PREFIX "accplugin_"

/* How the name of a variable starts that is in equivalence with declared ones.  */
#define DECLARED_MARK CARRIER_PREFIX "declared_"

/* A variable of a module's declare directive that the module's file cannot keep.  */
struct module_variable {
    const char *module, *name;
};

struct fortran_rewrite {
    struct edited_lines lines; /* none if the file has no directive */
    acc_location first_directive;
    LIST(const struct directive *) directives; /* by number */
    LIST(const struct directive *) dropped;    /* those of them that need no carrier */
    LIST(struct module_variable) variables;
    bool needs_unified_memory;
};

struct fortran_rewrite fortran_rewrite(const struct fortran_source *source);

#endif
