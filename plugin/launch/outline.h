/* The steps of split_region.  An outline is IR that only the host runs, apart from the bodies of its
   IR_LAUNCH statements, each of which is a launch.  */

#ifndef ACC_OUTLINE_H
#define ACC_OUTLINE_H

#include "kernel/build.h"
#include "launch/script.h"
#include "scalar/effects.h"

struct launch {
    struct ir_stmt *stmt;
    struct ir_stmt *nest; /* the loop that its gangs share, or null */
    bool is_repeated;
};

struct outline {
    struct ir_region *region;
    struct ir_function *function;
    struct ir_block code;
    LIST(struct launch) launches;
    struct bitset on_host;       /* the variables that the script keeps */
    struct bitset repeatable;    /* those that any launch can compute from its slots */
    struct ir_block definitions; /* of the repeatable ones, in order */
    struct bitset outputs;       /* the mapped scalars that must end up in their origins */
    /* By build_parts.  */
    const struct ir_expr **homes;        /* by id, for what launches hand on */
    LIST(const struct ir_expr *) extras; /* what the script puts in the slots after the state's */
    size_t state_bytes;
    intptr_t reaches; /* as in accrt_script */
};

/* grain.c: whether BLOCK holds a loop that gets a launch of its own.  */
bool holds_nest(struct ir_block block);
/* How many accesses to memory are worth a launch.  Only a script knows.  */
const struct ir_expr *launch_grain(void);

/* variables.c: decides which variables of CODE are repeatable and which the host keeps, and takes
   the definitions of the first out of it.  */
void place_variables(struct outline *outline, struct ir_block *code);
/* Whether the host can have IF's arms queued without knowing its condition.  */
bool may_predicate(const struct ir_stmt *stmt);
/* The end of the statements from FIRST that are code for one gang, or FIRST.  */
size_t serial_run(struct ir_block block, size_t first);

/* exits.c: gives one way out to each repeat of CODE that one gang is to run as a whole.  */
void close_repeats(struct ir_function *function, struct ir_block *code);

/* last-values.c: makes the gangs of the loop NEST agree on its last values.  */
void share_last_values(struct ir_cursor before, struct ir_stmt *nest, struct ir_cursor after);

/* footprint.c: whether a jump in STMT may skip the statements after it.  */
bool may_skip_rest(struct ir_stmt *stmt);

/* parts.c: makes a region of each launch.  */
void build_parts(struct outline *outline);

/* script.c: whether a script can compute EXPR from its VARIABLES.  */
bool script_computes(const struct ir_expr *expr, const struct bitset *variables);
/* Whether nothing else can compute the node EXPR.  */
bool script_knows(const struct ir_expr *expr);
struct ir_script *script_of(const struct outline *outline);

#endif
