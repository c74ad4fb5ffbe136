/* The rest of math.h agrees with the host's, in the form that GCC's folding leaves.  */
/* The warning that long double is computed as double has no switch of its own.
   { dg-additional-options "-w" } */

#include "support/real-functions.h"
