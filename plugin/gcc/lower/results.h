/* A scalar without a clause is firstprivate in a parallel or serial region, unless the region
   reduces it or accesses it atomically.  Only the kernel's analysis can tell, and the host's code
   is final by then.  So that code provides for both, and tests a constant that is defined last.  */

#ifndef ACC_GCC_LOWER_RESULTS_H
#define ACC_GCC_LOWER_RESULTS_H

#include "gcc/lower/later-uses.h"
#include "gcc/model/construct.h"

/* The scalars in which a region may leave something that is wanted.  */
typedef std::map<tree, ir_later_use> possible_results;

/* Those of each parallel and serial construct of the function's *BODY.  They are moved to
   memory.  */
std::map<const construct *, possible_results> find_possible_results(gimple_seq *body,
                                                                    const later_uses &uses);

/* One of those, which LOCAL stands for in the outlined function and which has the region's
   ARGUMENT for its shared copy.  Returns the condition that this is used.  */
tree new_result(tree local, ir_later_use use, size_t argument);

/* The result that LOCAL stands for, or null.  */
ir_result *result_of(tree local);

/* Settles those conditions, once the kernels are analysed.  */
void define_results();

/* The user's scalars that BODY may change.  A reference is there by its stand-in.  */
std::set<tree> scalars_changed_in(gimple_seq body);

#endif
