/* Every reduction operator at every level, on int.  */

typedef int value;
#define UNIT (-3)
#define INTEGER

#include "support/every-reduction.h"
