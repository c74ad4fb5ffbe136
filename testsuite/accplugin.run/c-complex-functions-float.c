/* The functions of complex.h have the host's values, cuts and signed zeros, in float.  */

#define REAL float
#define F(name) name##f
#define IS_FLOAT 1
#define EXTREMES 1e-40, 1e-25, 89.25, 1e8, 3.3e38

#include "support/complex-functions.h"
