/* Scheduled IR as kernel text.  The same text is OpenCL C and CUDA C; the
   prelude before it defines the macros in which they differ.  */

#ifndef ACC_PRINT_H
#define ACC_PRINT_H

#include <stdio.h>

#include "emit/lines.h"
#include "emit/origins.h"
#include "emit/preludes.h"
#include "schedule/schedule.h"

/* From this one on, a slot may not be among a kernel's parameters.  */
enum { FIRST_LATE_SLOT = ACCRT_OPENCL_SLOTS - 1 };

struct printer {
    bool has_atomics;                    /* set by the caller: some function uses them */
    bool uses_double, uses_wide_atomics; /* results */
    const char *text;                    /* once closed */
    FILE *out;
    char *buffer;
    size_t size;
    struct prelude_needs needs;
    LIST(struct ir_datatype) blobs;
    LIST(const struct ir_function *) imports;
    struct source_line line;
    const struct ir_function *function; /* that is being printed */
    const struct origin *origins;
    bool is_unchecked; /* the statement that is being printed */
    LIST(struct accrt_access) sites;
    size_t function_sites; /* the first of that function */
    size_t largest_access;
    size_t flat_ifs; /* those printed as jumps */
};

/* The printing goes between these two.  */
void printer_open(struct printer *printer, enum accrt_schedule schedule);
void printer_close(struct printer *printer);

/* A function must be printed before those that call it, and imports in the order of the
   accrt_unit.  */
void print_import(struct printer *printer, const struct ir_function *function);
void print_routine(struct printer *printer, const struct ir_function *function);
void print_region(struct printer *printer, const struct scheduled_region *region,
                  size_t argument_count);

/* The closed PRINTER's text as a whole program.  */
struct accrt_text print_program(const struct printer *printer, enum accrt_dialect dialect,
                                bool may_contract);

/* NAME with everything but ASCII letters and digits made an underscore.  One that is long is cut
   short; that one and one with other alphabets get a digest of the whole.  */
const char *print_safe_name(const char *name);

/* For print.c.  */
const char *print_type_name(struct printer *printer, struct ir_datatype type);
const char *print_var_name(const struct ir_var *var);
/* IS_WHOLE says that the expression needs no parentheses of its own.  */
void print_expr(struct printer *printer, const struct ir_expr *expr, bool is_whole);
/* A store of VALUE or, if that is null, a load.  */
void print_access(struct printer *printer, struct ir_datatype type, const struct ir_expr *address,
                  unsigned access, const struct ir_expr *value);
void print_atomic_address(struct printer *printer, const struct ir_stmt *stmt);
/* If the prelude's function NAME reaches memory, prints BEFORE and the condition on which a checked
   kernel calls it with OPERANDS, and returns true.  */
bool print_guard(struct printer *printer, const char *name, const struct ir_expr *const *operands,
                 const char *before);

#endif
