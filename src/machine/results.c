#include "machine/results.h"

Cell *result_register_open(Machine *machine, const Procedure *function, const Cell *record)
{
    ResultRegister *opened = machine->results + machine->registers.results;

    if ((char *)(opened + 1) > machine->mapping + machine->mapping_size)
        return NULL;
    *opened = (ResultRegister){.record = record, .function = function};
    machine->registers.results++;
    return &opened->value;
}

/* Only records on a stack can lack the cell, so the registers are in the order of their records. */
Cell *result_register(const Machine *machine, const Cell *record)
{
    size_t low = 0, high = machine->registers.results - 1;

    while (machine->results[high].record != record && low < high) {
        size_t middle = low + (high - low) / 2;

        if (machine->results[middle].record < record)
            low = middle + 1;
        else
            high = middle;
    }
    return &machine->results[high].value;
}

const ResultRegister *result_register_at(const Machine *machine, const Cell *cell)
{
    uintptr_t first = (uintptr_t)machine->results,
              end = (uintptr_t)(machine->mapping + machine->mapping_size);

    return (uintptr_t)cell >= first && (uintptr_t)cell < end ? (const ResultRegister *)cell : NULL;
}
