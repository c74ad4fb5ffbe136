/* The form that the schedules do best with has the independent loops outside, tightly nested,
   and the last of them is the one that moves through memory by single elements.

       for (i) {                              for (i) s[i] = 0;
           s[i] = 0;                          for (i) for (k) s[i] += a[k][i];    distribution
           for (k) s[i] += a[k][i];
       }

       for (j) for (i) a[i][j] = 0;           for (i) for (j) a[i][j] = 0;        interchange  */

#include "kernel/walk.h"
#include "parallelise/nest.h"
#include "scalar/effects.h"
#include "scalar/liveness.h"

bool may_rearrange(const struct ir_stmt *stmt)
{
    const struct ir_loop *loop = stmt->loop;
    return stmt->kind == IR_LOOP && loop->is_auto && !loop->is_independent &&
           !loop->reductions.count && !loop->requested_levels && !loop->tiling;
}

bool has_fixed_bounds(struct ir_stmt *stmt, const struct bitset *changing)
{
    for (size_t i = 0; i < ir_operand_count(stmt); i++)
        if (!is_unchanging(*ir_operand(stmt, i), changing))
            return false;
    return true;
}

static struct question question_about(struct nest *nest, struct ir_stmt *within,
                                      struct ir_stmt *ordered)
{
    return (struct question){.model = nest->model,
                             .within = model_loop_of(nest->model, within),
                             .ordered = model_loop_of(nest->model, ordered)};
}

bool is_parallel(struct nest *nest, struct ir_stmt *stmt, struct question *question)
{
    *question = question_about(nest, stmt, stmt);
    return find_recurrences(nest->function, stmt->loop, stmt->body, &(struct recurrences){0}) &&
           !carries_dependence(question);
}

/* Interchange.  */

/* The loop that is all of OUTER's body, if the two could change places but for their memory.  */
static struct ir_stmt *partner_of(struct nest *nest, struct ir_stmt *outer)
{
    struct ir_stmt *inner = outer->body.count == 1 ? outer->body.at[0] : NULL;
    struct bitset changing = changing_in(ir_just(&outer));
    struct recurrences found = {0};
    if (!inner || !may_rearrange(inner) || !has_fixed_bounds(inner, &changing) ||
        !has_fixed_bounds(outer, &changing) || effects_of_operands(inner).may_trap ||
        !find_recurrences(nest->function, inner->loop, inner->body, &found))
        return NULL;
    struct bitset kept = nest_outputs_of(nest, outer);
    /* keep_order can undo an interchange of the two outermost loops.  */
    for (size_t i = 0; i < found.reductions.count; i++)
        if (!found.reductions.at[i].needs_order ||
            (outer->loop->parent == nest->parent &&
             find_reduction(outer->loop, outer->body, found.reductions.at[i].target,
                            &(struct ir_reduction){0})))
            bitset_remove(&kept, found.reductions.at[i].target->id);
    for (size_t i = 0; i < nest->function->vars.count; i++)
        if (nest->function->vars.at[i]->scope == outer->loop &&
            nest->function->vars.at[i]->is_object)
            return NULL;
    return bitset_intersects(&kept, &changing) ? NULL : inner;
}

static void interchange(struct nest *nest, struct ir_stmt *outer, struct ir_stmt *inner)
{
    struct ir_loop *a = outer->loop, *b = inner->loop;
    struct ir_dimension dimension = a->dimensions.at[0];
    a->dimensions.at[0] = b->dimensions.at[0];
    b->dimensions.at[0] = dimension;
    a->dimensions.at[0].index->scope = a;
    b->dimensions.at[0].index->scope = b;
    acc_location location = a->location;
    outer->location = a->location = b->location;
    inner->location = b->location = location;
    size_t order = a->source_order;
    a->source_order = b->source_order;
    b->source_order = order;
    a->is_moved = b->is_moved = true;
    nest_refresh(nest);
}

/* Nothing may join two positions of the inner loop, in whatever iterations of the outer.  */
static bool raise_parallel_loop(struct nest *nest, struct ir_stmt *outer)
{
    struct ir_stmt *inner = partner_of(nest, outer);
    if (!inner)
        return false;
    struct question question = question_about(nest, outer, inner);
    if (carries_dependence(&question))
        return false;
    rely_on(&question);
    interchange(nest, outer, inner);
    return true;
}

static bool lower_lane_loop(struct nest *nest, struct ir_stmt *outer,
                            const struct question *parallel)
{
    struct ir_stmt *inner = partner_of(nest, outer);
    struct question question;
    if (!inner || !is_parallel(nest, inner, &question) ||
        lane_score(nest->model, parallel->within, question.within) <=
            lane_score(nest->model, question.within, question.within))
        return false;
    rely_on(parallel);
    interchange(nest, outer, inner);
    return true;
}

/* Distribution.  A part is a run of statements that no jump leaves.  */

struct part {
    size_t first, first_reference;
};

struct body {
    struct nest *nest;
    struct ir_stmt *stmt;
    LIST(struct part) parts; /* with one more at the end */
    struct question question;
};

static void find_stmt(struct ir_stmt *stmt, void *wanted)
{
    if (*(struct ir_stmt **)wanted == stmt)
        *(struct ir_stmt **)wanted = NULL;
}

static struct body body_of(struct nest *nest, struct ir_stmt *stmt)
{
    struct body body = {nest, stmt, .question = question_about(nest, stmt, stmt)};
    size_t reference = body.question.within->first_reference, first = 0;
    for (size_t end; first < stmt->body.count; first = end) {
        LIST_PUSH(body.parts, ((struct part){first, reference}));
        end = ir_closed_run(stmt->body, first, stmt->body.count);
        for (; reference < body.question.within->end_reference; reference++) {
            struct ir_stmt *owner = nest->model->references.at[reference]->access.stmt;
            ir_visit(ir_slice(stmt->body, first, end), find_stmt, &owner);
            if (owner)
                break;
        }
    }
    LIST_PUSH(body.parts, ((struct part){first, reference}));
    return body;
}

static struct ir_block code_of(const struct body *body, size_t first, size_t end)
{
    return ir_slice(body->stmt->body, body->parts.at[first].first, body->parts.at[end].first);
}

static bool shares_variables(const struct body *body, size_t cut)
{
    const struct ir_function *function = body->nest->function;
    struct ir_block halves[] = {code_of(body, 0, cut), code_of(body, cut, body->parts.count - 1)};
    struct effects a = effects_of(halves[0]), b = effects_of(halves[1]);
    struct ir_stmt *stmt = body->stmt;
    struct bitset live = nest_outputs_of(body->nest, stmt), changing = changing_in(ir_just(&stmt));
    for (int i = 0; i < 2; i++) {
        struct bitset inputs = liveness_of(function, halves[i]);
        bitset_merge(&live, &inputs);
    }
    for (size_t i = 0; i < function->vars.count; i++) {
        const struct ir_var *var = function->vars.at[i];
        if (!effects_mention(&a, var) || !effects_mention(&b, var) ||
            var == body->stmt->loop->dimensions.at[0].index)
            continue;
        if (ir_in_memory(var) ? ir_loop_within(var->scope, body->stmt->loop)
                              : bitset_has(&changing, i) && bitset_has(&live, i))
            return true;
    }
    return false;
}

/* Whether all iterations of what precedes part CUT may run before any of the rest.  */
static bool may_cut(struct body *body, size_t cut)
{
    const struct part *parts = body->parts.at;
    struct question question = question_about(body->nest, body->stmt, body->stmt);
    if (shares_variables(body, cut) ||
        any_may_depend(&question, parts[cut].first_reference,
                       parts[body->parts.count - 1].first_reference, parts[0].first_reference,
                       parts[cut].first_reference))
        return false;
    body->question.uses_subscripts |= question.uses_subscripts;
    for (size_t i = 0; i < question.conditions.count; i++)
        conditions_add(&body->question.conditions, question.conditions.at[i]);
    return true;
}

static bool are_parallel(const struct body *body, size_t first, size_t end)
{
    struct question question = question_about(body->nest, body->stmt, body->stmt);
    size_t from = body->parts.at[first].first_reference, to = body->parts.at[end].first_reference;
    return find_recurrences(body->nest->function, body->stmt->loop, code_of(body, first, end),
                            &(struct recurrences){0}) &&
           !any_may_depend(&question, from, to, from, to);
}

typedef LIST(size_t) cut_list;

static bool distribute(struct body *body, cut_list cuts)
{
    if (!cuts.count)
        return false;
    struct ir_block loops = {0};
    LIST_PUSH(cuts, body->parts.count - 1);
    for (size_t i = 0; i < cuts.count; i++) {
        struct ir_stmt piece = *body->stmt, *pointer = &piece;
        piece.body = code_of(body, i ? cuts.at[i - 1] : 0, cuts.at[i]);
        LIST_PUSH(loops, ir_duplicate(body->nest->function, ir_just(&pointer)).at[0]);
        loops.at[i]->loop->is_divided = true;
    }
    rely_on(&body->question);
    nest_replace(body->nest, body->stmt, loops);
    return true;
}

static bool is_lone_loop(const struct body *body, size_t first, size_t end)
{
    struct ir_block code = code_of(body, first, end);
    return code.count == 1 && may_rearrange(code.at[0]);
}

/* Cuts a sequential loop where a piece on either side is parallel, or a loop that may rise.  */
static bool separate_parallel_pieces(struct nest *nest, struct ir_stmt *stmt)
{
    /* Each cut takes an analysis of the whole body.  */
    enum { MOST_PARTS = 128 };
    struct body body = body_of(nest, stmt);
    if (body.parts.count > MOST_PARTS)
        return false;
    cut_list allowed = {0}, cuts = {0};
    for (size_t i = 1; i + 1 < body.parts.count; i++)
        if (may_cut(&body, i))
            LIST_PUSH(allowed, i);
    for (size_t i = 0, first = 0; i < allowed.count; i++) {
        size_t cut = allowed.at[i],
               end = i + 1 < allowed.count ? allowed.at[i + 1] : body.parts.count - 1;
        if (!are_parallel(&body, first, end) &&
            (are_parallel(&body, first, cut) || are_parallel(&body, cut, end) ||
             is_lone_loop(&body, first, cut) || is_lone_loop(&body, cut, end)))
            LIST_PUSH(cuts, first = cut);
    }
    return distribute(&body, cuts);
}

/* An independent loop around another loop may reuse data, and tiles need a tight nest.  */
static bool isolate_deep_nests(struct nest *nest, struct ir_stmt *stmt)
{
    struct body body = body_of(nest, stmt);
    cut_list cuts = {0};
    bool was_deep = false;
    for (size_t i = 0; i + 1 < body.parts.count; i++) {
        struct ir_stmt *inner = code_of(&body, i, i + 1).at[0];
        struct question question;
        bool is_deep = is_lone_loop(&body, i, i + 1) && ir_all_loops(inner->body).count &&
                       is_parallel(nest, inner, &question);
        if (i && (is_deep || was_deep) && may_cut(&body, i))
            LIST_PUSH(cuts, i);
        was_deep = is_deep;
    }
    return distribute(&body, cuts);
}

static bool improve(struct nest *nest, struct ir_stmt *stmt)
{
    struct question question;
    struct bitset changing = changing_in(ir_just(&stmt));
    bool is_outermost = stmt->loop->parent == nest->parent;
    bool may_divide = has_fixed_bounds(stmt, &changing) && !(is_outermost && nest->is_whole_launch);
    if (is_parallel(nest, stmt, &question))
        return lower_lane_loop(nest, stmt, &question) ||
               (may_divide && isolate_deep_nests(nest, stmt));
    return raise_parallel_loop(nest, stmt) ||
           (may_divide && is_outermost && separate_parallel_pieces(nest, stmt));
}

/* Inner loops come first.  A change may allow another in what it has touched.  */
void interchange_loops(struct nest *nest)
{
    enum { MAX_CHANGES = 32 };
    struct ir_block settled = {0}, written = ir_all_loops(nest->code);
    for (size_t i = 0; i < written.count; i++)
        written.at[i]->loop->source_order = i;
    for (int changes = 0; changes < MAX_CHANGES;) {
        struct ir_block loops = ir_all_loops(nest->code);
        struct ir_stmt *next = NULL;
        for (size_t i = 0; i < loops.count; i++) {
            struct ir_stmt *unseen = loops.at[i];
            for (size_t j = 0; j < settled.count; j++)
                find_stmt(settled.at[j], &unseen);
            if (unseen && may_rearrange(unseen) &&
                (unseen->body.count > 1 || ir_all_loops(unseen->body).count))
                next = unseen;
        }
        if (!next)
            return;
        if (improve(nest, next)) {
            settled.count = 0;
            changes++;
        } else {
            LIST_PUSH(settled, next);
        }
    }
}
