#include "machine/marks.h"

#include <string.h>

#include "machine/heap/names.h"
#include "machine/shallow_access.h"

bool is_unassigned(const Machine *machine, const Cell *cell)
{
    const Heap *heap = &machine->heap;

    if (heap_contains(heap, cell))
        return machine->is_probed && heap->flags[heap_address(heap, cell)] & FLAG_UNASSIGNED;
    if (shallow_name_at(machine, cell))
        return machine->is_probed && shallow_name_at(machine, cell)->is_unassigned;

    int64_t address = machine_address(machine, cell);
    return machine->is_probed && address >= 0 && (machine->marks[address / 8] >> (address % 8) & 1);
}

static void mark_in_heap(Heap *heap, HeapAddress first, size_t count, bool unassigned)
{
    for (uint8_t *flags = heap->flags + first; flags < heap->flags + first + count; flags++)
        *flags = (uint8_t)(unassigned ? *flags | FLAG_UNASSIGNED : *flags & ~FLAG_UNASSIGNED);
}

void mark_unassigned(Machine *machine, const Cell *first, size_t count, bool unassigned)
{
    if (machine->is_probed && heap_contains(&machine->heap, first)) {
        mark_in_heap(&machine->heap, heap_address(&machine->heap, first), count, unassigned);
        return;
    }
    if (count == 1 && shallow_name_at(machine, first))
        shallow_name_at(machine, first)->is_unassigned = unassigned;
    if (!machine->is_probed || first < machine->base)
        return;
    for (size_t address = (size_t)(first - machine->base), end = address + count; address < end;) {
        uint8_t *byte = &machine->marks[address / 8];
        size_t whole_bytes = address % 8 ? 0 : (end - address) / 8;
        unsigned bit = 1U << address % 8;

        if (whole_bytes)
            memset(byte, unassigned ? 0xFF : 0, whole_bytes);
        else
            *byte = (uint8_t)(unassigned ? *byte | bit : *byte & ~bit);
        address += whole_bytes ? 8 * whole_bytes : 1;
    }
}

void copy_with_marks(Machine *machine, Cell *to, const Cell *from, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        to[i] = from[i];
        mark_unassigned(machine, to + i, 1, is_unassigned(machine, from + i));
    }
}

const char *cell_text(Arena *arena, const Machine *machine, Type type, const Cell *cell)
{
    if (type != TYPE_REFERENCE)
        return is_unassigned(machine, cell) ? "?" : value_text(arena, type, *cell);
    return reference_text(arena, &machine->heap, cell->integer);
}
