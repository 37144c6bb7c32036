/* pointer.h: what a cell of TYPE_POINTER holds. The high half is a key, and the low half is an address.
 *
 *     nil                 0
 *     a new variable      | key of the block       | 0 0 | block            |   a Reference; see heap/heap.h
 *     a part of one       | that key, with offset  | 0 1 | cell of the heap |
 *     any other variable  | time of the last death | 1   | cell of the stack |
 *
 * Deaths on the stack
 *
 * When a call returns, all the cells from its record up die together. The machine counts such deaths, and
 * lists the last one for each stretch of the stack:
 *
 *     address   0 ............ 12 ........ 20 ..............
 *     died at        never          3             7
 *
 * A pointer has the time that this list gave for its cell when the pointer was made. It dangles if the list
 * now gives another. A return is listed only if some pointer leads to the cells that it frees, so a program
 * that takes no address pays one comparison for each return.
 *
 * Where records are kept, nothing dies at a return, and the key is the serial number of the record. */
#ifndef MACHINE_POINTER_H
#define MACHINE_POINTER_H

#include "machine/machine.h"

typedef int64_t Pointer;
enum { NIL = 0 };

#define POINTS_INTO_STACK UINT32_C(0x80000000)
#define POINTS_INTO_BLOCK UINT32_C(0x40000000)

/* In a new variable, this many cells come before the value. They say what it is; see heap/object.h. */
enum { VARIABLE_HEADER = 1 };

/* A pointer to a variable of this size; NIL if the cell lies neither in the stack nor in the heap. */
Pointer pointer_to(Machine *machine, const Cell *cell, int32_t size);
/* The variable; NULL if the pointer is nil or dangles. This takes any bits at all, and any size. */
Cell *pointer_target(const Machine *machine, Pointer pointer, int32_t size);
/* Where the pointer leads, or once led. It must not be nil. Views may compare this, but must not read it. */
const Cell *pointer_address(const Machine *machine, Pointer pointer);
/* After pointer_target has given NULL. The text of the origin is the expression that gave the pointer. */
COLD _Noreturn void fault_pointer(const EventOrigin *origin, Cell *sp, Pointer pointer);

static inline bool pointer_is_in_stack(Pointer pointer)
{
    return (uint32_t)pointer & POINTS_INTO_STACK;
}

void pointers_note_death(Machine *machine, const Cell *first, const Procedure *returning);

/* The cells of the stack from `first` up have died. */
ALWAYS_INLINE void pointers_end_from(Machine *machine, const Cell *first, const Procedure *returning)
{
    if (UNLIKELY((uintptr_t)first < (uintptr_t)machine->deaths.above_pointers))
        pointers_note_death(machine, first, returning);
}

/* For the collectors, which know only references. */

Reference pointer_block_reference(const Heap *heap, Pointer pointer);

/* The reference to the object that the pointer leads into; `none` if it leads into none. A reference, also
 * one that dangles, stays as it is. */
ALWAYS_INLINE Reference pointer_reference(const Heap *heap, Pointer pointer)
{
    return LIKELY(reference_address(pointer) < heap->size) ? pointer : pointer_block_reference(heap, pointer);
}

/* A pointer that was kept in a file is no root, so a collector may have freed its object. Its key still fits.
 */
ALWAYS_INLINE bool pointer_is_stale(const Heap *heap, Pointer pointer)
{
    return reference_address(pointer) < heap->size && heap_key_fits(heap, pointer) &&
           !heap_has_object(heap, pointer);
}

/* Gets each cell that holds a reference, and may change it. The reference may be `none`, or dangle. */
typedef void ReferenceVisitor(void *context, Cell *cell);

void pointer_visit_part(const Heap *heap, Cell *cell, ReferenceVisitor *visit, void *context);

/* If the cell leads into the heap, it holds a reference while the visitor runs. */
ALWAYS_INLINE void pointer_visit(const Heap *heap, Cell *cell, ReferenceVisitor *visit, void *context)
{
    if (LIKELY(reference_address(cell->integer) < heap->size))
        visit(context, cell);
    else
        pointer_visit_part(heap, cell, visit, context);
}

#endif
