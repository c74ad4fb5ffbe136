/* Calls to functions that do not exist carry OpenACC through GCC's own
   translation, with every variable and expression as an argument.  None is
   left when GCC starts to optimise.  */

#ifndef ACC_GCC_COMMON_MARKERS_H
#define ACC_GCC_COMMON_MARKERS_H

#include "gcc/common/gcc.h"

enum marker {
    /* (directive, expressions...): what the pragma handler gives to the parser.  */
    MARKER_DIRECTIVE,
    /* (construct, operands...), followed by "try { body } finally { END }"
       unless the directive has no body.  */
    MARKER_BEGIN,
    MARKER_END,
    /* (loop, enum loop_operand...) before the test of a loop construct, and
       BODY where its body starts.  */
    MARKER_LOOP,
    MARKER_BODY,
    /* (loop): the rest of the function is the region.  */
    MARKER_REGION,
    /* (loop, reduction, address of the variable or the array's pointer, offset, bytes).  */
    MARKER_REDUCTION,
    /* (0, bytes): a private array needs that much room, which the launch does not know.  */
    MARKER_ROOM,
    /* Whether this is the host version.  */
    MARKER_ON_HOST,
    /* (address, value), giving the old value.  Only devices reach them.  */
    MARKER_ATOMIC_ADD_FLOAT,
    MARKER_ATOMIC_ADD_DOUBLE,
    MARKER_ATOMIC_EXTREME, /* (address, value, is maximum, size, is signed), for integers */
    MARKER_NONE
};

/* The host counts with INDEX and RUNNING; a device computes its own INDEX.  */
enum loop_operand {
    LOOP_ID,
    LOOP_COMPARISON, /* the ir_op that holds between RUNNING and BOUND */
    LOOP_INDEX,
    LOOP_RUNNING,
    LOOP_LOWER, /* the first value of INDEX */
    LOOP_FIRST, /* the first value of RUNNING */
    LOOP_BOUND,
    LOOP_STEP,     /* of INDEX, in its own type or in bytes */
    LOOP_DISTANCE, /* how far RUNNING moves towards BOUND */
    LOOP_CHUNK,    /* as in ir_loop, or a null pointer */
};

/* Takes the DIRECTIVE marker of a precompiled header, which has freed the old one.  */
void markers_restart(tree directive_marker);

tree marker_decl(enum marker which);
const char *marker_name(enum marker which);
tree marker_call(location_t where, enum marker which, const std::vector<tree> &arguments);

/* The marker that FUNCTION is or STMT calls, or MARKER_NONE.  FUNCTION may be null.  */
enum marker marker_of(tree function);
enum marker marker_of(const gimple *stmt);

/* Leaves the host versions of all functions with their ordinary code.  */
void markers_remove();

#endif
