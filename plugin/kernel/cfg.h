/* The control-flow graph that a function is imported as, and its translation
   into the nested statements of the IR.  */

#ifndef ACC_CFG_H
#define ACC_CFG_H

#include "kernel/ir.h"

enum cfg_exit {
    CFG_RETURN, /* with VALUE, if any; within a loop construct, ends the iteration */
    CFG_JUMP,   /* to NEXT[0] */
    CFG_BRANCH, /* to NEXT[0] if VALUE holds, or else to NEXT[1] */
    /* The construct LOOP.  Its body starts at NEXT[1] and is left only by
       coming back to this node; NEXT[0] follows the loop.  */
    CFG_LOOP,
};

struct cfg_node {
    struct ir_block code;
    enum cfg_exit exit;
    acc_location location;
    const struct ir_expr *value;
    struct ir_loop *loop;
    struct cfg_node *next[2];
    struct cfg_shape *shape; /* private to cfg_structure */
};

/* Sets the body of FUNCTION to the graph at ENTRY.  Natural loops become
   IR_REPEAT and branches IR_IF; whatever else there is stays a jump.  */
void cfg_structure(struct ir_function *function, struct cfg_node *entry);

#endif
