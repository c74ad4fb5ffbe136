/* Debug statements and full debug information do not disturb a region.  */
/* { dg-additional-options "-g3" } */

#include "support/mixed-program.h"
