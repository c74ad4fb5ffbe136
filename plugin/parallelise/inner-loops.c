/* Many programs mark only the outer loop of a nest, and count on the compiler for the rest.  Lanes of
   that loop would each work in another row, so the plain loops in it are left to analysis too.

       independent for (i)                  independent for (i)
           for (j) b[i][j] = a[i][j];           auto for (j) b[i][j] = a[i][j];

   A nest with a sum into one element stays as it is, so no rounding changes without a clause.  */

#include "kernel/walk.h"
#include "parallelise/parallelise.h"
#include "scalar/affine.h"
#include "scalar/aliases.h"
#include "scalar/effects.h"
#include "scalar/values.h"

enum { MOST_ACCESSES = 100, FEW_ITERATIONS = 16 };

struct survey {
    struct ir_var *outer, *inner;
    bool has_run,
        has_obstacle; /* an access that moves by single elements in the inner loop alone */
};

static void survey_stmt(struct ir_stmt *stmt, const struct values *values, void *data)
{
    struct survey *survey = data;
    access_list accesses = accesses_of_stmt(stmt);
    for (const struct access *a = accesses.at; a < accesses.at + accesses.count; a++) {
        const struct ir_expr *address = a->address ? values_insert(values, a->address) : NULL;
        double inner = address ? affine_likely_stride(address, survey->inner) : 0;
        double outer = address ? affine_likely_stride(address, survey->outer) : 0;
        survey->has_run |= inner > 0 && inner < outer;
        survey->has_obstacle |= !address || (a->is_write && !(inner > 0 && inner < outer));
    }
}

static struct ir_stmt *plain_loop_in(const struct ir_stmt *stmt)
{
    struct ir_stmt *inner = stmt->body.count == 1 ? stmt->body.at[0] : NULL;
    return inner && inner->loop && inner->loop->is_plain ? inner : NULL;
}

static void offer_inner_loops(struct ir_stmt *stmt)
{
    const struct ir_loop *outer = stmt->loop;
    struct ir_stmt *last = NULL;
    for (struct ir_stmt *inner = plain_loop_in(stmt); inner; inner = plain_loop_in(inner))
        last = inner;
    if (!last || !outer->is_independent || !outer->dimensions.count || outer->tiling ||
        outer->requested_levels & ACCRT_VECTOR || effects_of(last->body).has_loops ||
        known_trip_count(last->loop) < FEW_ITERATIONS ||
        accesses_of(last->body).count > MOST_ACCESSES)
        return;
    struct survey survey = {.outer = outer->dimensions.at[outer->dimensions.count - 1].index,
                            .inner = last->loop->dimensions.at[0].index};
    values_visit(&(struct values){0}, last->body, survey_stmt, &survey);
    for (struct ir_stmt *inner = plain_loop_in(stmt); inner; inner = plain_loop_in(inner))
        inner->loop->is_auto = survey.has_run && !survey.has_obstacle;
}

void offer_plain_loops(struct ir_region *region)
{
    if (region->is_kernels || region->is_serial || region->kernel->level)
        return;
    ir_count_jumps(region->kernel->body);
    struct ir_block loops = ir_all_loops(region->kernel->body);
    for (size_t i = 0; i < loops.count; i++)
        offer_inner_loops(loops.at[i]);
}
