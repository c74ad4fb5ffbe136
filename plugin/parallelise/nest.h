/* The steps of analysing one loop nest.  They work on a copy, which replaces the nest if
   something is gained.  */

#ifndef ACC_NEST_H
#define ACC_NEST_H

#include "analysis/recurrences.h"
#include "depend/dependences.h"

struct nest {
    struct ir_function *function;
    struct ir_loop *parent;
    struct ir_block around; /* the loops that it is in */
    struct ir_block before; /* computes what has been taken out */
    struct ir_block code;
    struct bitset outputs; /* the variables that are live after it */
    bool is_whole_launch;  /* gangs would share it as it stands, so it must stay one loop */
    bool is_repeated;      /* a loop is around it */
    bool has_lost_order;   /* an interchange has changed that of a maximum or minimum */
    bool is_fused;
    bool may_come_apart; /* ... under a check that may fail where those of its pieces hold */
    struct checks checks;
    struct model *model; /* of CODE */
};

/* Brings the links and the model up to date with a changed CODE.  */
void nest_refresh(struct nest *nest);
/* Puts BLOCK in the place of STMT.  */
void nest_replace(struct nest *nest, struct ir_stmt *stmt, struct ir_block block);
/* The variables that are live after STMT.  */
struct bitset nest_outputs_of(struct nest *nest, struct ir_stmt *stmt);

/* A statement runs only if HOLDS, and if IS_CERTAIN it then does at least once.  */
struct guard {
    const struct ir_expr *holds;
    bool is_certain;
};

/* Calls VISIT on each statement of BLOCK, with a guard that does not depend on CHANGING.  */
typedef void guarded_visitor(struct ir_stmt *stmt, struct guard guard, void *data);
void visit_guarded(struct ir_block block, const struct bitset *changing, guarded_visitor *visit,
                   void *data);

/* hoist-loads.c: takes out the integers and pointers that the nest loads again and again, and counts
   the loops that they bound.  Returns false if the nest may overwrite one, and no check can tell.  */
bool hoist_loads(struct nest *nest);

/* sink-last-values.c: sink_last_values for one block.  */
void sink_from_block(struct ir_function *function, struct ir_block *block);

/* interchange.c: distributes and interchanges loops, to bring independent ones outside.  */
void interchange_loops(struct nest *nest);
/* Whether STMT is an auto loop without clauses, and whether its bounds are beyond CHANGING.  */
bool may_rearrange(const struct ir_stmt *stmt);
bool has_fixed_bounds(struct ir_stmt *stmt, const struct bitset *changing);
/* Whether the loop STMT is independent, if the conditions in *QUESTION hold.  */
bool is_parallel(struct nest *nest, struct ir_stmt *stmt, struct question *question);

/* fuse.c: LOOPS of one block, up to its statement END, that may become one nest once the code BEFORE has
   moved from between them.  */
struct fusion {
    struct ir_block before, loops;
    size_t end;
};
/* Adds the next loop of BLOCK, if it has the form for that.  */
bool fusion_extend(struct fusion *fusion, const struct ir_function *function,
                   struct ir_block block);
/* Makes one of the nest's loops.  The second needs the model, and says whether that was right.  */
void fuse_loops(struct nest *nest);
bool fusion_is_sound(struct nest *nest);

/* promote-elements.c: keeps in a register what a loop updates at one address.  Returns whether any did.  */
bool promote_elements(struct nest *nest);

/* choose-loops.c: makes the auto loops independent that may be and gain by it, and gives the others
   their obstacle.  Returns whether there was any.  */
bool choose_loops(struct nest *nest);
/* ordered-extremes.c: gives the serial result to each maximum or minimum that needs the order, if need be by
   making its loop sequential.  Returns whether there was any.  */
bool keep_order_of_extremes(struct nest *nest);
/* The first variable for which the independent LOOP still needs that, or null.  */
struct ir_var *extreme_needing_order(const struct ir_loop *loop);

/* How much the references in INNER gain if neighbouring lanes take neighbouring iterations of LANES.  */
unsigned lane_score(const struct model *model, const struct model_loop *lanes,
                    const struct model_loop *inner);

#endif
