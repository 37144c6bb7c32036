/* data.h: the cells of a variable that has a DataType.
 *
 * A cell that is unassigned holds UNASSIGNED. So a load costs one comparison, and a copy takes the mark
 * along. Those bits are no real that arithmetic can give, no pointer, and no integer of 32 bits. But they are
 * an integer of 64 bits. If a program ever stores that very integer, the machine notes it, and from then on
 * takes the bits for that integer wherever the type allows it. So no legal value is ever mistaken. */
#ifndef MACHINE_DATA_H
#define MACHINE_DATA_H

#include "machine/pointer.h"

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

/* The same for the result of a function. */
COLD void data_missing_result(const EventOrigin *origin, Cell *sp, const char *function);

/* The cells of a value as a node gives it: a scalar is there itself, and an aggregate has its address there.
 */
static inline Cell *data_cells(const DataType *type, Cell *value)
{
    return datatype_is_aggregate(type) ? value->address : value;
}

static inline Value data_value(const DataType *type, const Cell *cells)
{
    return (Value){.type = datatype_held_as(type),
                   .cell = datatype_is_aggregate(type) ? (Cell){.address = (Cell *)cells} : *cells};
}

/* What --unchecked goes on with. The cells of an aggregate change. */
static inline void data_give_zero(const DataType *type, Cell *value)
{
    for (int32_t i = 0; i < (type->kind == DATA_STRING ? 1 : type->size); i++)
        data_cells(type, value)[i].integer = 0;
}

/* Element 0 may have been given any value, so the length is kept within the type. 0 if it is unassigned. */
static inline size_t data_string_length(const DataType *type, const Cell *string)
{
    if (string->integer == UNASSIGNED || string->integer < 0)
        return 0;
    return (size_t)(string->integer < type->high ? string->integer : type->high);
}

/* The hidden cell of a variant part has the number of the active arm, or 0. `new` may fix the arm. */
enum { ARM_IS_FIXED = 1 << 30 };

/* NULL if none is active. */
static inline const Arm *data_active_arm(const VariantPart *part, const Cell *record)
{
    uint64_t index = (uint64_t)(record[part->offset].integer & ~ARM_IS_FIXED) - 1;

    return index < part->arms.count ? part->arms.items[index] : NULL;
}

/* Makes the arm the active one of its part, as datatype.h says. With NULL, none is active. */
void data_change_arm(Machine *machine, const VariantPart *part, const Arm *arm, Cell *record);

/* The block of a dynamic array:  | header | length | elements | room for more |  */
enum { DYNAMIC_LENGTH = VARIABLE_HEADER, DYNAMIC_ELEMENTS };

typedef struct {
    Cell *first;
    int64_t low, count;
} Elements;

/* Of any array, or of a string with all its room. */
Elements data_elements(const Machine *machine, const DataType *type, const Cell *array);

/* Where a formal has a value of its own; NULL if its mode gives it none. */
static inline Cell *formal_data(const Symbol *formal, const Cell *record)
{
    if (symbol_is_open_array(formal) || mode_is_thunk(formal->mode) || formal->mode == MODE_REFERENCE)
        return NULL;
    return (Cell *)record + formal->offset + formal_value_cell(formal->mode);
}

/* Calls `visit` for each pointer and dynamic array among `count` variables in a row, whatever it holds. */
void data_visit(const DataType *type, Cell *cells, size_t count, ReferenceVisitor *visit, void *context);

/* Gives cells that hold nothing yet their first contents: unassigned, but with empty dynamic arrays, closed
 * files and no active arms. All zeros are a proper value of every type too. */
void data_start(const DataType *type, Cell *cells);
/* The same for the variables and temporaries of a block, but not of its inner blocks. */
void data_start_block(const Machine *machine, const Scope *block, Cell *record);
/* Whether the block needs that. */
bool block_has_data(const Scope *block);
/* Gives cells that hold nothing yet a copy of `count` variables. Their pointers are not counted. */
void data_start_as_copy(Machine *machine, const DataType *type, Cell *to, const Cell *from, size_t count);
/* Notes that the dynamic arrays in these variables are copies, so their elements have another owner. */
void data_share(Machine *machine, const DataType *type, Cell *cells, size_t count);
/* The procedure in a DATA_PROCEDURE; NULL if it is nil or unassigned. */
const ClosureCode *data_procedure(const Machine *machine, const Cell *cells);
/* Takes the value from a variable. */
void data_unassign(Machine *machine, const DataType *type, Cell *cells);
/* Whether nothing in it has been assigned to. */
bool data_is_all_unassigned(const Machine *machine, const DataType *type, const Cell *cells);
/* Assigns a whole variable of this type. A string is cut to fit. The two may overlap. */
void data_copy(Machine *machine, const DataType *type, Cell *to, const Cell *from);
/* The same with a value as a node gives it. A number must not be unassigned. */
void data_assign(Machine *machine, const DataType *type, Cell *to, Cell value);
/* Whether a formal or a `with` of an active call holds the address of one of these cells. `sp` and the origin
 * say where the run stands. */
bool data_is_referenced(const EventOrigin *origin, Cell *sp, const Cell *first, size_t count);
/* The same for the fields that would get another meaning if the active arm changed to `next`. */
bool data_arm_is_in_use(const EventOrigin *origin, Cell *sp, const Arm *active, const Arm *next,
                        const Cell *record);
/* The same for all the arms that change if the variable `to` becomes a copy of `from`. */
bool data_copy_ends_used_arm(const EventOrigin *origin, Cell *sp, const DataType *type, const Cell *to,
                             const Cell *from);

#endif
