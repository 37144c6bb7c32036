/* record.h: finding the cells of a live record, and the records around it, under any scheme. */
#ifndef MACHINE_RECORD_H
#define MACHINE_RECORD_H

#include "machine/results.h"
#include "machine/shallow_access.h"

/* The first cell of that part; NULL if the record has no such part. */
ALWAYS_INLINE Cell *record_part(const Procedure *procedure, const Cell *record, RecordPart part)
{
    return procedure->offsets[part] == NO_CELL ? NULL : (Cell *)record + procedure->offsets[part];
}

/* Where the record was called; NULL for the program's. */
static inline const ProgramPoint *record_return_point(const Procedure *procedure, const Cell *record)
{
    return procedure->level ? record_part(procedure, record, PART_RETURN)->point : NULL;
}

/* The record of this level that the procedure's code sees: its own, or one that encloses it.
 * NULL if the scheme cannot reach that record. */
Cell *record_at_level(const Machine *machine, const Procedure *procedure, const Cell *record, size_t level);

/* Whether the procedure has been called and has not returned. Only the plain tree keeps track of that. */
bool machine_is_active(const Machine *machine, const Procedure *procedure);

/* The first cell of a variable, a formal or a dope vector, given the record of its procedure. */
static inline Cell *symbol_cell(const Machine *machine, const Symbol *symbol, const Cell *record)
{
    if (symbol->offset == NO_CELL)
        return result_register(machine, record);
    if (machine->shallow && symbol_has_static_cell(symbol))
        return shallow_home(machine, symbol, record);
    return (symbol->storage == STORAGE_OWN ? machine->base : (Cell *)record) + symbol->offset;
}

/* Under dynamic scope, where a search goes on after this record; NULL in the program's record. */
static inline const SearchLink *record_search_link(const Procedure *procedure, const Cell *record)
{
    const Cell *cell = record_part(procedure, record, PART_SEARCH_LINK);

    return cell && procedure->level ? cell->link : NULL;
}

#endif
