/* A load may read a copy made at the start of the tile if nothing writes its element between.
   Other iterations do not, because the loop is independent, which leaves the stores of its own
   that come before it.  Only loads that the source is certain to make are copied.  */

#include "tile/staging.h"

#include <string.h>

#include "analysis/effects.h"
#include "kernel/walk.h"
#include "tile/range.h"
#include "tile/values.h"

/* Further apart, two loads have too little in common.  */
enum { MAX_SHIFT = 64, MAX_INNER_COUNT = 4096 };

struct inner_loop {
    const struct inner_loop *outer;
    struct ir_var *index;
    struct interval values;
};

struct finder {
    const struct ir_loop *loop;
    const char *name, *obstacle;
    struct values values;
    access_list earlier; /* what the iteration may have done by now */
    const struct inner_loop *inner;
    struct bitset indices;
    struct ir_stmt *stmt;
    staging_list found;
};

struct inner_step {
    const struct inner_loop *loop;
    struct term step;
};

/* An address as BASE plus, for each index, a multiple of it.  */
struct linear {
    terms base;
    struct term steps[MAX_AXES];
    LIST(struct inner_step) inner;
};

static bool is_through(const struct ir_expr *address, const char *name)
{
    const struct ir_expr *root = ir_address_root(address);
    if (root->op == IR_LOAD || root->op == IR_CONVERT)
        return is_through(root->operands[0], name);
    return root->var && root->var->name && strcmp(root->var->name, name) == 0;
}

static bool holds_index(const struct finder *f, const struct term *term)
{
    for (size_t i = 0; i < term->count; i++)
        if (ir_reads_any(term->factors[i], &f->indices))
            return true;
    return false;
}

/* Moves the multiple of INDEX from *SUM to *STEP.  Fails unless there is at most one.  */
static bool take_step(const struct finder *f, terms *sum, const struct ir_var *index,
                      struct term *step)
{
    *step = (struct term){0};
    for (size_t i = 0; i < sum->count; i++) {
        struct term rest = sum->at[i];
        if (term_divide(&rest, index)) {
            *step = rest;
            terms_add(sum, sum->at[i], -1);
            break;
        }
    }
    return !holds_index(f, step);
}

static bool make_linear(const struct finder *f, const struct ir_expr *address, struct linear *out)
{
    if (!terms_of_address(address, &out->base) ||
        ir_reads_any(ir_address_root(address), &f->indices))
        return false;
    for (size_t i = 0; i < f->loop->dimensions.count; i++) {
        const struct ir_dimension *dimension = &f->loop->dimensions.at[i];
        if (!take_step(f, &out->base, dimension->index, &out->steps[i]) ||
            (out->steps[i].coefficient &&
             (dimension_direction(dimension) != 1 || dimension->index->type.size < 4)))
            return false;
    }
    for (const struct inner_loop *inner = f->inner; inner; inner = inner->outer) {
        struct inner_step step = {.loop = inner};
        if (!take_step(f, &out->base, inner->index, &step.step))
            return false;
        if (step.step.coefficient)
            LIST_PUSH(out->inner, step);
    }
    for (size_t i = 0; i < out->base.count; i++)
        if (holds_index(f, &out->base.at[i]))
            return false;
    return true;
}

static bool is_multiple(const struct term *a, const struct term *b, int64_t sign)
{
    return (uint64_t)a->coefficient == (uint64_t)sign * (uint64_t)b->coefficient &&
           term_same_factors(a, b);
}

static void shift_by(struct staged_load *load, size_t axis, const struct ir_expr *distance,
                     struct interval reach)
{
    load->shifts[axis] = plus(load->shifts[axis], distance);
    load->reach[axis].least += reach.least;
    load->reach[axis].most += reach.most;
}

/* Finds the axis of S along which an inner index moves, or adds one if S IS_NEW.  */
static bool place_inner(struct staging *s, struct staged_load *load, const struct inner_step *inner,
                        bool is_new)
{
    struct interval values = inner->loop->values;
    const struct ir_expr *index = as_position(ir_read(inner->loop->index));
    size_t axis = 0;
    while (axis < s->axes && !is_multiple(&inner->step, &s->steps[axis], 1) &&
           !is_multiple(&inner->step, &s->steps[axis], -1))
        axis++;
    if (axis == s->axes && (!is_new || axis == MAX_AXES))
        return false;
    if (axis == s->axes)
        s->steps[s->axes++] = inner->step;
    if (is_multiple(&inner->step, &s->steps[axis], 1))
        shift_by(load, axis, index, values);
    else
        shift_by(load, axis, ir_unary(IR_NEGATE, index),
                 (struct interval){-values.most, -values.least});
    return true;
}

static double magnitude(int64_t value)
{
    return value < 0 ? -(double)value : (double)value;
}

/* Writes DISTANCE as steps along the axes of S, the longest first.  Any way to do so is right.  */
static bool place_distance(const struct staging *s, struct staged_load *load, struct term distance)
{
    for (unsigned used = 0; distance.coefficient;) {
        const struct term *longest = NULL;
        for (size_t i = 0; i < s->axes; i++)
            if (!(used >> i & 1) && s->steps[i].coefficient &&
                term_same_factors(&s->steps[i], &distance) &&
                (!longest || magnitude(s->steps[i].coefficient) > magnitude(longest->coefficient)))
                longest = &s->steps[i];
        double ratio = longest ? (double)distance.coefficient / (double)longest->coefficient : 0;
        if (!longest || ratio < -MAX_SHIFT || ratio > MAX_SHIFT)
            return false;
        int64_t steps = (int64_t)(ratio + (ratio < 0 ? -0.5 : 0.5));
        size_t axis = (size_t)(longest - s->steps);
        shift_by(load, axis, number(steps), (struct interval){steps, steps});
        distance.coefficient -= steps * longest->coefficient;
        used |= 1U << axis;
    }
    return true;
}

static bool join(const struct finder *f, struct staging *s, const struct ir_expr *node,
                 const struct linear *address)
{
    struct staged_load load = {.stmt = f->stmt, .node = node};
    for (size_t i = 0; i < MAX_AXES; i++)
        load.shifts[i] = number(0);
    for (size_t i = 0; i < f->loop->dimensions.count; i++)
        if (!is_multiple(&address->steps[i], &s->steps[i], 1))
            return false;
    for (size_t i = 0; i < address->inner.count; i++)
        if (!place_inner(s, &load, &address->inner.at[i], !s->loads.count))
            return false;
    terms distance = address->base;
    for (size_t i = 0; i < s->base.count; i++)
        terms_add(&distance, s->base.at[i], -1);
    for (size_t i = 0; i < distance.count; i++)
        if (!place_distance(s, &load, distance.at[i]))
            return false;
    for (size_t i = 0; i < s->axes; i++) {
        if (!s->loads.count || load.reach[i].least < s->reach[i].least)
            s->reach[i].least = load.reach[i].least;
        if (!s->loads.count || load.reach[i].most > s->reach[i].most)
            s->reach[i].most = load.reach[i].most;
    }
    LIST_PUSH(s->loads, load);
    return true;
}

static bool add_load(struct finder *f, const struct ir_expr *node, const struct ir_expr *address)
{
    struct linear linear = {0};
    if (!values_are_fixed(&f->values, address) || ir_contains(address, IR_ADDRESS) ||
        node->type.kind == IR_BLOB || f->loop->dimensions.count > MAX_AXES ||
        !make_linear(f, address, &linear))
        return false;
    const struct ir_expr *root = ir_address_root(address);
    for (size_t i = 0; i < f->found.count; i++) {
        struct staging *s = f->found.at[i];
        if (ir_equal(s->root, root) && ir_same_type(s->model->type, node->type) &&
            s->model->access == node->access && join(f, s, node, &linear))
            return true;
    }
    struct staging *s = ARENA_NEW(struct staging);
    *s = (struct staging){
        .model = node, .root = root, .base = linear.base, .axes = f->loop->dimensions.count};
    for (size_t i = 0; i < s->axes; i++)
        s->steps[i] = linear.steps[i];
    if (!join(f, s, node, &linear))
        return false;
    LIST_PUSH(f->found, s);
    return true;
}

/* Null, or why the load NODE from ADDRESS is not staged.  */
static const char *consider_load(struct finder *f, const struct ir_expr *node,
                                 const struct ir_expr *address, bool is_certain)
{
    struct access access;
    access_of_node(node, &access);
    if (!is_certain)
        return "it is loaded under a condition, or in a loop of unknown length";
    if (may_overwrite(f->earlier, &access))
        return "the iteration may write it before it loads it";
    return add_load(f, node, address) ? NULL : "its subscripts are not the indices plus constants";
}

static void search_expr(struct finder *f, const struct ir_expr *expr, bool is_certain)
{
    for (size_t i = 0; i < expr->count; i++)
        search_expr(f, expr->operands[i], is_certain && (i == 0 || expr->op != IR_SELECT));
    const struct ir_expr *address =
        expr->op == IR_LOAD ? values_insert(&f->values, expr->operands[0]) : NULL;
    if (address && is_through(address, f->name)) {
        const char *obstacle = consider_load(f, expr, address, is_certain);
        f->obstacle = f->obstacle ? f->obstacle : obstacle;
    }
}

static void search_uncertain(struct ir_stmt *stmt, void *finder)
{
    for (size_t i = 0; i < stmt->operands.count; i++)
        search_expr(finder, stmt->operands.at[i], false);
}

static void add_earlier(struct finder *f, struct ir_block code)
{
    access_list accesses = accesses_of(code);
    for (size_t i = 0; i < accesses.count; i++)
        if (accesses.at[i].is_write)
            LIST_PUSH(f->earlier, accesses.at[i]);
    struct ir_block loops = ir_all_loops(code);
    for (size_t i = 0; i < loops.count; i++)
        for (size_t j = 0; j < loops.at[i]->loop->reductions.count; j++)
            if (!loops.at[i]->loop->reductions.at[j].target)
                LIST_PUSH(f->earlier, (struct access){.is_write = true});
}

/* Whether the bounds of LOOP are constants.  If so, *VALUES are those of its index.  */
static bool has_known_values(const struct finder *f, const struct ir_loop *loop,
                             struct interval *values)
{
    const struct ir_dimension *d = loop->dimensions.at;
    int64_t lower, count;
    if (loop->dimensions.count != 1 || !dimension_direction(d) || !ir_is_signed(d->index->type) ||
        d->index->type.size < 4 || !expr_evaluate(values_insert(&f->values, d->lower), &lower) ||
        !expr_evaluate(values_insert(&f->values, d->count), &count) || count < 1 ||
        count > MAX_INNER_COUNT || magnitude(lower) > INT32_MAX / 2)
        return false;
    int64_t first = dimension_direction(d) > 0 ? lower : lower - count + 1;
    *values = (struct interval){first, first + count - 1};
    return true;
}

static void search_block(struct finder *f, struct ir_block block);

static void search_inner_loop(struct finder *f, struct ir_stmt *stmt, struct interval values)
{
    struct inner_loop inner = {f->inner, stmt->loop->dimensions.at[0].index, values};
    struct effects effects = effects_of(stmt->body);
    values_forget(&f->values, &effects.assigned);
    add_earlier(f, stmt->body);
    bitset_add(&f->indices, inner.index->id);
    f->inner = &inner;
    search_block(f, stmt->body);
    f->inner = inner.outer;
}

static void search_block(struct finder *f, struct ir_block block)
{
    for (size_t first = 0, end; first < block.count; first = end) {
        ir_count_jumps(block);
        end = ir_closed_run(block, first, block.count);
        struct ir_block run = ir_slice(block, first, end);
        struct interval values;
        struct ir_stmt *stmt = f->stmt = block.at[first];
        for (size_t i = 0; i < stmt->operands.count; i++)
            search_expr(f, stmt->operands.at[i], true);
        if (stmt->kind == IR_LOOP && has_known_values(f, stmt->loop, &values)) {
            search_inner_loop(f, stmt, values);
        } else {
            ir_visit(stmt->body, search_uncertain, f);
            ir_visit(stmt->otherwise, search_uncertain, f);
            ir_visit(ir_slice(run, 1, run.count), search_uncertain, f);
        }
        add_earlier(f, run);
        values_follow(&f->values, run);
    }
}

staging_list stagings_of(struct ir_function *function, struct ir_stmt *stmt, const char *name,
                         const char **obstacle)
{
    struct finder f = {
        .loop = stmt->loop, .name = name, .values = values_at_start(function, stmt->body)};
    for (size_t i = 0; i < f.loop->dimensions.count; i++)
        bitset_add(&f.indices, f.loop->dimensions.at[i].index->id);
    bitset_add(&f.indices, f.loop->iteration->id);
    search_block(&f, stmt->body);
    *obstacle = f.obstacle;
    return f.found;
}
