/* data.h: the cells of a variable that has a DataType.
 *
 * A cell that is unassigned holds UNASSIGNED. So a load costs one comparison, and a copy takes the mark
 * along. Those bits are no real that arithmetic can give, no pointer, and no integer of 32 bits. But they are
 * an integer of 64 bits. If a program ever stores that very integer, the machine notes it, and from then on
 * takes the bits for that integer wherever the type allows it. So no legal value is ever mistaken. */
#ifndef MACHINE_DATA_H
#define MACHINE_DATA_H

#include "machine/machine.h"

#define UNASSIGNED INT64_C(0x7FF4A5C396E1D287)

/* Of a string or a set, the first cell speaks for the whole. */
ALWAYS_INLINE bool data_is_unassigned(const Machine *machine, const DataType *type, const Cell *cell)
{
    return UNLIKELY(cell->integer == UNASSIGNED) &&
           !(machine->has_stored_the_mark && type->high >= UNASSIGNED);
}

/* Stores a number. A primitive must use this for an integer that may need 64 bits. */
ALWAYS_INLINE void data_store(Machine *machine, Cell *cell, Cell value)
{
    if (UNLIKELY(value.integer == UNASSIGNED))
        machine->has_stored_the_mark = true;
    *cell = value;
}

/* After data_is_unassigned: a fault that names `what`, or else the text of the origin. Under --unchecked it
 * is a warning, once for each place, and the caller goes on with zero. */
COLD void data_read_unassigned(const EventOrigin *origin, Cell *sp, const char *what);

/* Element 0 may have been given any value, so the length is kept within the type. 0 if it is unassigned. */
static inline size_t data_string_length(const DataType *type, const Cell *string)
{
    if (string->integer == UNASSIGNED || string->integer < 0)
        return 0;
    return (size_t)(string->integer < type->high ? string->integer : type->high);
}

/* Gives cells that hold nothing yet their first contents: unassigned, but with empty dynamic arrays, closed
 * files and no active arms. All zeros are a proper value of every type too. */
void data_start(const DataType *type, Cell *cells);
/* Assigns a whole variable of this type. A string is cut to fit. The two may overlap. */
void data_copy(Machine *machine, const DataType *type, Cell *to, const Cell *from);
/* Whether a formal or a `with` of an active call holds the address of one of these cells. `sp` and the origin
 * say where the run stands. */
bool data_is_referenced(const EventOrigin *origin, Cell *sp, const Cell *first, size_t count);

#endif
