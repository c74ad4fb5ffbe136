/* Link-time optimisation may merge files that hold regions.  */
/* { dg-additional-options "-flto" } */
/* { dg-additional-sources "support/second-unit.c" } */

#include "support/two-units.h"
