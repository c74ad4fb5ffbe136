/* What stands in for a directive is silent under the strictest dialect options.  */
/* { dg-additional-options "-std=c99 -pedantic -Wshadow -Wswitch-default -Wundef" } */

#include "support/mixed-program.h"
