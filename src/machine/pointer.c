#include "machine/pointer.h"

#include "machine/fault.h"
#include "machine/heap/dispose.h"
#include "machine/heap_store.h"
#include "program/source_language.h"

/* Own variables have negative addresses. */
#define STACK_BIAS INT64_C(0x40000000)

/* A key depends on an offset or a size too. With this factor, near ones give keys that are far apart. */
#define SPREAD UINT32_C(0x9E3779B1)

static Pointer pointer_of(uint32_t key, uint32_t address)
{
    return (Pointer)((uint64_t)key << 32 | address);
}

static uint32_t key_of(Pointer pointer)
{
    return (uint32_t)((uint64_t)pointer >> 32);
}

/* The stack */

static const Death *last_death(const Machine *machine, const Cell *cell)
{
    static const Death never;
    const Deaths *deaths = &machine->deaths;
    size_t low = 0, high = deaths->list.count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (deaths->list.items[middle].first <= cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &deaths->list.items[low - 1] : &never;
}

void pointers_note_death(Machine *machine, const Cell *first, const Procedure *returning)
{
    Deaths *deaths = &machine->deaths;

    if (machine->storage.keeps_records)
        return;
    while (deaths->list.count && LAST(deaths->list).first >= first)
        deaths->list.count--;
    PUSH(&machine->arena, deaths->list, (Death){first, ++deaths->time, returning});
    deaths->above_pointers = first;
}

static uint32_t stack_key(const Machine *machine, const Cell *cell, int32_t size)
{
    const KeptRecord *kept = kept_record_at(machine, cell);

    return (kept ? kept->serial : last_death(machine, cell)->time) + (uint32_t)size * SPREAD;
}

static bool is_in_stack(const Machine *machine, const Cell *cell)
{
    uintptr_t lowest = (uintptr_t)(machine->base - machine->static_cells);

    return (uintptr_t)cell >= lowest && (uintptr_t)cell < (uintptr_t)machine->results &&
           machine_address(machine, cell) < STACK_BIAS;
}

static Cell *stack_cell(const Machine *machine, Pointer pointer)
{
    return machine->base + (((uint32_t)pointer & ~POINTS_INTO_STACK) - STACK_BIAS);
}

/* The procedure whose return last freed the cell that a pointer into the stack leads to; NULL after a jump.
 */
static const Procedure *pointer_freed_by(const Machine *machine, Pointer pointer)
{
    return last_death(machine, stack_cell(machine, pointer))->returning;
}

/* The heap */

static Pointer pointer_to_part(Reference object, uint32_t offset)
{
    return pointer_of(key_of(object) + offset * SPREAD,
                      POINTS_INTO_BLOCK | (reference_address(object) + offset));
}

static HeapAddress part_address(Pointer pointer)
{
    return (uint32_t)pointer & ~POINTS_INTO_BLOCK;
}

Reference pointer_block_reference(const Heap *heap, Pointer pointer)
{
    HeapAddress address = part_address(pointer);

    if (address >= heap->size)
        return NONE_REFERENCE;

    /* If the cell is free, this finds no block or a wrong one. */
    HeapAddress block = heap_block_around(heap, heap->cells + address);
    if (block > address || !(heap->flags[block] & FLAG_BLOCK) || address - block >= heap->sizes[block])
        return NONE_REFERENCE;

    Reference object = heap_reference(heap, block);
    return pointer == pointer_to_part(object, address - block) ? object : NONE_REFERENCE;
}

void pointer_visit_part(const Heap *heap, Cell *cell, ReferenceVisitor *visit, void *context)
{
    Reference object = pointer_block_reference(heap, cell->integer);
    uint32_t offset = part_address(cell->integer) - reference_address(object);

    if (object == NONE_REFERENCE)
        return;
    cell->integer = object;
    visit(context, cell);
    cell->integer = pointer_to_part(cell->integer, offset);
}

/* Both */

Pointer pointer_to(Machine *machine, const Cell *cell, int32_t size)
{
    const Heap *heap = &machine->heap;

    if (heap_contains(heap, cell)) {
        HeapAddress block = heap_block_around(heap, cell);
        uint32_t offset = heap_address(heap, cell) - block;
        Reference object = heap_reference(heap, block);

        return offset == VARIABLE_HEADER ? object : pointer_to_part(object, offset);
    }
    if (!is_in_stack(machine, cell))
        return NIL;
    if (machine->storage.keeps_records)
        keep_record_of(machine, cell);
    if ((uintptr_t)cell >= (uintptr_t)machine->deaths.above_pointers)
        machine->deaths.above_pointers = cell + 1;
    return pointer_of(stack_key(machine, cell, size),
                      POINTS_INTO_STACK | (uint32_t)(machine_address(machine, cell) + STACK_BIAS));
}

const Cell *pointer_address(const Machine *machine, Pointer pointer)
{
    if (pointer_is_in_stack(pointer))
        return stack_cell(machine, pointer);
    return machine->heap.cells + part_address(pointer) +
           ((uint32_t)pointer & POINTS_INTO_BLOCK ? 0 : VARIABLE_HEADER);
}

Cell *pointer_target(const Machine *machine, Pointer pointer, int32_t size)
{
    const Heap *heap = &machine->heap;

    if (pointer_is_in_stack(pointer)) {
        Cell *cell = stack_cell(machine, pointer);
        bool may_be_alive =
            (uintptr_t)cell < (uintptr_t)machine->deaths.above_pointers && is_in_stack(machine, cell);

        return may_be_alive && key_of(pointer) == stack_key(machine, cell, size) ? cell : NULL;
    }

    Reference object = pointer_reference(heap, pointer);
    if (!heap_has_object(heap, object))
        return NULL;

    Cell *cell = (Cell *)pointer_address(machine, pointer);
    return size <= heap_object(heap, object) + heap->sizes[reference_address(object)] - cell ? cell : NULL;
}

/* The object that a pointer to one of its parts led into, if that still has a tombstone. */
static Reference buried_object(const Heap *heap, Pointer pointer)
{
    for (size_t i = heap->tombstones.count; i-- > 0;) {
        Reference object = heap->tombstones.items[i].object;

        if (pointer == pointer_to_part(object, part_address(pointer) - reference_address(object)))
            return object;
    }
    return pointer;
}

void fault_pointer(const EventOrigin *origin, Cell *sp, Pointer pointer)
{
    const Machine *machine = origin->machine;
    const char *text = fault_quote(origin);

    if (pointer == NIL)
        fault(origin, sp, "'%s' is %s, so it points to no variable", text, machine->language->words.nil);
    if (pointer_is_in_stack(pointer)) {
        const Procedure *returning = pointer_freed_by(machine, pointer);
        Diag *message = fault_message(
            origin, "'%s' is a dangling pointer: its variable belonged to a call that has ended", text);

        if (returning)
            diag_note(message, returning->span, "its cells were last freed when '%s' returned",
                      returning->name);
        fault_throw(origin, sp, message, OUTCOME_FAULT);
    }

    Diag *message =
        fault_message(origin, "'%s' is a dangling pointer: its variable has been disposed of", text);
    Reference object = buried_object(&machine->heap, pointer);
    if (tombstone_find(&machine->heap, object))
        fault_dangling(origin, sp, object, message);
    fault_throw(origin, sp, message, OUTCOME_FAULT);
}
