/* array.h: dope vectors, and the room for their elements. Elements lie in row-major order. */
#ifndef MACHINE_ARRAY_H
#define MACHINE_ARRAY_H

#include "machine/machine.h"

/* Before the elements of an own array: how many there is room for, and where the addresses of dropped
 * elements end up. */
enum { OWN_CAPACITY = -1, OWN_DROPPED = -2, OWN_HEADER = 2 };

ALWAYS_INLINE const Cell *dope_dimension(const Cell *dope, size_t dimension)
{
    return dope + DOPE_DIMENSIONS + DIMENSION_CELLS * dimension;
}

ALWAYS_INLINE size_t dope_rank(const Cell *dope)
{
    return (size_t)dope[DOPE_RANK].integer;
}

/* How far along its dimension a subscript is; no less than the extent if it is outside the bounds. */
ALWAYS_INLINE uint64_t dimension_index(const Cell *dimension, int64_t subscript)
{
    return (uint64_t)subscript - (uint64_t)dimension[DIMENSION_LOWER].integer;
}

ALWAYS_INLINE uint64_t dimension_extent(const Cell *dimension)
{
    return (uint64_t)dimension[DIMENSION_EXTENT].integer;
}

void dope_set_bounds(Cell *dope, size_t dimension, int64_t lower, int64_t upper);
/* The number of elements; SIZE_MAX if that is beyond any memory. */
size_t dope_size(const Cell *dope);
/* The index under the bounds `to` of the element with this index under `from`; SIZE_MAX if it has none. */
size_t dope_translate(size_t index, const Cell *from, const Cell *to);
/* "[1:10, 0:3]" */
const char *dope_bounds_text(Arena *arena, const Cell *dope);
/* "[2,3]" for the element with this index from 0. */
const char *dope_subscripts_text(Arena *arena, const Cell *dope, size_t index);

/* Checks that `cells` more fit above `top`. The fault names the origin's symbol, with these bounds. */
void array_check_room(const EventOrigin *origin, Cell *sp, const Cell *dope, const Cell *top, size_t cells);
/* Gives the dope vector zeroed elements just above *top, and raises that. */
void array_place(const EventOrigin *origin, Cell *sp, Cell *dope, Cell **top);
/* Gives an own array the bounds of `wanted`, keeping the elements common to the old and new bounds.
 * The stack above `top` is free to work in. */
void array_reshape_own(const EventOrigin *origin, Cell *sp, Cell *dope, const Cell *wanted, Cell *top);

COLD _Noreturn void fault_rank(const EventOrigin *origin, Cell *sp, const Cell *dope, size_t count);
COLD _Noreturn void fault_subscripts(const EventOrigin *origin, Cell *sp, const Cell *dope,
                                     const int64_t *subscripts);

#endif
