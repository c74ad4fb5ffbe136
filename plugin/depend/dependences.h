/* Whether two references of a model may reach the same bytes, one of them to write.  */

#ifndef ACC_DEPENDENCES_H
#define ACC_DEPENDENCES_H

#include "depend/checks.h"
#include "depend/model.h"

/* About two runs of WITHIN's body, in one run of all that is around it.  With ORDERED, which is
   WITHIN or lies in it, the second run is at a later position of that loop.  */
struct question {
    struct model *model;
    const struct model_loop *within, *ordered;
    bool is_about_all;           /* pairs of references, for the iterations of one loop */
    condition_list conditions;   /* that the answers so far rely on */
    bool uses_subscripts;        /* ... beside the model's narrow values */
    bool assumes_apart;          /* ... among them, that some data does not overlap */
    struct bitset separate;      /* pairs of arrays */
    struct ir_obstacle obstacle; /* for the first dependence found */
};

/* A is of the first run, and B of the second.  */
bool may_depend(struct question *question, struct reference *a, struct reference *b);

/* Likewise, for any two in these ranges of the model's references.  */
bool any_may_depend(struct question *question, size_t first_a, size_t end_a, size_t first_b,
                    size_t end_b);

/* Whether the runs may depend on each other at all.  */
bool carries_dependence(struct question *question);

/* Makes the nest's check cover QUESTION's answers.  */
void rely_on(const struct question *question);

/* What the user calls the data at ADDRESS.  */
const char *name_of_data(const struct ir_region *region, const struct ir_expr *address);

#endif
