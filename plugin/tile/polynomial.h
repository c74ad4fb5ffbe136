/* Addresses as polynomials, modulo 2^64, in whatever they do not compute by adding and
   multiplying.  Two spellings of one address give the same polynomial.  */

#ifndef ACC_TILE_POLYNOMIAL_H
#define ACC_TILE_POLYNOMIAL_H

#include "kernel/ir.h"

enum { MAX_FACTORS = 5 };

/* COEFFICIENT times the FACTORS, each converted to I64.  */
struct term {
    int64_t coefficient;
    const struct ir_expr *factors[MAX_FACTORS];
    size_t count;
};

/* No two have the same factors, and none is zero.  */
typedef LIST(struct term) terms;

/* Sets *OFFSET to what ADDRESS adds to its root.  Fails if that gets too large.  */
bool terms_of_address(const struct ir_expr *address, terms *offset);

/* Adds TERM, times SCALE, to *SUM.  */
void terms_add(terms *sum, struct term term, int64_t scale);

bool term_same_factors(const struct term *a, const struct term *b);

/* If VAR is a factor of *TERM, removes it once.  */
bool term_divide(struct term *term, const struct ir_var *var);

const struct ir_expr *term_value(const struct term *term);

#endif
