#include "machine/record.h"

#include "machine/one_display.h"

Cell *record_at_level(const Machine *machine, const Procedure *procedure, const Cell *record, size_t level)
{
    for (; procedure->level > level; procedure = procedure->enclosing) {
        switch (procedure->reach) {
        case REACH_DISPLAY: return record_part(procedure, record, PART_DISPLAY)[level].address;
        case REACH_ACCESS_LINKS: record = record_part(procedure, record, PART_ACCESS)->address; break;
        case REACH_ONE_DISPLAY: record = one_display_enclosing(machine, record); break;
        case REACH_PROGRAM_ONLY: return level == 0 ? machine->base : NULL;
        case REACH_FIXED: return machine->base + procedure_at_level(procedure, level)->address;
        }
    }
    return (Cell *)record;
}
