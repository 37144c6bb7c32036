/* heap_store.h: records in a heap, so that a procedure may outlive the call that declared it.
 *
 * A record must stay after its return if something still reaches it. Only a stored procedure or a pointer can
 * do that. So when the program makes one of these, the record that it leads to is *kept*. So is every record
 * that a kept one leads to, except through its control link. Any other record is free again at its return.
 *
 *          .---- environment ----.
 *          |                     v
 *     | program | f | free | make, returned | g | make, returned |
 *          ^                     |
 *          '---- access link ----'
 *
 * A call takes the first cells above its caller that no kept record has. So a newer call still has a higher
 * address, and neither a return nor a jump needs any work. record_collector.c frees the kept records that
 * nothing reaches any more. A record never moves. */
#ifndef MACHINE_HEAP_STORE_H
#define MACHINE_HEAP_STORE_H

#include "machine/heap/holds.h"
#include "machine/map.h"

typedef struct KeptRecord {
    ProgramPoint body; /* its scope gives the procedure and the variables */
    Cell *sp;
    Cell *first, *last; /* with the copies of its actuals. Other records may lie before such a copy. */
    uint32_t serial;    /* the key of the pointers into it */
    /* A short cut for the search: from here up to `skip` there is no room for `skipped_size` cells. */
    Cell *skip;
    size_t skipped_size;
} KeptRecord;

typedef struct KeptRecords {
    VECTOR(KeptRecord) list; /* in the order in which they were kept */
    VECTOR(uint32_t) owners; /* by address: 1 + the index of the record that has the cell, or 0 */
    VECTOR(Hold) holds;      /* of formals that lead into an object, after their call has returned */
    uint32_t last_serial;
    /* These decide when the next collection is due. */
    size_t new_cells, last_effort;
    uint64_t object_collections;
} KeptRecords;

/* The kept record that has this cell, or NULL. It takes any address at all. */
static inline KeptRecord *kept_record_at(const Machine *machine, const Cell *cell)
{
    const KeptRecords *kept = machine->kept;
    uintptr_t address = ((uintptr_t)cell - (uintptr_t)machine->base) / sizeof(Cell);

    return kept && address < kept->owners.count && kept->owners.items[address]
               ? &kept->list.items[kept->owners.items[address] - 1]
               : NULL;
}

/* A pointer to this cell is about to be made. */
void keep_record_of(Machine *machine, const Cell *cell);
/* Frees each kept record whose item is false. */
void kept_records_sweep(Machine *machine, const bool *is_reached);
/* No record outlives its run. */
void kept_records_clear(Machine *machine);

/* By the index of a kept record: whether its call is still active. The array lives in the arena. */
bool *kept_records_active(Arena *arena, const Machine *machine);
/* The same: whether the program can reach it. `point` is where code with the environment `sp` stands now. */
const bool *kept_records_reached(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp);
/* The cells of a record after its return. Those that only the return needed hold nothing. */
CellRanges map_returned_record(Arena *arena, const Machine *machine, const KeptRecord *record);

/* Calls `visit` for the address in each link and formal of the range, except in the links to the caller. */
void range_visit_links(const Machine *machine, const CellRange *range,
                       void (*visit)(void *context, const Cell *target), void *context);

/* For the RecordStore. */
Cell *find_room_in_heap(Machine *machine, Cell *first, size_t cells);
void collect_records(const EventOrigin *call, Cell *sp, const Cell *environment);

#endif
