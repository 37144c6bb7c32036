#include "eval/blocks.h"

#include <string.h>

#include "eval/thunks.h"
#include "machine/array.h"
#include "machine/data.h"
#include "machine/record_store.h"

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

static const RecordStore *store_of(const Node *node)
{
    return record_store(node->origin.point->scope->procedure->scheme->storage);
}

/* The same as `enter`, with probes, without a stack, for an entry at the prompt, and with DataTypes. */
static const Node *enter_general(const Node *node, Cell *sp, unsigned fuel)
{
    Machine *machine = node->origin.machine;

    store_of(node)->open_block(machine, node->origin.point->scope, sp);
    if (machine->is_probed)
        machine_tell(&(Event){.kind = EVENT_BLOCK, .origin = &node->origin, .sp = sp});
    return proceed(node->next, sp, fuel);
}

Node *node_enter(NodeMaker *maker, const ProgramPoint *point, Node *next)
{
    const Scope *block = point->scope;
    bool is_general = maker->machine->is_probed || block->procedure->scope == block ||
                      !maker->machine->storage.is_stack || block_has_data(block);
    Node *node = node_statement(maker, point, is_general ? enter_general : enter, next);

    node->block.outer_top = block->parent->block->top;
    node->block.start = block->start;
    node->block.end = block->end;
    return node;
}

static void evaluate_bounds(const Node *node, Cell *sp, Cell *dope)
{
    size_t rank = node->arrays.segment->bounds.count / 2;

    for (size_t i = 0; i < rank; i++) {
        int64_t lower = eval_integer(node->arrays.bounds[2 * i], sp);

        dope_set_bounds(dope, i, lower, eval_integer(node->arrays.bounds[2 * i + 1], sp));
    }
    dope[DOPE_RANK].integer = (int64_t)rank;
}

static NEVER_INLINE void tell_array(const EventOrigin *origin, Cell *sp, Cell *dope)
{
    machine_tell(
        &(Event){.kind = EVENT_ARRAY, .origin = origin, .sp = sp, .symbol = origin->symbol, .cell = dope});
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
        store_of(node)->place_array(&origin, sp, dope, machine_block_top(origin.machine, sp, node->top));
        if (origin.machine->is_probed)
            tell_array(&origin, sp, dope);
    }
}

static const Node *declare_arrays(const Node *node, Cell *sp, unsigned fuel)
{
    place_arrays(node, sp);
    return proceed(node->next, sp, fuel);
}

/* The old bounds are still needed, so the new ones are gathered above the top of the stack. */
static NEVER_INLINE void reshape_owns(const Node *node, Cell *sp)
{
    const SymbolList *arrays = &node->arrays.segment->arrays;
    AuxFrame frame;

    frame_open(&frame, node, sp);

    Cell *new_bounds = frame.top + 1;
    PendingCall gathering = {.cells = new_bounds};
    frame.call = &gathering;
    frame.top += dope_cells(arrays->items[0]->rank);
    ensure_room(&node->origin, sp, frame.top);
    evaluate_bounds(node, sp, new_bounds);
    frame_close(&frame);
    for (size_t i = 0; i < arrays->count; i++) {
        EventOrigin origin = {node->origin.machine, node->origin.point, arrays->items[i]};

        array_reshape_own(&origin, sp, symbol_cell(node->origin.machine, origin.symbol, sp), new_bounds,
                          frame.top);
        if (origin.machine->is_probed)
            tell_array(&origin, sp, symbol_cell(node->origin.machine, origin.symbol, sp));
    }
}

static const Node *declare_own_arrays(const Node *node, Cell *sp, unsigned fuel)
{
    reshape_owns(node, sp);
    return proceed(node->next, sp, fuel);
}

/* Bounds that are constants need to be set only once. */
static const Node *declare_fixed_own_arrays(const Node *node, Cell *sp, unsigned fuel)
{
    const Symbol *last = LAST(node->arrays.segment->arrays);

    if (!symbol_cell(node->origin.machine, last, sp)[DOPE_ELEMENTS].address)
        reshape_owns(node, sp);
    return proceed(node->next, sp, fuel);
}

static bool are_constants(CheckedExprList bounds)
{
    for (size_t i = 0; i < bounds.count; i++) {
        if (bounds.items[i]->kind != CHECKED_CONSTANT)
            return false;
    }
    return true;
}

Node *node_arrays(NodeMaker *maker, const ArraySegment *segment, Node **bounds, Node *next)
{
    Node *node = node_statement(maker, &segment->point, declare_arrays, next);

    if (segment->arrays.items[0]->storage == STORAGE_OWN)
        node->as.run = !maker->machine->is_probed && are_constants(segment->bounds) ? declare_fixed_own_arrays
                                                                                    : declare_own_arrays;
    node->arrays.segment = segment;
    node->arrays.bounds = bounds;
    return node;
}
