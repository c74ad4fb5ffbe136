/* A register tile: the state of a few rows and columns of cells, kept in registers over many
   steps.  Each step loads an operand once for a whole row or column of them.  */

#ifndef ACC_REGISTERS_H
#define ACC_REGISTERS_H

#include "tile/space.h"

/* An array for each of some values.  All have the same shape.  */
struct panels {
    product_values values;
    struct ir_var **objects;
};

/* Panels of LENGTH elements, which the threads of SHARING share.  */
struct panels panels_for(struct ir_function *function, product_values values, size_t length,
                         enum ir_sharing sharing);
const struct ir_expr *panels_address(const struct panels *panels, size_t which,
                                     const struct ir_expr *element);
/* Evaluates the operands into that element.  */
void panels_pack(struct ir_cursor at, const struct panels *panels, const struct ir_expr *element);
/* Runs the code before PRODUCT's steps and saves the STATE in that element, or restores it
   and runs the code after them.  */
void panels_visit_cell(struct ir_cursor at, const struct product *product,
                       const struct panels *state, const struct ir_expr *element, bool is_before);

/* The elements ORIGIN + x * X_STRIDE + y * Y_STRIDE.  */
struct grid {
    const struct ir_expr *origin, *x_stride, *y_stride;
};

struct register_tile {
    const struct product *product;
    size_t shape[SIDE_COUNT];
    bool has_vectors; /* each of its columns is a vector of neighbouring ones */
    struct panels state, operands[SIDE_COUNT];
};

/* Where one tile finds its data.  */
struct tile_places {
    struct grid state;                /* by row and column */
    struct grid operands[SIDE_COUNT]; /* by row or column, and step */
};

/* The registers of a tile: by row, then column, then variable of the state.  */
struct ir_var **registers_load(struct ir_cursor at, const struct register_tile *tile,
                               struct grid state);
void registers_store(struct ir_cursor at, const struct register_tile *tile, struct grid state,
                     struct ir_var **registers);

/* Runs STEPS.  Unless SPANS is null, it has for each row the only ones that it takes.  */
void registers_advance(struct ir_cursor at, const struct register_tile *tile,
                       const struct tile_places *places, struct ir_var **registers,
                       struct range steps, const struct range *spans);

/* The spans of STEPS for the rows of a tile, which are STRIDE apart from the first of ROWS.
   Those beyond ROWS take no step.  Null unless the product's steps are ragged.  */
const struct range *registers_spans(struct ir_cursor at, const struct register_tile *tile,
                                    const struct space *space, struct range rows,
                                    const struct ir_expr *stride, struct range steps);

#endif
