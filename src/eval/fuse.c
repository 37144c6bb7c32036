#include "eval/fuse.h"

/* A successor that only jumps can be skipped. A few hops are enough, and end a cycle of empty jumps. */
static Node *threaded(Node *next)
{
    for (int hops = 0; next && next->kind == NODE_JUMP && hops < 8; hops++)
        next = next->next;
    return next;
}

void fuse(Pool *pool, const Checked *checked, bool moves_elements)
{
    (void)checked, (void)moves_elements;
    for (size_t i = 0; i < pool->nodes.count; i++) {
        Node *node = pool->nodes.items[i];

        if (node->kind >= NODE_STATEMENT) {
            node->next = threaded(node->next);
            node->otherwise = threaded(node->otherwise);
        }
    }
}
