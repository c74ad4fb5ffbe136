/* libgomp exports acc_* too, and must not get the calls when it comes first on the link line.  */
/* { dg-additional-options "-Wl,--no-as-needed -lgomp" } */

#include "support/mixed-program.h"
