/* Every reduction operator at every level, on unsigned long, with sums beyond 32 bits.  */

typedef unsigned long value;
#define UNIT 0x100000001UL
#define INTEGER

#include "support/every-reduction.h"
