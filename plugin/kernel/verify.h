/* Checking and showing kernel IR, for those who work on the plugin.  */

#ifndef ACC_VERIFY_H
#define ACC_VERIFY_H

#include <stdio.h>

#include "kernel/ir.h"

/* Null if FUNCTION is well formed, or else what is wrong with it.  */
const char *ir_verify(const struct ir_function *function);

/* Writes FUNCTION as text, under the heading STAGE.  */
void ir_dump(FILE *out, const struct ir_function *function, const char *stage);

#endif
