/* A gang counts the first bins of a histogram in work-group memory, where its threads compete only with
   each other:

       for (i) atomic bins[key[i]]++;      for (i) atomic (key[i] < BINS ? copy : bins)[key[i]]++;
                                           for (b < BINS) if (copy[b]) atomic bins[b] += copy[b];

   That is for integers of 32 bits, the only type that GPUs add to there with one instruction.  */

#ifndef ACC_HISTOGRAMS_H
#define ACC_HISTOGRAMS_H

#include "codegen/lowering.h"

void count_in_group_memory(struct lowering *lowering);

#endif
