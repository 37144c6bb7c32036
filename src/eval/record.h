/* record.h: the calling sequence, which the general call and the fused ones share. */
#ifndef EVAL_RECORD_H
#define EVAL_RECORD_H

#include "eval/statements.h"
#include "machine/fault.h"

/* Where the routine's record goes, having checked that it fits. */
ALWAYS_INLINE StackTop record_reserve(const Node *call, Cell *sp, const Routine *routine)
{
    StackTop below = machine_stack_top(call->origin.machine, sp, call->top);

    if (UNLIKELY(!machine_has_room(call->origin.machine, below.top + routine->length)))
        fault_no_room(&call->origin, sp);
    return below;
}

/* Fills in every cell before the blocks, but for the formals and the dynamic link.
 * `environment` is the record of the procedure that declares the routine. */
ALWAYS_INLINE void record_link(Cell *record, const Node *call, const Routine *routine, Cell *below,
                               Cell *environment, size_t count)
{
    Cell *global_display = environment + routine->outer_display, *display = record + routine->display;
    int32_t level = routine->level;

    record[CELL_TOP].address = record + routine->length - 1;
    record[CELL_OLD_SP].address = below;
    record[CELL_RETURN].point = call->origin.point;
    record[CELL_GLOBAL_DISPLAY].address = global_display;
    record[CELL_OLD_TOP].address = record - 1;
    record[CELL_COUNT].integer = (int64_t)count;
    display[0] = global_display[0];
    /* Volatile keeps the compiler from calling memcpy for what is nearly always one or two cells. */
    for (int32_t i = 1; i < level; i++)
        ((volatile Cell *)display)[i].address = global_display[i].address;
    display[level].address = record;
    if (routine->result)
        record[routine->result].integer = 0;
}

#endif
