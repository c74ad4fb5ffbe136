/* The part of abi.h that tells what a region does with the data behind an argument, and with the
   pointers that lie in that data.  The descriptors form a graph, with a cycle for a list or a tree.  */

#ifndef ACCOFFLOAD_ABI_USES_H
#define ACCOFFLOAD_ABI_USES_H

#include <stdint.h>

/* What the region may do with a pointer.  */
enum accrt_use_flag {
    ACCRT_USE_ACCESSED = 1,
    ACCRT_USE_WRITTEN = 2,
    ACCRT_USE_ESCAPES = 4,  /* it is within reach of a routine that the compiler cannot see */
    ACCRT_USE_COMPARED = 8, /* with another pointer, or subtracted from one */
    ACCRT_USE_KEPT = 0x10,  /* it is stored in mapped data */
    /* Which bytes are accessed.  */
    ACCRT_USE_MANY = 0x20,      /* those of any elements, with subscripts that are not known */
    ACCRT_USE_SWEPT = 0x40,     /* ... and that change within the region */
    ACCRT_USE_ROAMS = 0x80,     /* those or the subscripts of a member change */
    ACCRT_USE_FLEXIBLE = 0x100, /* some beyond its type, as of a flexible array member */
    ACCRT_USE_CAST = 0x200,     /* some outside the pointer's type */
    ACCRT_USE_CERTAIN = 0x400,  /* some access happens whenever the loops around it run */
    ACCRT_USE_NUMBER = 0x800,   /* the argument is an integer that the region makes a pointer of */
    /* The region steps from the pointer that way.  One that only steps back may be at its data's end, where
       other data starts.  */
    ACCRT_USE_FORWARD = 0x1000,
    ACCRT_USE_BACKWARD = 0x2000,
    ACCRT_USE_BEYOND = 0x4000, /* it has a flexible array that is accessed, at LAST_START */
};

struct accrt_use {
    intptr_t flags; /* enum accrt_use_flag */
    intptr_t element_size;
    /* Without ACCRT_USE_MANY, offsets from the pointer.  The accesses lie between the first two.  Of
       the certain ones to members, one ends at FIRST_END and one starts at LAST_START.  */
    intptr_t first, end, first_end, last_start;
    intptr_t link_count;
    const struct accrt_link *links;
};

/* What tells the extent of a pointer's target.  */
enum accrt_link_kind {
    ACCRT_LINK_POINTER,    /* nothing but its use */
    ACCRT_LINK_FIXED,      /* it has DETAIL elements */
    ACCRT_LINK_COUNTED,    /* their number lies DETAIL bytes after the pointer */
    ACCRT_LINK_VECTOR,     /* the next two pointers end the elements and the storage */
    ACCRT_LINK_DESCRIPTOR, /* the pointer starts gfortran's, with DETAIL dimensions */
    ACCRT_LINK_CLASS,      /* the next pointer is to gfortran's table for its dynamic type */
    /* The pointer is to a table of C++, and the target is a virtual base in the same object.  Its
       distance from the pointer's own place lies DETAIL bytes into that table.  */
    ACCRT_LINK_BASE,
    ACCRT_LINK_NUMBER, /* an integer that the region makes a pointer of; it has no target */
};

enum accrt_link_flag {
    ACCRT_LINK_STORED = 1,     /* the region may overwrite it */
    ACCRT_LINK_OWNER = 2,      /* the host frees the target, so that must be the host's */
    ACCRT_LINK_TO_NUMBERS = 4, /* the target's elements have a size that the compiler knows */
    ACCRT_LINK_TO_TABLE = 8,   /* the target is the compiler's table for a dynamic type */
};

/* What an entry of a type's table does with the object of a call.  */
struct accrt_override {
    const void *function;
    intptr_t is_fortran;
    intptr_t to_object; /* from the pointer to the table, in C++ */
    const struct accrt_use *use;
};

/* A member that is an array.  A LENGTH of 0 is as long as the data goes on.  */
struct accrt_repeat {
    intptr_t length, stride;
};

/* A pointer in an element, OFFSET bytes from its start.  */
struct accrt_link {
    const char *name; /* such as "mesh.cells[].weights" */
    intptr_t kind;    /* enum accrt_link_kind */
    intptr_t detail;
    intptr_t flags; /* enum accrt_link_flag */
    intptr_t offset;
    intptr_t repeat_count; /* of the arrays around it, outermost first */
    const struct accrt_repeat *repeats;
    const struct accrt_use *target;
};

#endif
