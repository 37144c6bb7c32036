#include "machine/marks.h"

#include <string.h>

bool is_unassigned(const Machine *machine, const Cell *cell)
{
    int64_t address = machine_address(machine, cell);

    return machine->is_probed && address >= 0 && (machine->marks[address / 8] >> (address % 8) & 1);
}

void mark_unassigned(Machine *machine, const Cell *first, size_t count, bool unassigned)
{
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

const char *cell_text(Arena *arena, const Machine *machine, Type type, const Cell *cell)
{
    return is_unassigned(machine, cell) ? "?" : value_text(arena, type, *cell);
}
