/* Every reduction operator at every level, on float.  */

typedef float value;
#define UNIT 0.25f

#include "support/every-reduction.h"
