/* Every reduction operator at every level, on a type that C promotes before each operation.  */

typedef signed char value;
#define UNIT 1
#define INTEGER

#include "support/every-reduction.h"
