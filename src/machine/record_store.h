/* record_store.h: where records, blocks and arrays get their cells. Each kind of storage has one file that
 * fills this table. The calling sequence and the blocks are the same for all kinds. */
#ifndef MACHINE_RECORD_STORE_H
#define MACHINE_RECORD_STORE_H

#include "machine/activation.h"
#include "machine/record.h"
#include "program/checked.h"

typedef struct RecordStore {
    /* Optional. A unit is about to run, and may use the addresses from `start` on. */
    void (*load)(Machine *machine, const CheckedUnit *unit, int32_t start);
    /* Optional. The code of some units is about to be freed. */
    void (*forget)(Machine *machine);

    /* Optional, for a store whose records outlive their calls. Gives the first of `cells` free cells, at
     * `first` or higher. */
    Cell *(*find_room)(Machine *machine, Cell *first, size_t cells);
    /* With it: a call is about to look for room, so the dead records may be freed. `environment` is alive. */
    void (*collect)(const EventOrigin *call, Cell *sp, const Cell *environment);

    /* Gives the SP of a new record. The actuals are always evaluated into the cells above TOP. `gathered` is
     * the SP that a record there would have. */
    Cell *(*place_record)(Machine *machine, const Procedure *procedure, Cell *gathered);
    /* Only if the storage is not ordered: the actuals are about to move into the record. It may fault. */
    void (*claim_record)(const EventOrigin *call, Cell *sp, const Procedure *procedure);
    /* Gives the result of a function its first value. */
    void (*open_result)(const EventOrigin *call, Cell *sp, const Procedure *function, Cell *record);
    void (*open_block)(Machine *machine, const Scope *block, Cell *sp);
    /* Gives room to the elements of the origin's array. `top` is the TOP of its block. */
    void (*place_array)(const EventOrigin *origin, Cell *sp, Cell *dope, Cell **top);

    /* See activation_top. */
    Cell *(*last_cell)(const Machine *machine, const Activation *activation, const Cell *newer);
} RecordStore;

extern const RecordStore stack_store, static_store, heap_store;

/* An entry at a breakpoint has its record on the stack under every kind of storage. */
const RecordStore *record_store(StorageKind kind);
/* Call it before the first run. */
void machine_choose_storage(Machine *machine, StorageKind kind);

/* Gives the variables of each procedure of `to` the values that they have in `from`, which is another layout
 * of the same text. Only permanent records have values between calls. */
void copy_static_variables(Machine *machine, const CheckedUnit *from, const CheckedUnit *to);

#endif
