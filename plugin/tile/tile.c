#include "tile/tile.h"

#include "kernel/walk.h"
#include "schedule/schedule.h"

enum {
    CACHE_LINE = 64,
    /* With the kernel's other objects, this stays below the 32 KiB that every device has.  */
    GROUP_BYTES = 17 << 10,
};

struct tiler {
    struct ir_function *function;
    enum accrt_schedule schedule;
    struct accrt_plan *plan;
    bool has_few_gangs;
};

struct ir_var *tile_object(struct ir_function *function, struct ir_datatype type, size_t length,
                           enum ir_sharing sharing)
{
    size_t bytes = length * type.size;
    struct ir_var model = {.type = ir_blob(bytes + -bytes % CACHE_LINE, CACHE_LINE),
                           .is_object = true};
    struct ir_var *object = ir_private_copy(function, &model, ARENA_NEW(struct ir_loop));
    object->scope->sharing = sharing;
    if (sharing == IR_PER_GANG)
        object->storage = IR_GROUP_MEMORY;
    return object;
}

/* OpenCL lets only a kernel declare work-group memory.  */
size_t tile_group_room(const struct ir_function *function)
{
    size_t used = 0;
    for (size_t i = 0; i < function->vars.count; i++)
        if (function->vars.at[i]->storage == IR_GROUP_MEMORY)
            used += function->vars.at[i]->type.size;
    return function->level || used > GROUP_BYTES ? 0 : GROUP_BYTES - used;
}

struct gang_search {
    const struct ir_loop *except;
    bool found;
};

static void find_gang_work(struct ir_stmt *stmt, void *data)
{
    struct gang_search *search = data;
    search->found |= (stmt->loop && ir_divides_among_gangs(stmt->loop) &&
                      !ir_loop_within(search->except, stmt->loop)) ||
                     (stmt->callee && stmt->callee->wants_gangs);
}

/* Gangs do not wait for each other, yet a gang loop can use the results of an earlier one if
   each gang gets the same iterations of both.  Programs rely on that.  */
bool tile_must_keep_its_gangs(const struct ir_function *function, const struct ir_stmt *stmt)
{
    struct gang_search search = {stmt->loop, function->level != 0};
    ir_visit(function->body, find_gang_work, &search);
    return search.found && ir_divides_among_gangs(stmt->loop);
}

bool tile_is_inside_threads(const struct ir_loop *loop)
{
    for (loop = loop->parent; loop; loop = loop->parent)
        if (loop->levels & (ACCRT_WORKER | ACCRT_VECTOR))
            return true;
    return false;
}

bool tile_keeps_last_value(const struct ir_loop *loop)
{
    for (size_t i = 0; i < loop->reductions.count; i++)
        if (loop->reductions.at[i].last_value_of)
            return true;
    return false;
}

void tile_report(const struct ir_stmt *stmt, enum report_kind kind, const char *message)
{
    if (!stmt->is_spare)
        report(kind, stmt->loop->location, "%s", message);
}

const char *tile_sizes_text(const size_t *sizes, size_t count)
{
    const char *text = "";
    for (size_t i = 0; i < count; i++)
        text = arena_format("%s%s%zu", text, i ? " x " : "", sizes[i]);
    return text;
}

/* Returns the IR_IF that lacks only the untiled version, or null.  */
static struct ir_stmt *tile_nest(const struct tiler *t, struct ir_cursor at, struct ir_stmt *stmt)
{
    const char *obstacle;
    struct product *product = product_of(t->function, stmt, &obstacle);
    if (product && tile_must_keep_its_gangs(t->function, stmt))
        obstacle = "other loops of the region may rely on which gang runs an iteration";
    if (obstacle && t->schedule == ACCRT_SCHEDULE_CPU)
        tile_report(stmt, REPORT_MISSED,
                    arena_format("the nest is not tiled, because %s", obstacle));
    if (!product || obstacle)
        return NULL;
    if (t->schedule == ACCRT_SCHEDULE_CPU)
        return tile_for_cpu(at, product, t->has_few_gangs);
    if (!tile_is_inside_threads(stmt->loop) && holds_thread_loops(ir_just(&stmt)))
        return tile_for_gpu(at, product, t->plan);
    tile_report(stmt, REPORT_MISSED,
                "the nest is not tiled on a GPU, because it does not have a whole work-group");
    return NULL;
}

static void make_spare(struct ir_stmt *stmt, void *data)
{
    (void)data;
    stmt->is_spare = true;
    if (stmt->loop)
        stmt->loop->tiling = NULL;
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
            ir_visit(choice->otherwise, make_spare, NULL);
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
