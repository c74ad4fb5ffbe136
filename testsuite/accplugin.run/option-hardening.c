/* The hardening and profiling-friendly options of distributions keep out of device code.  */
/* { dg-additional-options "-fPIC -fstack-protector-all -fexceptions -fno-omit-frame-pointer" } */

#include "support/mixed-program.h"
