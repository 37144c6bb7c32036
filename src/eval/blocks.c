#include "eval/blocks.h"

#include <string.h>

#include "eval/thunks.h"
#include "machine/array.h"
#include "machine/marks.h"

typedef struct ArrayPlan {
    SymbolList arrays;
    Node **bounds;
} ArrayPlan;

/* The place's base is the outer TOP, and its offset is where the block's own cells end in the record. */
ALWAYS_INLINE void open_block(const Node *node, Cell *sp, Cell *top)
{
    /* Volatile keeps the compiler from calling memset for what is nearly always a few cells. */
    volatile Cell *cell = sp + node->top;

    cell->address = top;
    for (const Cell *end = sp + based_offset(node->place); ++cell < end;)
        cell->integer = 0;
}

static const Node *enter(const Node *node, Cell *sp, unsigned fuel)
{
    open_block(node, sp, sp[based_base(node->place)].address);
    return proceed(node->next, sp, fuel);
}

/* The outermost block of a REPL entry lengthens the program's record by its own cells. */
static const Node *enter_general(const Node *node, Cell *sp, unsigned fuel)
{
    Machine *machine = node->origin.machine;
    const Scope *block = node->origin.point->scope;
    Cell *top = block->procedure->scope == block ? sp + block->procedure->length - 1
                                                 : sp[based_base(node->place)].address;

    if (!machine_has_room(machine, top)) {
        ProgramPoint outside = {block->span, block->parent, NULL};

        fault_no_room(&(EventOrigin){machine, &outside, NULL}, sp);
    }
    open_block(node, sp, top);
    if (machine->is_probed) {
        mark_unassigned(machine, sp + block->top, (size_t)(block->end - block->top), true);
        machine_tell(&(Event){.kind = EVENT_BLOCK, .origin = &node->origin, .sp = sp});
    }
    return proceed(node->next, sp, fuel);
}

Node *node_enter(NodeList *pool, const ProgramPoint *point, Node *next)
{
    const Scope *block = point->scope;
    Node *node = node_new(pool, NODE_ENTER, TYPE_NONE, point, NULL, NULL);

    node->as.run = pool->machine->is_probed || block->procedure->scope == block ? enter_general : enter;
    node->place = based_at(block->parent->block->top, block->end);
    node->next = next;
    return node;
}

static void evaluate_bounds(const ArrayPlan *plan, Cell *sp, Cell *dope)
{
    size_t rank = plan->arrays.items[0]->rank;

    for (size_t i = 0; i < rank; i++) {
        int64_t lower = eval_integer(plan->bounds[2 * i], sp);

        dope_set_bounds(dope, i, lower, eval_integer(plan->bounds[2 * i + 1], sp));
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
    const SymbolList *arrays = &node->arrays->arrays;
    Cell *first = sp + arrays->items[0]->offset;

    evaluate_bounds(node->arrays, sp, first);
    for (size_t i = 0; i < arrays->count; i++) {
        EventOrigin origin = {node->origin.machine, node->origin.point, arrays->items[i]};
        Cell *dope = sp + origin.symbol->offset;

        if (i > 0)
            memcpy(dope + DOPE_RANK, first + DOPE_RANK,
                   (dope_cells(dope_rank(first)) - DOPE_RANK) * sizeof(Cell));
        array_place(&origin, sp, dope, &sp[node->top].address);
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
    const SymbolList *arrays = &node->arrays->arrays;
    Detour detour;

    detour_begin(&detour, node, sp, (Closure){0});

    Cell *wanted = detour.top + 1;
    detour.top += dope_cells(arrays->items[0]->rank);
    if (!machine_has_room(node->origin.machine, detour.top))
        fault_no_room(&node->origin, sp);
    evaluate_bounds(node->arrays, sp, wanted);
    detour_end(&detour, node);
    for (size_t i = 0; i < arrays->count; i++) {
        EventOrigin origin = {node->origin.machine, node->origin.point, arrays->items[i]};

        array_reshape_own(&origin, sp, symbol_cell(origin.symbol, sp), wanted, detour.top);
        if (origin.machine->is_probed)
            tell_array(&origin, sp, symbol_cell(origin.symbol, sp));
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
    const Symbol *last = LAST(node->arrays->arrays);

    if (!symbol_cell(last, sp)[DOPE_ELEMENTS].address)
        reshape_owns(node, sp);
    return proceed(node->next, sp, fuel);
}

static bool are_constants(Node *const *nodes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (nodes[i]->kind != NODE_CONSTANT)
            return false;
    }
    return true;
}

Node *node_arrays(NodeList *pool, const ProgramPoint *point, SymbolList arrays, Node **bounds, Node *next)
{
    Node *node = node_new(pool, NODE_STATEMENT, TYPE_NONE, point, NULL, NULL);
    ArrayPlan *plan = NEW(pool->arena, ArrayPlan);

    *plan = (ArrayPlan){arrays, bounds};
    node->as.run = arrays.items[0]->storage == STORAGE_OWN ? declare_own_arrays : declare_arrays;
    if (node->as.run == declare_own_arrays && !pool->machine->is_probed &&
        are_constants(bounds, 2 * (size_t)arrays.items[0]->rank))
        node->as.run = declare_fixed_own_arrays;
    node->arrays = plan;
    node->next = next;
    return node;
}
