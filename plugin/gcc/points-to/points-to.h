/* Which of the host's data a function can reach, through its arguments and through the pointers that
   it finds there.  The runtime needs that to make those pointers valid on a device.

   For "y[i] = m->rows[i].values[j]", the result is

       argument 0 (y): written, many
       argument 1 (m): read -> at 8: read, many -> at 16: read, many

   The analysis is on GIMPLE, because the kernel IR has no types of structures.  It ignores the order
   of statements and takes all elements of an array as one, but follows each call on its own.  */

#ifndef ACC_GCC_POINTS_TO_H
#define ACC_GCC_POINTS_TO_H

#include "gcc/points-to/pointer-fields.h"

struct data_object;

/* A place in an object.  */
struct spot {
    data_object *object;
    HOST_WIDE_INT offset;
    bool is_member; /* arithmetic stays within the member, and leaves the object alone */

    bool operator<(const spot &other) const;
};

/* What is known of a scalar.  */
struct scalar_facts {
    std::set<spot> targets;
    bool varies = false;       /* within the region */
    bool picks_member = false; /* it comes from a C++ pointer to a member */
    /* Where a class's table has it, for the distance to a virtual base.  */
    HOST_WIDE_INT table_entry = 0;
    /* The host's integers that it is a sum of.  An argument has no object, and its index.  */
    std::set<spot> terms = {};
    bool is_negated = false;      /* it is written with a minus sign, as in end[-i] */
    bool is_hosts_number = false; /* it is computed from an integer that the host has given */
};

/* The place of a scalar in an object.  */
struct data_slot {
    scalar_facts stored;
    std::set<const gimple *> writers;
    data_object *target = nullptr; /* of the pointer that the host left there, if that is loaded */
};

/* SIZE bytes at OFFSET get those at SOURCE, or zeros if that has no object.  */
struct data_copy {
    HOST_WIDE_INT offset, size;
    spot source;

    bool operator<(const data_copy &other) const;
};

/* A variable, a block of the heap, or all that one of the host's pointers may point to.  */
struct data_object {
    size_t number;
    bool is_hosts = false;
    bool is_variable = false;            /* of the host, and as long as its type */
    intptr_t flags = 0;                  /* enum accrt_use_flag */
    std::map<HOST_WIDE_INT, tree> views; /* the largest type that each offset is taken as */
    std::map<HOST_WIDE_INT, data_slot> slots;
    std::set<data_copy> copies;
    std::set<HOST_WIDE_INT> numbers; /* the offsets of integers that become pointers */
    /* By the offset of the pointer to the table, and the entry there.  */
    std::map<std::pair<HOST_WIDE_INT, HOST_WIDE_INT>, data_object *> virtual_bases;
    bool is_class_table = false;
    /* As in accrt_use.  */
    HOST_WIDE_INT first = HOST_WIDE_INT_MAX, end = HOST_WIDE_INT_MIN;
    HOST_WIDE_INT first_end = HOST_WIDE_INT_MAX, last_start = HOST_WIDE_INT_MIN;
    /* Of a target: what holds the pointer, and the type that it has there.  */
    data_object *parent = nullptr;
    tree pointee = NULL_TREE;
    bool is_recursive = false; /* it stands for its own descendants too */

    /* The pointer that holds the byte OFFSET, with its offset from this object's start.  */
    bool find_field(HOST_WIDE_INT offset, pointer_field *field) const;
    /* The pointers that the function may overwrite.  */
    std::set<HOST_WIDE_INT> stored_pointers() const;
};

struct points_to {
    std::vector<data_object *> arguments; /* null for one that is no pointer */
    std::map<tree, data_object *> globals;
    bool hides_address = false; /* see ACCRT_SITE_HIDES_ADDRESS */
};

/* An argument of a region, as far as its clauses tell.  */
struct argument_type {
    tree element; /* null if it is not known */
    bool is_array, is_variable;
};

/* For the host version HOST of a region.  */
points_to points_to_in_region(tree host, const std::vector<argument_type> &arguments);

/* For a routine that other units call.  Only its globals are the host's.  */
points_to points_to_in_routine(tree routine);

/* For an override, whose one argument is its object.  */
points_to points_to_in_method(tree method);

#endif
