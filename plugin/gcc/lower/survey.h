/* What the lowering of a region needs to know in advance about its body and the
   function around it.  */

#ifndef ACC_GCC_LOWER_SURVEY_H
#define ACC_GCC_LOWER_SURVEY_H

#include "gcc/lower/results.h"

struct function_survey {
    explicit function_survey(gimple_seq body);

    /* Whether no pointer can reach the scalar VARIABLE, and whether only kernels regions read it.  */
    bool is_unaliased(tree variable) const;
    bool is_for_kernels(tree variable) const;

    std::map<tree, size_t> mentions; /* of each temporary */
    std::set<tree> read_on_host;     /* or anywhere else outside kernels regions */
    std::set<tree> addressed;        /* by more than clauses */
    std::map<tree, tree> arrays;     /* of variable length, by the pointer kept to each */
    std::set<tree> overlaid;         /* references to what Fortran may also name as another type */
};

struct region_survey {
    /* BODY still has the markers of its loop constructs.  */
    region_survey(gimple_seq body, const function_survey &function);

    std::set<tree> own_temporaries;
    std::set<tree> reduced_across_gangs; /* and so implicitly copied */
    std::set<tree> reduced;              /* by any loop */
    std::set<tree> loop_indices, private_to_loops;
    possible_results results;
    std::set<tree> changed; /* scalars, or the stand-ins of references to them */
    /* How each variable is used: ".a.b" for v.a.b or v->a.b, and "" for anything else.  */
    std::map<tree, std::set<std::string>> member_paths;
};

#endif
