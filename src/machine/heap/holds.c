#include "machine/heap/holds.h"

#include <assert.h>

#include "machine/data.h"
#include "machine/heap/count.h"
#include "machine/heap_store.h"
#include "machine/map.h"

static size_t push(Machine *machine, Hold hold)
{
    Heap *heap = &machine->heap;

    if (machine->registers.holds == heap->hold_capacity)
        heap->holds = arena_grow(&heap->arena, heap->holds, &heap->hold_capacity, sizeof hold);
    heap->holds[machine->registers.holds] = hold;
    return machine->registers.holds++;
}

Hold *hold_at(const Machine *machine, size_t index)
{
    if (index < machine->registers.holds)
        return &machine->heap.holds[index];
    index -= machine->registers.holds;
    return machine->kept && index < machine->kept->holds.count ? &machine->kept->holds.items[index] : NULL;
}

size_t hold_reference(Machine *machine, Reference reference)
{
    if (machine->heap.counts_references)
        count_up(&machine->heap, reference);
    return push(machine, (Hold){.kind = HOLD_OBJECT, .object.integer = reference});
}

size_t hold_address(Machine *machine, Cell **address)
{
    Heap *heap = &machine->heap;
    size_t hold = hold_reference(machine, heap_reference(heap, heap_block_around(heap, *address)));

    heap->holds[hold].address = address;
    return hold;
}

size_t hold_own(Machine *machine, Cell **address)
{
    return push(machine, (Hold){.kind = HOLD_OWN, .address = address});
}

size_t hold_cells(Machine *machine, HoldKind kind, Cell *first, size_t count)
{
    return hold_data(machine, kind, NULL, first, count);
}

size_t hold_data(Machine *machine, HoldKind kind, const DataType *type, Cell *first, size_t count)
{
    if (machine->heap.counts_references && type)
        count_up_data(&machine->heap, type, first, count);
    for (size_t i = 0; machine->heap.counts_references && !type && i < count; i++)
        count_up(&machine->heap, first[i].integer);
    return push(machine, (Hold){.kind = kind, .first = first, .count = count, .datatype = type});
}

size_t hold_block(Machine *machine, const Scope *block, Cell *record)
{
    return push(machine, (Hold){.kind = HOLD_BLOCK, .first = record, .scope = block});
}

void hold_shared_address(Machine *machine, const Symbol *symbol, Cell *cell)
{
    size_t hold = hold_address(machine, &cell->address);

    machine->heap.holds[hold].formal = symbol;
    hold_forbid_dispose(machine, hold);
}

void holds_lose_object(Machine *machine, Reference object)
{
    uint8_t *flags = &machine->heap.flags[reference_address(object)];

    for (size_t i = machine->registers.holds; *flags & FLAG_IN_USE && i-- > 0;) {
        Hold *hold = &machine->heap.holds[i];

        if (hold->kind != HOLD_OBJECT || hold->object.integer != object || !hold->formal)
            continue;
        *hold->address = NULL;
        if (hold->set_in_use)
            *flags &= (uint8_t)~FLAG_IN_USE;
        hold->set_in_use = false;
    }
    for (size_t i = machine->registers.holds; hold_at(machine, i); i++) {
        if (hold_at(machine, i)->object.integer == object)
            *hold_at(machine, i)->address = NULL;
    }
}

static void hold_data_formal(Machine *machine, const Symbol *formal, Cell *record)
{
    Cell *cells = record + formal->offset, *value = formal_data(formal, record);
    bool is_open = symbol_is_open_array(formal), copies_back = mode_copies_back(formal->mode);

    if (machine->heap.counts_references && formal->datatype->has_pointers && value)
        hold_data(machine, HOLD_COUNTED, formal->datatype, value, 1);
    assert(cells);
    if (is_open && copies_back)
        cells += OPEN_CELLS;
    if ((is_open || copies_back || formal->mode == MODE_REFERENCE) &&
        heap_contains(&machine->heap, cells->address))
        hold_shared_address(machine, formal, cells);
}

void hold_formal(Machine *machine, Symbol *const *formal, const Cell *record)
{
    if (symbol_is_data(*formal)) {
        hold_data_formal(machine, *formal, (Cell *)record);
        return;
    }

    CellRange range = map_formal(machine, formal, record);
    size_t count = 0;
    Cell *references = machine->heap.counts_references ? formal_references(machine, &range, &count) : NULL;

    if (count)
        hold_cells(machine, HOLD_COUNTED, references, count);
    for (size_t i = 0; i < range.count; i++) {
        Cell *cell = range_cell(machine, &range, i);
        FormalCell what = formal_cell(&range, i);

        if ((what == FORMAL_ADDRESS || what == FORMAL_DOPE || what == FORMAL_ENVIRONMENT) &&
            heap_contains(&machine->heap, cell->address))
            hold_shared_address(machine, *formal, cell);
    }
}

void hold_forbid_dispose(Machine *machine, size_t hold)
{
    uint8_t *flags = &machine->heap.flags[reference_address(held_reference(machine, hold))];

    machine->heap.holds[hold].set_in_use = !(*flags & FLAG_IN_USE);
    *flags |= FLAG_IN_USE;
}

static void count_down_hold(Heap *heap, const Hold *hold)
{
    switch (hold->kind) {
    case HOLD_OBJECT: count_down_cells(heap, &hold->object, 1); break;
    case HOLD_TEMPORARY:
    case HOLD_COUNTED:
        if (hold->datatype)
            count_down_data(heap, hold->datatype, hold->first, hold->count);
        else
            count_down_cells(heap, hold->first, hold->count);
        break;
    case HOLD_OWN: break;
    case HOLD_BLOCK: count_down_block(heap, hold->scope, hold->first); break;
    }
}

void holds_release_above(Machine *machine, size_t height)
{
    Heap *heap = &machine->heap;

    while (machine->registers.holds > height) {
        const Hold *hold = &heap->holds[--machine->registers.holds];

        if (hold->set_in_use)
            heap->flags[reference_address(hold->object.integer)] &= (uint8_t)~FLAG_IN_USE;
        /* A jump out of a call can leave a `with` of an older record. */
        if (hold->kind == HOLD_OBJECT && hold->formal && symbol_is_holder(hold->formal))
            *hold->address = NULL;
        else if (hold->kind == HOLD_OBJECT && hold->formal && kept_record_at(machine, (Cell *)hold->address))
            PUSH(&machine->arena, machine->kept->holds, *hold);
        if (heap->counts_references)
            count_down_hold(heap, hold);
    }
}

static bool is_block_of(const Hold *hold, const Cell *record)
{
    return hold->kind == HOLD_BLOCK && hold->first == record;
}

static bool is_open_in(const Scope *block, const Scope *scope)
{
    while (scope && scope != block)
        scope = scope_outer_in_record(scope);
    return scope != NULL;
}

void holds_leave_blocks(Machine *machine, const Scope *scope, const Cell *record)
{
    const Hold *holds = machine->heap.holds;
    size_t height = machine->registers.holds;

    while (height && is_block_of(&holds[height - 1], record) && !is_open_in(holds[height - 1].scope, scope))
        height--;
    holds_release(machine, height);
}

size_t holds_skip_blocks(const Machine *machine, size_t height, const Cell *record)
{
    while (height < machine->registers.holds && is_block_of(&machine->heap.holds[height], record))
        height++;
    return height;
}

void holds_follow_heap(Machine *machine, const Heap *old)
{
    const Hold *hold;

    for (size_t i = 0; (hold = hold_at(machine, i)); i++) {
        if (hold->kind == HOLD_OBJECT && hold->address && heap_key_fits(old, hold->object.integer))
            *hold->address = machine->heap.cells + heap_address(old, *hold->address);
    }
}

static Cell *moved(Cell *cell, const Cell *from, Cell *to, size_t count)
{
    return (uintptr_t)cell - (uintptr_t)from < count * sizeof(Cell) ? to + (cell - from) : cell;
}

void holds_follow_cells(Machine *machine, size_t height, const Cell *from, Cell *to, size_t count)
{
    for (; height < machine->registers.holds; height++) {
        Hold *hold = &machine->heap.holds[height];

        if (hold->kind == HOLD_COUNTED)
            hold->first = moved(hold->first, from, to, count);
        else if (hold->kind == HOLD_OBJECT && hold->address)
            hold->address = &moved((Cell *)hold->address, from, to, count)->address;
    }
}
