#include "eval/block_variants.h"

#include "eval/statements.h"
#include "eval/thunks.h"
#include "machine/array.h"
#include "machine/data.h"
#include "program/walk.h"

/* The outermost block of an entry at the prompt is the procedure's own scope. */
bool needs_general_entry(const Machine *machine, const Scope *block)
{
    return machine->is_probed || !machine->storage.is_ordered ||
           block->procedure->scheme->has_shallow_access || block->procedure->scope == block ||
           block_has_data(block);
}

const Node *enter_general(const Node *node, Cell *sp, unsigned fuel)
{
    Machine *machine = node->origin.machine;
    const Scope *block = node->origin.point->scope;
    /* A saved session opens its blocks outside any run, and then no value moves. */
    bool saves = machine->shallow && block->procedure->scheme->has_shallow_access;

    /* The call may have opened the block for an observer. To open it again would lose what it has saved. */
    if (!saves || !shallow_is_newest(machine, block, sp)) {
        store_at(node)->open_block(machine, block, sp);
        if (saves)
            shallow_enter(machine, block, sp);
    }
    if (machine->is_probed)
        machine_tell(&(Event){.kind = EVENT_BLOCK, .origin = &node->origin, .sp = sp});
    if (machine->is_probed && saves)
        shallow_tell_saves(&node->origin, block, sp);
    return proceed(node->next, sp, fuel);
}

static const Node *restore_names(const Node *node, Cell *sp, unsigned fuel)
{
    shallow_leave_blocks(&node->origin, sp);
    return proceed(node->next, sp, fuel);
}

Node *node_restore_names(NodeMaker *maker, const ProgramPoint *point, Node *next)
{
    return node_statement(maker, point, restore_names, next);
}

void tell_array(const EventOrigin *origin, Cell *sp, Cell *dope)
{
    machine_tell(
        &(Event){.kind = EVENT_ARRAY, .origin = origin, .sp = sp, .symbol = origin->symbol, .cell = dope});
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

RunFunction *own_array_declarer(const Machine *machine, const ArraySegment *segment)
{
    return !machine->is_probed && are_constants(segment->bounds) ? declare_fixed_own_arrays
                                                                 : declare_own_arrays;
}
