#include "eval/blocks.h"

#include <string.h>

#include "eval/block_variants.h"
#include "machine/array.h"

/* The block clears its variables, and takes over the TOP of the block around it. */
static const Node *enter(const Node *node, Cell *sp, unsigned fuel)
{
    const Machine *machine = node->origin.machine;

    /* Volatile keeps the compiler from calling memset for what is nearly always a few cells. */
    for (volatile Cell *cell = sp + node->block.start; cell < sp + node->block.end; cell++)
        cell->integer = 0;
    *machine_block_top(machine, sp, node->top) = *machine_block_top(machine, sp, node->block.outer_top);
    return proceed(node->next, sp, fuel);
}

Node *node_enter(NodeMaker *maker, const ProgramPoint *point, Node *next)
{
    const Scope *block = point->scope;
    Node *node = node_statement(maker, point,
                                needs_general_entry(maker->machine, block) ? enter_general : enter, next);

    node->block.outer_top = block->parent->block->top;
    node->block.start = block->start;
    node->block.end = block->end;
    return node;
}

void evaluate_bounds(const Node *node, Cell *sp, Cell *dope)
{
    size_t rank = node->arrays.segment->bounds.count / 2;

    for (size_t i = 0; i < rank; i++) {
        int64_t lower = eval_integer(node->arrays.bounds[2 * i], sp);

        dope_set_bounds(dope, i, lower, eval_integer(node->arrays.bounds[2 * i + 1], sp));
    }
    dope[DOPE_RANK].integer = (int64_t)rank;
}

static NEVER_INLINE void place_arrays(const Node *node, Cell *sp)
{
    const SymbolList *arrays = &node->arrays.segment->arrays;
    Cell *first = sp + arrays->items[0]->offset;

    evaluate_bounds(node, sp, first);
    for (size_t i = 0; i < arrays->count; i++) {
        EventOrigin origin = {node->origin.machine, node->origin.point, arrays->items[i]};
        Cell *dope = sp + origin.symbol->offset;

        if (i > 0)
            memcpy(dope + DOPE_RANK, first + DOPE_RANK,
                   (dope_cells(dope_rank(first)) - DOPE_RANK) * sizeof(Cell));
        store_at(node)->place_array(&origin, sp, dope, machine_block_top(origin.machine, sp, node->top));
        if (origin.machine->is_probed)
            tell_array(&origin, sp, dope);
    }
}

static const Node *declare_arrays(const Node *node, Cell *sp, unsigned fuel)
{
    place_arrays(node, sp);
    return proceed(node->next, sp, fuel);
}

Node *node_arrays(NodeMaker *maker, const ArraySegment *segment, Node **bounds, Node *next)
{
    Node *node = node_statement(maker, &segment->point, declare_arrays, next);

    if (segment->arrays.items[0]->storage == STORAGE_OWN)
        node->as.run = own_array_declarer(maker->machine, segment);
    node->arrays.segment = segment;
    node->arrays.bounds = bounds;
    return node;
}
