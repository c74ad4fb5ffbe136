/* Each node is written inside its immediate dominator: in the arm that is its
   only way in, or else after the dominator's branch, or after the loops that
   it is not part of.  Every edge starts as a jump, and those that only fall
   through are removed at the end.  */

#include "kernel/cfg.h"

#include "kernel/build.h"
#include "kernel/walk.h"

typedef LIST(struct cfg_node *) node_list;

struct cfg_shape {
    size_t rank; /* in postorder, so that a dominator has the greater */
    node_list predecessors;
    struct cfg_node *dominator;
    struct cfg_node *header;       /* of the innermost loop that holds the node */
    struct cfg_node *outer_header; /* for a header, that of the next loop out */
    bool is_inlined;
    node_list after_branch, after_loop;
    struct ir_label *label, *repeat_label;
};

/* A function, or the body of the loop construct at OWNER.  */
struct graph {
    struct ir_function *function;
    const struct cfg_node *owner;
    struct ir_label *end;
    node_list postorder;
};

static size_t successor_count(const struct cfg_node *node)
{
    return node->exit == CFG_RETURN ? 0 : node->exit == CFG_BRANCH ? 2 : 1;
}

static void search(struct graph *graph, struct cfg_node *node)
{
    node->shape = ARENA_NEW(struct cfg_shape);
    node->shape->label = ir_new_label(graph->function);
    for (size_t i = 0; i < successor_count(node); i++) {
        struct cfg_node *next = node->next[i];
        if (next == graph->owner)
            continue;
        if (!next->shape)
            search(graph, next);
        LIST_PUSH(next->shape->predecessors, node);
    }
    node->shape->rank = graph->postorder.count;
    LIST_PUSH(graph->postorder, node);
}

static struct cfg_node *common_dominator(struct cfg_node *a, struct cfg_node *b)
{
    while (a != b) {
        if (a->shape->rank < b->shape->rank)
            a = a->shape->dominator;
        else
            b = b->shape->dominator;
    }
    return a;
}

static void find_dominators(node_list postorder)
{
    struct cfg_node *entry = postorder.at[postorder.count - 1];
    entry->shape->dominator = entry;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = postorder.count - 1; i-- > 0;) {
            struct cfg_shape *shape = postorder.at[i]->shape;
            struct cfg_node *dominator = NULL;
            for (size_t j = 0; j < shape->predecessors.count; j++) {
                struct cfg_node *from = shape->predecessors.at[j];
                if (from->shape->dominator)
                    dominator = dominator ? common_dominator(dominator, from) : from;
            }
            changed |= dominator != shape->dominator;
            shape->dominator = dominator;
        }
    }
}

static bool is_back_edge(struct cfg_node *from, struct cfg_node *to)
{
    return from->shape->rank <= to->shape->rank && common_dominator(from, to) == to;
}

/* Adds NODE, and all that reaches it without passing HEADER, to that loop.  */
static void add_to_loop(struct cfg_node *node, struct cfg_node *header)
{
    if (!node->shape->header) {
        node->shape->header = header;
    } else {
        for (node = node->shape->header; node->shape->outer_header;)
            node = node->shape->outer_header;
        if (node == header)
            return;
        node->shape->outer_header = header;
    }
    for (size_t i = 0; i < node->shape->predecessors.count; i++)
        add_to_loop(node->shape->predecessors.at[i], header);
}

static void find_loops(struct graph *graph)
{
    for (size_t i = 0; i < graph->postorder.count; i++) {
        struct cfg_node *node = graph->postorder.at[i];
        for (size_t j = 0; j < node->shape->predecessors.count; j++) {
            if (!is_back_edge(node->shape->predecessors.at[j], node))
                continue;
            node->shape->header = node;
            if (!node->shape->repeat_label)
                node->shape->repeat_label = ir_new_label(graph->function);
            add_to_loop(node->shape->predecessors.at[j], node);
        }
    }
}

static bool is_in_loop(const struct cfg_node *node, const struct cfg_node *header)
{
    const struct cfg_node *around = node->shape->header;
    while (around && around != header)
        around = around->shape->outer_header;
    return around != NULL;
}

static void place(struct cfg_node *node)
{
    struct cfg_shape *shape = node->shape;
    struct cfg_node *left = NULL;
    for (struct cfg_node *header = shape->dominator->shape->header;
         header && !is_in_loop(node, header); header = header->shape->outer_header)
        left = header;
    size_t entries = 0;
    for (size_t i = 0; i < shape->predecessors.count; i++)
        entries += !is_back_edge(shape->predecessors.at[i], node);
    if (left)
        LIST_PUSH(left->shape->after_loop, node);
    else if (entries > 1)
        LIST_PUSH(shape->dominator->shape->after_branch, node);
    else
        shape->is_inlined = true;
}

static void write_node(const struct graph *graph, struct ir_cursor at, struct cfg_node *node);
static void write_graph(struct ir_cursor at, struct cfg_node *entry, const struct cfg_node *owner);

static void write_edge(const struct graph *graph, struct ir_cursor at, struct cfg_node *from,
                       struct cfg_node *to)
{
    if (to == graph->owner)
        emit_goto(at, graph->end);
    else if (is_back_edge(from, to))
        emit_goto(at, to->shape->repeat_label);
    else if (to->shape->is_inlined)
        write_node(graph, at, to);
    else
        emit_goto(at, to->shape->label);
}

static void write_exit(const struct graph *graph, struct ir_cursor at, struct cfg_node *node)
{
    at.location = node->location;
    if (node->exit == CFG_RETURN && graph->owner) {
        emit_goto(at, graph->end);
    } else if (node->exit == CFG_RETURN) {
        struct ir_stmt *stmt = emit(at, IR_RETURN);
        if (node->value)
            LIST_PUSH(stmt->operands, node->value);
    } else if (node->exit == CFG_BRANCH) {
        write_edge(graph, emit_if(at, node->value), node, node->next[0]);
        write_edge(graph, ir_otherwise(at), node, node->next[1]);
    } else {
        if (node->exit == CFG_LOOP) {
            struct ir_stmt *stmt = emit(at, IR_LOOP);
            stmt->loop = node->loop;
            node->loop->parent = graph->owner ? graph->owner->loop : NULL;
            write_graph(ir_inside(at, stmt), node->next[1], node);
        }
        write_edge(graph, at, node, node->next[0]);
    }
}

static void write_labelled(const struct graph *graph, struct ir_cursor at, node_list nodes)
{
    for (size_t i = 0; i < nodes.count; i++) {
        emit_label(at, nodes.at[i]->shape->label);
        write_node(graph, at, nodes.at[i]);
    }
}

static void write_node(const struct graph *graph, struct ir_cursor at, struct cfg_node *node)
{
    const struct cfg_shape *shape = node->shape;
    at.location = node->location;
    struct ir_cursor inside = shape->repeat_label ? ir_inside(at, emit(at, IR_REPEAT)) : at;
    emit_block(inside, node->code);
    write_exit(graph, inside, node);
    write_labelled(graph, inside, shape->after_branch);
    if (shape->repeat_label)
        emit_label(inside, shape->repeat_label);
    write_labelled(graph, at, shape->after_loop);
}

static void write_graph(struct ir_cursor at, struct cfg_node *entry, const struct cfg_node *owner)
{
    if (entry == owner)
        return;
    struct graph graph = {
        .function = at.function, .owner = owner, .end = ir_new_label(at.function)};
    search(&graph, entry);
    find_dominators(graph.postorder);
    find_loops(&graph);
    for (size_t i = graph.postorder.count - 1; i-- > 0;)
        place(graph.postorder.at[i]);
    write_node(&graph, at, entry);
    emit_label(at, graph.end);
}

/* The labels that control reaches by falling off the end of a block.  */
struct following {
    const struct ir_label *label;
    const struct following *next;
};

static bool follows(const struct following *following, const struct ir_label *label)
{
    while (following && following->label != label)
        following = following->next;
    return following != NULL;
}

static void remove_fall_through_jumps(struct ir_block *block, const struct following *following)
{
    for (size_t i = block->count; i-- > 0;) {
        struct ir_stmt *stmt = block->at[i];
        remove_fall_through_jumps(&stmt->body, stmt->kind == IR_IF ? following : NULL);
        remove_fall_through_jumps(&stmt->otherwise, following);
        if (stmt->kind == IR_LABEL) {
            struct following *more = ARENA_NEW(struct following);
            *more = (struct following){stmt->label, following};
            following = more;
        } else if (stmt->kind == IR_GOTO && follows(following, stmt->label)) {
            block->at[i] = NULL;
        } else {
            following = NULL;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < block->count; i++)
        if (block->at[i])
            block->at[kept++] = block->at[i];
    block->count = kept;
}

static bool ends_in_jump(struct ir_block block)
{
    return block.count > 0 && (block.at[block.count - 1]->kind == IR_GOTO ||
                               block.at[block.count - 1]->kind == IR_RETURN);
}

/* Drops unused labels, and moves out the arm that follows one that jumps away.  */
static void flatten(struct ir_block *out, struct ir_stmt *stmt, void *data)
{
    (void)data;
    if (stmt->kind == IR_LABEL && stmt->label->jump_count == 0)
        return;
    LIST_PUSH(*out, stmt);
    if (stmt->kind != IR_IF)
        return;
    struct ir_block body = stmt->body, otherwise = stmt->otherwise;
    if (body.count == 0 ||
        (ends_in_jump(otherwise) && (!ends_in_jump(body) || otherwise.count < body.count))) {
        stmt->operands.at[0] = ir_unary(IR_NOT, stmt->operands.at[0]);
        stmt->body = otherwise;
        stmt->otherwise = body;
    }
    if (ends_in_jump(stmt->body)) {
        emit_block((struct ir_cursor){.block = out}, stmt->otherwise);
        stmt->otherwise = (struct ir_block){0};
    }
}

void cfg_structure(struct ir_function *function, struct cfg_node *entry)
{
    write_graph((struct ir_cursor){function, &function->body, function->location}, entry, NULL);
    remove_fall_through_jumps(&function->body, NULL);
    ir_count_jumps(function->body);
    ir_expand(&function->body, flatten, NULL);
}
