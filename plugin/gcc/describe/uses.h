/* The descriptors of abi/uses.h, from what points-to.h finds.  */

#ifndef ACC_GCC_DESCRIBE_USES_H
#define ACC_GCC_DESCRIBE_USES_H

#include "gcc/lower/sites.h"
#include "gcc/points-to/points-to.h"

class function_uses
{
  public:
    /* Of the compute construct SITE, or of a routine that other units call.  */
    explicit function_uses(const site &site);
    explicit function_uses(tree routine);

    /* The accrt_use of the object of OVERRIDE, which is for BINDING; or null.  */
    static tree define_object(tree override, const char *binding);

    /* Whether it may access the data that the argument INDEX points to, or write it.  */
    bool may_access(size_t index) const;
    bool may_write(size_t index) const;
    /* What it adds to the flags of its site, once the arguments are defined.  */
    intptr_t site_flags() const;

    /* The address of an array with that of an accrt_use, or null, for each argument.  */
    tree define_arguments();
    /* The accrt_use of a declared VARIABLE, or null if no pointer in it matters.  */
    tree define_global(tree variable);

  private:
    const site *region = nullptr;
    points_to found;
    std::map<const data_object *, tree> defined;
    bool has_stores = false;

    tree define(const data_object &object, const std::string &name, bool is_pointer,
                intptr_t mask = -1);
    void add_link(std::vector<tree> &words, const data_object &holder, const pointer_field &field,
                  const std::string &name, bool is_stored);
};

#endif
