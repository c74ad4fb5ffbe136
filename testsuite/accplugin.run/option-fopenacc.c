/* -fopenacc, which existing makefiles pass, does not hand the directives back to GCC.  */
/* { dg-additional-options "-fopenacc" } */

#include "support/mixed-program.h"
