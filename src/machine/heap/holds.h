/* holds.h: what the running code needs from the heap, beside the variables that the map shows.
 *
 * In  p.next :- f(x)  the interpreter finds the cell p.next, and then calls f. During that call the object
 * must stay alive, although f may change p; and if the object moves, the address of the cell must follow. So
 * the interpreter holds the object first, and releases it after the call.
 *
 * The holds form a stack, and its height is one of the machine's registers. So a jump or a fault releases all
 * the holds of the code that it leaves. Reference counting uses the same stack to learn when a block ends. */
#ifndef MACHINE_HEAP_HOLDS_H
#define MACHINE_HEAP_HOLDS_H

#include "machine/machine.h"

typedef enum {
    HOLD_OBJECT,    /* `object` is a root; `address`, if there is one, points into it and follows it */
    HOLD_OWN,       /* `address` follows an own array that gets other bounds, or keeps a kept record alive */
    HOLD_TEMPORARY, /* the cell `first` is a root: an expression that was passed by reference */
    HOLD_COUNTED,   /* only under `count`: `count` cells from `first` on hold references that are counted */
    HOLD_BLOCK,     /* only under `count`: the block `scope` is open in the record `first` */
} HoldKind;

typedef struct Hold {
    HoldKind kind;
    bool set_in_use; /* this hold gave the object FLAG_IN_USE */
    union {
        struct {
            Cell object;
            Cell **address;
            const Symbol *formal; /* if the address lies in the cells of one */
        };
        struct {
            Cell *first;
            union {
                size_t count;
                const Scope *scope;
            };
            const DataType *datatype; /* if it is not NULL, the cells are `count` variables of this type */
        };
    };
} Hold;

/* Each returns the height of the stack before the new hold. That number also names the hold. */

/* The reference may be `none`, or dangle. It may also be any pointer. */
size_t hold_reference(Machine *machine, Reference reference);
/* *address is a cell of the heap. The variable must live until the hold is released, or a jump leaves it. */
size_t hold_address(Machine *machine, Cell **address);
size_t hold_own(Machine *machine, Cell **address);
size_t hold_cells(Machine *machine, HoldKind kind, Cell *first, size_t count);
size_t hold_data(Machine *machine, HoldKind kind, const DataType *type, Cell *first, size_t count);
size_t hold_block(Machine *machine, const Scope *block, Cell *record);

/* Takes the holds that a formal needs, after it has been filled: for an address inside an object, and for
 * the references that are to be counted. */
void hold_formal(Machine *machine, Symbol *const *formal, const Cell *record);

/* `cell` belongs to a formal or to the holder of a `with`, and has the address of a cell of the heap. */
void hold_shared_address(Machine *machine, const Symbol *symbol, Cell *cell);
/* The object is about to be disposed of. Every such cell that leads into it gets NULL. */
void holds_lose_object(Machine *machine, Reference object);

/* Until the hold is released, its object may not be disposed of. */
void hold_forbid_dispose(Machine *machine, size_t hold);

/* The holds of the running code, and then those that the formals of returned records still need. NULL after
 * the last. */
Hold *hold_at(const Machine *machine, size_t index);

/* The reference as it is now. */
ALWAYS_INLINE Reference held_reference(const Machine *machine, size_t hold)
{
    return machine->heap.holds[hold].object.integer;
}

void holds_release_above(Machine *machine, size_t height);

/* Releases this hold and all newer ones. It frees no object. */
ALWAYS_INLINE void holds_release(Machine *machine, size_t height)
{
    if (UNLIKELY(machine->registers.holds > height))
        holds_release_above(machine, height);
}

/* Holds a left part while the right side is evaluated. Only a cell of an object or of an own array can move.
 */
ALWAYS_INLINE size_t hold_variable(Machine *machine, Cell **address)
{
    if (heap_contains(&machine->heap, *address))
        return hold_address(machine, address);
    return *address && *address < machine->base ? hold_own(machine, address) : machine->registers.holds;
}

/* Releases the newest blocks of the record, as far as they are not open in `scope`. */
void holds_leave_blocks(Machine *machine, const Scope *scope, const Cell *record);
/* The height just above the blocks of the record that were opened from `height` on. */
size_t holds_skip_blocks(const Machine *machine, size_t height, const Cell *record);

/* The heap has moved to other memory. */
void holds_follow_heap(Machine *machine, const Heap *old);
/* `count` cells of the stack have moved, so the holds from `height` on must follow them. */
void holds_follow_cells(Machine *machine, size_t height, const Cell *from, Cell *to, size_t count);

#endif
