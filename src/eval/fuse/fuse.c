#include "eval/fuse/fuse.h"

#include "eval/fuse/shapes.h"

/* A successor that only jumps can be skipped. A few hops are enough, and end a cycle of empty jumps. */
static Node *threaded(Node *next)
{
    for (int hops = 0; next && next->kind == NODE_JUMP && hops < 8; hops++)
        next = next->next;
    return next;
}

static void fuse_binary(Fuser *fuser, Node *node)
{
    if (node->op == OP_POWER)
        fuse_square(fuser, node);
    else if (node->op < OP_POWER)
        fuse_arithmetic(fuser, node);
    else
        fuse_condition(fuser, node);
}

/* An expression keeps its kind and children when it is fused, for its parent to look at. */
static void fuse_expression(Fuser *fuser, Node *node)
{
    switch (node->kind) {
    case NODE_BINARY: fuse_binary(fuser, node); break;
    case NODE_CONVERT: fuse_conversion(fuser, node); break;
    case NODE_WITHIN: fuse_within(node); break;
    case NODE_LOAD: fuse_load(fuser, node); break;
    case NODE_ELEMENT: fuse_element(fuser, node); break;
    case NODE_FORCE: fuse_force(fuser, node); break;
    case NODE_CALL: fuse_call(fuser, node); break;
    default: break;
    }
}

static void link_statement(Fuser *fuser, Node *node)
{
    if (node->kind == NODE_ASSIGN)
        split_conditional_assignment(fuser, node);
    if (node->kind >= NODE_STATEMENT) {
        node->next = threaded(node->next);
        node->otherwise = threaded(node->otherwise);
    }
}

static void fuse_sequence(Fuser *fuser, Node *node)
{
    if (node->kind == NODE_ASSIGN)
        fuse_loop_step(fuser, node);
}

static void fuse_statement(Fuser *fuser, Node *node)
{
    if (node->kind == NODE_ASSIGN && !fuse_kernel(fuser, node))
        fuse_assignment(fuser, node);
    else if (node->kind == NODE_BRANCH)
        fuse_branch(fuser, node);
    else if (node->kind == NODE_PERFORM)
        fuse_perform(node);
    else if (node->kind == NODE_GOTO)
        fuse_switch_jump(fuser, node);
}

void fuse(NodeList *pool, const CheckedUnit *checked, bool moves_elements)
{
    /* Sequences come before single statements, whose fused forms no longer show what they were. */
    static void (*const passes[])(Fuser *, Node *) = {fuse_expression, link_statement, fuse_sequence,
                                                      fuse_statement};
    Fuser fuser = {pool, moves_elements};

    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        for (size_t j = 0; j < pool->nodes.count; j++)
            passes[i](&fuser, pool->nodes.items[j]);
    }
    for (size_t i = 0; i < pool->actuals.count; i++)
        fuse_thunk(&fuser, pool->actuals.items[i]);
    for (size_t i = 0; i < checked->procedures.count; i++) {
        Routine *routine = checked->procedures.items[i]->routine;

        routine->body = threaded(routine->body);
        fuse_routine(routine);
    }
}
