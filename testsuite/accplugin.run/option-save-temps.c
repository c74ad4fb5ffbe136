/* Directives, and the macros in them, survive separate preprocessing.  */
/* { dg-additional-options "-save-temps" } */

#include "support/mixed-program.h"
