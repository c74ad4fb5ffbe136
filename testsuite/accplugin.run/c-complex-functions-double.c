/* The functions of complex.h have the host's values, cuts and signed zeros, in double.  */

#define REAL double
#define F(name) name
#define IS_FLOAT 0
#define EXTREMES 1e-310, 1e-170, 710.25, 1e17, 1.7e308

#include "support/complex-functions.h"
