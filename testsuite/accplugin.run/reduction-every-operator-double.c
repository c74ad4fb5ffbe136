/* Every reduction operator at every level, on double, with sums that float cannot hold.  */

typedef double value;
#define UNIT (1 + 0x1p-35)

#include "support/every-reduction.h"
