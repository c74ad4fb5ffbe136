/* Building trees: blocks of GIMPLE that are written as GENERIC, addresses, calls of the runtime,
   and arithmetic on sizes.  */

#ifndef ACC_GCC_COMMON_TREE_BUILD_H
#define ACC_GCC_COMMON_TREE_BUILD_H

#include "gcc/common/gcc.h"

/* A block of statements in the current function.  It declares the temporaries
   made while it is open, so it is right inside an OpenMP construct too.  Blocks
   must be finished in the reverse order of their creation.  */
class code_block
{
  public:
    explicit code_block(location_t where);

    void add(tree statement);
    void add(gimple_seq more);
    void assign(tree to, tree value);
    /* A new variable with this value, or the value itself if it is a constant.  */
    tree save(tree value);
    /* These run only in the host version.  */
    void add_for_host(tree host_statements);
    gbind *finish();

    const location_t where;
    gimple_seq statements = nullptr;
};

/* A variable of the current function, declared by the innermost open block.  */
tree new_object(tree type, const char *name);

/* A call of the runtime's function NAME, as abi.h declares it.  */
tree runtime_call(location_t where, const char *name, const std::vector<tree> &arguments);

/* A list of those STATEMENTS that are not null.  It takes over the contents of other lists.  */
tree build_sequence(std::initializer_list<tree> statements);

/* An array of pointer-sized words, and one of its elements.  */
tree words_type(size_t count);
tree word_at(tree array, size_t index);

/* The address of OBJECT, which must not be a register.  */
tree address_of(tree object);

/* The object of type TYPE at ADDRESS, which may be any expression.  */
tree object_at(tree address, tree type);

/* Sizes, offsets and counts are computed as ptrdiff_t, and folded.  */
tree number(ptrdiff_t value);
tree as_number(tree value);
tree arithmetic(tree_code code, tree a, tree b);

/* A - B in bytes.  */
tree distance_between(tree a, tree b);

/* The smallest run of bytes that holds some others, which are offsets from one base.  */
class hull
{
  public:
    void add(tree from, tree to, tree is_counted);
    void add_section(tree offset, tree size);
    /* It is empty, and at BASE, unless IS_VALID holds.  */
    tree start(tree base, tree is_valid) const;
    tree size(tree is_valid) const;

  private:
    tree low = build_int_cst(ptrdiff_type_node, PTRDIFF_MAX);
    tree high = build_int_cst(ptrdiff_type_node, PTRDIFF_MIN);

    tree if_filled(tree is_valid, tree value) const;
};

#endif
