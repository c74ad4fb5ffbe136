/* The rest of math.h agrees with the host's, where each function stays a call to glibc's name.  */
/* The warning that long double is computed as double has no switch of its own.
   { dg-additional-options "-w" } */
/* { dg-additional-options "-fno-builtin -fsignaling-nans" } */

#include "support/real-functions.h"
