/* Structured statements take the same path as the graph that they were made
   from, for random graphs, irreducible ones included.  */

#include "kernel/build.h"
#include "kernel/cfg.h"
#include "kernel/verify.h"
#include "plugin-harness.h"

enum { GRAPHS = 2000, MAX_NODES = 14, STEPS = 200 };

static uint64_t mix(uint64_t x)
{
    x = (x ^ x >> 31) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return x ^ x >> 29;
}

/* A run is the numbers of the nodes that it meets.  They decide its branches.  */
struct run {
    uint64_t trace;
    int steps;
    const struct ir_label *seeking;
    bool has_ended;
};

static void meet(struct run *run, uint64_t node)
{
    run->trace = mix(run->trace + node);
    run->has_ended = ++run->steps == STEPS;
}

static struct run follow_graph(const struct cfg_node *node)
{
    struct run run = {0};
    for (;;) {
        meet(&run, node->code.at[0]->operands.at[0]->bits);
        if (run.has_ended || node->exit == CFG_RETURN)
            return run;
        node = node->next[node->exit == CFG_BRANCH && !(run.trace & 1)];
    }
}

static bool holds(const struct run *run, const struct ir_expr *condition)
{
    return condition->op == IR_NOT ? !holds(run, condition->operands[0]) : run->trace & 1;
}

/* While a label is sought, statements are only searched.  */
static void follow_block(struct run *run, struct ir_block block)
{
    for (size_t i = 0; i < block.count && !run->has_ended; i++) {
        const struct ir_stmt *stmt = block.at[i];
        bool is_taken = stmt->kind == IR_IF && holds(run, stmt->operands.at[0]);
        if (stmt->kind == IR_REPEAT) {
            do
                follow_block(run, stmt->body);
            while (!run->seeking && !run->has_ended);
        } else if (run->seeking) {
            if (stmt->kind == IR_LABEL && stmt->label == run->seeking)
                run->seeking = NULL;
            follow_block(run, stmt->body);
            if (run->seeking)
                follow_block(run, stmt->otherwise);
        } else if (stmt->kind == IR_IF) {
            follow_block(run, is_taken ? stmt->body : stmt->otherwise);
        } else if (stmt->kind == IR_ASSIGN) {
            meet(run, stmt->operands.at[0]->bits);
        } else {
            run->seeking = stmt->kind == IR_GOTO ? stmt->label : NULL;
            run->has_ended = stmt->kind == IR_RETURN;
        }
    }
}

static struct cfg_node *random_graph(struct ir_function *function, uint64_t seed)
{
    struct ir_var *var = ir_new_var(function, ir_scalar(IR_U64), "node");
    size_t count = 2 + mix(seed) % (MAX_NODES - 1);
    struct cfg_node *nodes = ARENA_ARRAY(struct cfg_node, count);
    for (size_t i = 0; i < count; i++) {
        emit_assign((struct ir_cursor){function, &nodes[i].code, 0}, var, ir_u64(i));
        seed = mix(seed);
        nodes[i].exit = seed % 11 == 0 ? CFG_RETURN : seed % 3 ? CFG_BRANCH : CFG_JUMP;
        nodes[i].value = nodes[i].exit == CFG_BRANCH ? ir_read(var) : NULL;
        for (int j = 0; j < 2; j++)
            nodes[i].next[j] = &nodes[1 + (seed = mix(seed)) % (count - 1)];
    }
    return nodes;
}

int main(void)
{
    for (uint64_t seed = 1; seed <= GRAPHS; seed++) {
        struct ir_function function = {0};
        struct cfg_node *entry = random_graph(&function, seed);
        struct run want = follow_graph(entry), got = {0};
        cfg_structure(&function, entry);
        CHECK(ir_verify(&function) == NULL);
        do
            follow_block(&got, function.body);
        while (got.seeking && !got.has_ended);
        CHECK(got.has_ended && got.steps == want.steps && got.trace == want.trace);
    }
}
