/* How each variable that a region uses from outside gets there: the explicit clauses, and
   OpenACC's implicit data rules.  In "parallel firstprivate(s)":

     variable                 data that is mapped               argument
     double a[100]            all of it, as by copy(a)          its device address
     double *p                what the loops are known to use   its value on the device
     int k                    none                              its bits
     struct large s           none                              the address of a copy
     static const int t[4]    none                              none  */

#ifndef ACC_GCC_LOWER_CAPTURES_H
#define ACC_GCC_LOWER_CAPTURES_H

#include "gcc/lower/lower.h"

enum capture_kind {
    CAPTURE_BITS,    /* the argument is the value of a private copy */
    CAPTURE_BYTES,   /* it points to that value */
    CAPTURE_ADDRESS, /* it points to the mapped variable */
    CAPTURE_NOTHING, /* a constant that the unit's device code holds */
};

class capture_list
{
  public:
    capture_list(const bound_construct &construct, const enclosing_clauses &around,
                 const function_survey &function, const region_survey &region)
        : construct(construct), around(around), function(function), region(region)
    {
    }

    /* Decides for VARIABLE, first used at WHERE.  Unless nothing is needed, it
       becomes the next argument.  */
    enum capture_kind add(tree variable, location_t where);
    size_t argument_count() const
    {
        return arguments.size();
    }

    /* Whether the scalar VARIABLE has become firstprivate although no clause says so.  */
    bool is_implicit_copy(tree variable) const
    {
        return implicit_copies.count(variable);
    }
    /* Gives such a scalar a second argument, for one copy that all gangs share if IS_SHARED holds
       at run time.  With COMES_BACK, that is the mapped variable.  */
    void add_shared(tree variable, tree is_shared, bool comes_back);

    /* All entries of the region's site.  CODE gets what their operands need.  */
    std::vector<map_entry> entries(code_block &code);

  private:
    const bound_construct &construct;
    const enclosing_clauses &around;
    const function_survey &function;
    const region_survey &region;
    std::vector<map_entry> implicit_maps, attachments, arguments;
    std::set<tree> implicit_copies;

    std::vector<const visible_item *> find_visible(tree variable) const;
    bool is_openmp() const;
    bool is_copied_scalar(tree variable) const;
    bool is_named(tree variable) const;
    bool uses_only(tree variable, const std::vector<const visible_item *> &parts) const;
    void check_default(tree variable, tree object, const char *name, location_t where) const;
    void attach_members(tree variable);
    enum clause_kind chosen_clause(tree object) const;
    enum clause_kind implicit_clause(tree object) const;
    intptr_t as_needed() const;
    const bound_item *extent_behind(tree pointer) const;
    data_layout layout_behind(tree pointer) const;
    enum capture_kind decide(tree variable, location_t where);
    enum capture_kind by_reference_capture(tree variable, const char *name);
    enum capture_kind by_value(tree variable, const char *name);
    enum capture_kind by_pointer(tree variable, const char *name);
    enum capture_kind by_clauses(tree variable, const char *name,
                                 const std::vector<const visible_item *> &parts);
    enum capture_kind by_implicit_map(tree variable, const char *name, tree object);
};

#endif
