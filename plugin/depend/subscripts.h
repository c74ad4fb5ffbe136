/* The dimensions of an array, recovered from the strides in its offsets, and the bytes that
   its references span.  */

#ifndef ACC_SUBSCRIPTS_H
#define ACC_SUBSCRIPTS_H

#include "depend/model.h"

/* Gives ARRAY's references their subscripts, unless they have them.  */
void find_subscripts(struct model *model, struct array *array);

/* The offsets from their base that COUNT REFERENCES of one array stay within.  */
struct span span_of(struct model *model, struct reference *const *references, size_t count);

#endif
