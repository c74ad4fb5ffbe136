/* Regions in separate files share data and keep their own kernels.  */
/* { dg-additional-sources "support/second-unit.c" } */

#include "support/two-units.h"
