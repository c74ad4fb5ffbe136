#include "tile/tile.h"

#include "analysis/effects.h"
#include "kernel/build.h"
#include "kernel/walk.h"

struct tiler {
    struct ir_function *function;
    enum accrt_schedule schedule;
    struct accrt_plan *plan;
    bool has_few_gangs;
};

struct gang_search {
    const struct ir_stmt *except;
    bool found;
};

static void find_gang_work(struct ir_stmt *stmt, void *data)
{
    struct gang_search *search = data;
    search->found |= (stmt->loop && stmt != search->except && ir_divides_among_gangs(stmt->loop) &&
                      !ir_loop_within(search->except->loop, stmt->loop)) ||
                     (stmt->callee && stmt->callee->wants_gangs);
}

/* Gangs do not wait for each other, yet a gang loop can use the results of an earlier one if
   each gang gets the same iterations of both.  Programs rely on that.  */
static bool must_keep_its_gangs(const struct tiler *t, const struct ir_stmt *stmt)
{
    struct gang_search search = {stmt, t->function->level != 0};
    ir_visit(t->function->body, find_gang_work, &search);
    return search.found && ir_divides_among_gangs(stmt->loop);
}

/* Returns the IR_IF that lacks only the untiled version, or null.  */
static struct ir_stmt *tile_nest(const struct tiler *t, struct ir_cursor at, struct ir_stmt *stmt)
{
    const char *obstacle;
    struct product *product = product_of(t->function, stmt, &obstacle);
    if (product && must_keep_its_gangs(t, stmt))
        obstacle = "other loops of the region may rely on which gang runs an iteration";
    if (obstacle && t->schedule == ACCRT_SCHEDULE_CPU)
        report(REPORT_MISSED, stmt->loop->location, "the nest is not tiled, because %s", obstacle);
    if (!product || obstacle)
        return NULL;
    return t->schedule == ACCRT_SCHEDULE_CPU ? tile_for_cpu(at, product, t->has_few_gangs) : NULL;
}

static void tile_block(const struct tiler *t, struct ir_block *block)
{
    struct ir_block out = {0};
    for (size_t i = 0; i < block->count; i++) {
        struct ir_stmt *stmt = block->at[i];
        struct ir_cursor at = {t->function, &out, stmt->location};
        struct ir_stmt *choice = stmt->kind == IR_LOOP ? tile_nest(t, at, stmt) : NULL;
        if (choice) {
            LIST_PUSH(choice->otherwise, stmt);
            continue;
        }
        tile_block(t, &stmt->body);
        tile_block(t, &stmt->otherwise);
        LIST_PUSH(out, stmt);
    }
    *block = out;
}

void tile_nests(struct ir_function *function, enum accrt_schedule schedule, struct accrt_plan *plan,
                bool has_few_gangs)
{
    tile_block(&(struct tiler){function, schedule, plan, has_few_gangs}, &function->body);
}
