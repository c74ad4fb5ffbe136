/* OpenMP's target constructs in C and C++.  They know nothing of OpenACC's device copies, so one in
   a data region works on the host's, and a later copy from the device undoes that.  */

#ifndef ACC_GCC_C_OPENMP_TARGETS_H
#define ACC_GCC_C_OPENMP_TARGETS_H

#include "gcc/common/gcc.h"

/* Starts to note those that GCC skips without -fopenmp.  */
void openmp_targets_watch();

/* Warns of those in BODY, whose directives have become constructs, that are in a data construct
   or between "enter data" and "exit data".  */
void openmp_targets_report(tree body);

/* Whether the token that READER has INDEX places ahead is WORD.  */
bool peeks_word(cpp_reader *reader, int index, const char *word);

#endif
