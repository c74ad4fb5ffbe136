/* An accrt_script, without its parts.  */

#ifndef ACC_SCRIPT_H
#define ACC_SCRIPT_H

#include "kernel/ir.h"

struct ir_script {
    LIST(struct accrt_step) steps;
    size_t slot_count, variable_count, stack_depth, state_bytes;
    intptr_t reaches;
};

#endif
