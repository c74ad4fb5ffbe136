/* The pass that turns constructs into calls to the runtime, while a function is
   still nested GIMPLE.  A compute construct's body becomes a function of its
   own: the host runs that, and the kernel is imported from it.  */

#ifndef ACC_GCC_LOWER_H
#define ACC_GCC_LOWER_H

#include "gcc/common/tree-build.h"
#include "gcc/lower/bound-construct.h"
#include "gcc/lower/sites.h"
#include "gcc/lower/survey.h"

/* Replaces the constructs and atomic statements of FUN, the current function.  */
void lower_function(function *fun);

/* Ends the mappings of the variables of BODY where their blocks end.  */
void unmap_locals_at_scope_exit(gimple_seq body);

/* If BODY is that of the main program, has it finish queued work before its variables end.  */
void wait_before_main_ends(gimple_seq body);

/* A late pass on FUN, which lets regions that lead to others return before their work is done.
   Returns GCC's TODO flags.  */
unsigned let_regions_return_early(function *fun);

/* Replaces GCC's atomic statements by calls to its atomic builtins.  */
void lower_atomics(gimple_seq *body);

/* Whether the one that was at WHERE only updates a value, in a way that may be reordered.  */
bool is_commuting_update(location_t where);

/* Returns BODY with the private variables and reductions of its loop or compute
   CONSTRUCT, which has the model LOOP, or -1.  Firstprivate sections are copied to new
   variables by code in BEFORE, and replaced by those in the construct's items.  */
gimple_seq lower_privates(bound_construct &construct, int loop, code_block &before,
                          gimple_seq body);

/* One entry of a directive's map arrays.  */
struct map_entry {
    intptr_t kind;
    const char *name;
    tree address, size, base;
    data_layout layout = {};
};

/* Appends the entries of KIND for the pointer that leads to ITEM.  */
void add_pointer_entries(std::vector<map_entry> &entries, accrt_map_kind kind,
                         const bound_item &item);

/* Appends those for the dimensions or rows of ITEM, which follow its own.  */
void add_dimension_entries(std::vector<map_entry> &entries, const bound_item &item);

/* The address of what ITEM's variable holds or, for a section of a pointer, points to.  */
tree variable_data(const bound_item &item);

/* The size of the pointer that leads to ITEM, with its fellows in a std::vector.  */
tree pointer_bytes(const bound_item &item);

/* The entries for the items in data clauses, with those that attach pointers last.  */
std::vector<map_entry> data_entries(const bound_construct &construct);

/* Emits the accrt_call for CONSTRUCT, whose last ARGUMENT_COUNT ENTRIES are
   arguments of a region, and returns its address.  *MADE gets its site.  Each of KEPT that is not
   constant becomes a word of the record, which has its present value.  */
tree emit_call_record(code_block &code, const bound_construct &construct,
                      const std::vector<map_entry> &entries, size_t argument_count,
                      site **made = nullptr, const std::vector<tree *> &kept = {});

/* The device address that accrt_host_data left in the entry INDEX of CALL.  */
tree address_in_record(tree call, size_t index);

/* Emits the call for the launch directive CONSTRUCT.  */
void lower_launch(code_block &code, const bound_construct &construct);

/* Returns BODY with device addresses in place of the host_data CONSTRUCT's variables.  */
gimple_seq lower_host_data(code_block &code, const bound_construct &construct, gimple_seq body);

/* What a clause around a compute construct says about a variable.  Of the item's
   operands, SIZE and POINTER are kept for the whole construct.  */
struct visible_item {
    bound_item item;
    const struct construct *owner;
    tree bias;   /* from the variable's data to the item's start or held pointer; null if unknown */
    tree origin; /* the value that the variable had then, if it is a pointer */
};

/* The clauses that are visible at a statement, innermost last.  */
struct enclosing_clauses {
    std::vector<visible_item> items;
    const clause *default_clause;
    /* Inside an OpenMP construct: the arrays of variable length declared outside it.  */
    std::set<tree> arrays_of_lost_size;
};

/* Moves BODY to a function of its own, and emits the call that runs it.  */
void lower_region(code_block &code, const bound_construct &construct, gimple_seq body,
                  const enclosing_clauses &around, const function_survey &function,
                  const region_survey &region);

/* What the importer needs to know of an outlined function's variables, by DECL_UID.  */
struct variable_notes {
    int loop = -1;              /* the loop model whose iterations own it */
    int home = -1;              /* it points to a mapped scalar, and is this argument */
    const char *name = nullptr; /* of that scalar */
    bool is_implicit_copy = false;
    bool is_unaliased = false, is_referent = false; /* as in ir_var */
    unsigned identity = 0;                          /* likewise */
    bool is_array = false;         /* it points to a private array of run-time size */
    bool points_to_scalar = false; /* one of Fortran's, which is not noted as a HOME */
};

extern std::map<unsigned, variable_notes> noted_variables;

#endif
