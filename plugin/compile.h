/* From the imported regions of a translation unit to its kernel text.  This is
   all that the GCC part of the plugin asks of the rest, once it has the IR.  */

#ifndef ACC_COMPILE_H
#define ACC_COMPILE_H

#include <stdio.h>

#include "schedule/schedule.h"

struct acc_unit {
    LIST(struct ir_region *) regions;
    LIST(struct ir_function *) routines; /* each before its callers */
    LIST(struct ir_function *) imports;  /* routines of other units, without bodies */
    bool has_exports;
    bool may_contract; /* multiply-add may be fused */
    enum ir_complex_rules complex_rules;
    enum vector_policy vector_policy;
    bool is_optimised; /* GCC will vectorise the multicore kernels */
    bool is_debugged;  /* a debugger should find the routines as they are written */
    FILE *dump;        /* gets the IR after each pass, unless null */
    /* Results, beside those in the regions.  */
    LIST(struct ir_region *) launches; /* the parts of all regions */
    /* The launches and routines, in their order, for the multicore device.  */
    LIST(struct scheduled_region) multicore_launches;
    LIST(struct ir_function *) multicore_routines;
    struct accrt_text texts[ACCRT_DIALECT_COUNT];
    bool uses_double, uses_wide_atomics;
    intptr_t routine_frames[ACCRT_SCHEDULE_COUNT][ACCRT_FRAME_COUNT];
};

/* Returns false after reporting why no device could run the unit.  */
bool compile_unit(struct acc_unit *unit);

#endif
