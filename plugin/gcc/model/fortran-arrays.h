/* How gfortran holds data that has a place only at run time.  A holder is an array
   descriptor, a polymorphic object or a plain pointer, as an lvalue.  */

#ifndef ACC_GCC_MODEL_FORTRAN_ARRAYS_H
#define ACC_GCC_MODEL_FORTRAN_ARRAYS_H

#include "gcc/model/layouts.h"

bool is_descriptor(tree type);
bool is_polymorphic(tree type);
bool is_holder(tree type);

/* Whether T reads the size of a dynamic type from its table, which only the host has.  */
bool is_dynamic_size(tree t);

/* Of a descriptor TYPE.  */
int rank_of(tree type);
bool has_assumed_rank(tree type);
bool is_allocatable(tree type);
bool is_array_pointer(tree type);

/* The pointer in HOLDER to its data.  */
tree data_of(tree holder);

/* Of DESCRIPTOR's dimension INDEX, from 0 for the innermost.  They count elements.  */
tree bound_in(tree descriptor, int index, bool is_upper);
tree length_in(tree descriptor, int index);
tree stride_in(tree descriptor, int index);

/* The bytes of one element of a descriptor's or polymorphic HOLDER's data.  */
tree element_size(tree holder);

/* The component NAME of OBJECT.  */
tree named_component(tree object, const char *name);

/* The bytes that some elements lie in.  */
struct extent {
    tree start, size; /* SIZE is null if it is not known */
    /* A length and a stride for each, outermost first; none if there are no gaps.  */
    std::vector<tree> dimensions;
};

/* Whether the type POINTER is that of the table for a dynamic type.  */
bool is_type_table(tree pointer);

/* The pointer to such a table that T is, or is converted from; or null.  */
tree table_in(tree t);

/* What the container TYPE of a polymorphic object is for: 'a' an allocatable, 'p' a pointer, or 0 if it is none.  */
char class_attribute(tree type);

/* The user's bindings and their procedures, if DECL is such a table with its contents.  */
std::vector<std::pair<const char *, tree>> bindings_in(tree decl);

/* Whether the elements of HOLDER need not follow each other.  */
bool may_have_gaps(tree holder);

/* It is empty if HOLDER has no data.  */
extent extent_of(tree holder);

struct array_dimension {
    tree lower, length; /* LENGTH is null if the size is assumed */
    tree stride;        /* in bytes */
};

struct array_shape {
    tree element, element_size;              /* the size is null if it is not known */
    std::vector<array_dimension> dimensions; /* innermost first; none for a scalar */
};

/* Of OBJECT or, if it IS_HOLDER, of its data.  DECLARED is as for layout_of_holder.  */
array_shape shape_of(tree object, bool is_holder, tree declared);

/* Of the elements from FIRST on.  It is empty if DATA is a null pointer.  */
extent extent_of_elements(tree first, tree data, tree element_size,
                          const std::vector<array_dimension> &dimensions);

/* The type of the elements of a descriptor TYPE.  */
tree element_of(tree type);

/* The lower bound and the length of each dimension of the array TYPE, outermost first; none unless
   gfortran has made it and they are constant.  */
std::vector<std::pair<intptr_t, intptr_t>> fixed_dimensions(tree type);

/* What HOLDER's data is.  DECLARED, unless null, points to an array with its lower bounds.  */
data_layout layout_of_holder(tree holder, tree declared);

/* VALUE if there is no POINTER or it is not null, and otherwise zero.  */
tree unless_null(tree pointer, tree value);

/* Whether TYPE is intrinsic, and no character.  */
bool is_fortran_number(tree type);

#endif
