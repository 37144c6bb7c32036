#include "debug/fingerprint.h"

#include "machine/marks.h"

enum { BUDGET_CELLS = 1 << 26, CELLS_PAID_BACK = 1 << 13 };

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

static uint64_t hash_state(const Machine *machine, const Cell *first, const Cell *last)
{
    const Heap *heap = &machine->heap;
    uint64_t hash = mix(1, machine->random_state);

    for (const Cell *cell = first; cell <= last; cell++)
        hash = mix(hash, (uint64_t)cell->integer) + (machine->is_probed && is_unassigned(machine, cell));
    FOR_EACH_BLOCK (heap, block) {
        hash = mix(hash, (uint64_t)heap_reference(heap, block));
        for (size_t i = 0; i < heap->sizes[block]; i++)
            hash = mix(hash, (uint64_t)heap->cells[block + i].integer);
    }
    for (size_t i = 0; i < CHANNEL_COUNT; i++) {
        FILE *file = machine->channels.open[i].file;

        hash = mix(hash, file ? (uint64_t)ftell(file) + 2 : 0);
    }
    return hash;
}

Fingerprint fingerprint_take(const Machine *machine, const Cell *top, FingerprintBudget *budget)
{
    const Cell *first = machine->base - machine->static_cells;
    size_t cells =
        top ? (size_t)(top + 1 - first) + machine->heap.used + machine->heap.size / CARD_CELLS : SIZE_MAX;

    budget->spent = budget->spent > CELLS_PAID_BACK ? budget->spent - CELLS_PAID_BACK : 0;
    if (cells > BUDGET_CELLS - budget->spent)
        return (Fingerprint){0};
    budget->spent += cells;
    return (Fingerprint){first, top, hash_state(machine, first, top)};
}

bool fingerprint_has_changed(const Machine *machine, const Fingerprint *before)
{
    return !before->first || hash_state(machine, before->first, before->last) != before->hash;
}
