/* sets.h: the bits of a DATA_SET. */
#ifndef MACHINE_SETS_H
#define MACHINE_SETS_H

#include "machine/cell.h"

enum { SET_MEMBERS = SET_CELLS * SET_CELL_BITS };

/* It stands for the end of a range that has only one member. */
#define ONE_MEMBER INT64_MIN

ALWAYS_INLINE int64_t set_bit(int64_t member)
{
    return INT64_C(1) << (uint64_t)member % SET_CELL_BITS;
}

/* It takes any number at all. */
ALWAYS_INLINE bool set_has_member(const Cell *set, int64_t member)
{
    return (uint64_t)member < SET_MEMBERS && (set[member / SET_CELL_BITS].integer & set_bit(member));
}

ALWAYS_INLINE void set_add_member(Cell *set, int64_t member)
{
    set[member / SET_CELL_BITS].integer |= set_bit(member);
}

/* The bits of one cell that stand for the numbers below `limit`. */
static inline int64_t set_bits_below(int64_t limit, size_t cell)
{
    int64_t count = limit - (int64_t)cell * SET_CELL_BITS;

    return (INT64_C(1) << (count < 0 ? 0 : count < SET_CELL_BITS ? count : SET_CELL_BITS)) - 1;
}

/* The bits of one cell that a set of this type cannot have. */
static inline int64_t set_forbidden_members(const DataType *type, size_t cell)
{
    return set_bits_below(type->element->low, cell) |
           (set_bits_below(SET_MEMBERS, cell) & ~set_bits_below(type->element->high + 1, cell));
}

#endif
