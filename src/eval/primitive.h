/* primitive.h: the run-time functions that a checker calls for what the tree has no node for.
 *
 * A primitive is no procedure of the language: it has no name in any scope, no record and no modes. Its
 * operands are evaluated from left to right, and then it runs. It calls nothing of the program. */
#ifndef EVAL_PRIMITIVE_H
#define EVAL_PRIMITIVE_H

#include "machine/data.h"
#include "program/checked.h"

typedef struct PrimitiveCall {
    const EventOrigin *origin; /* with `sp`, for a fault */
    Cell *sp;
    const CheckedExpr *expr; /* it has the type of the result, and the operands with their types */
    /* The value of each operand. For an aggregate, and for one of Primitive.variables, that is its address.
     */
    const Cell *operands;
    /* For an aggregate, this comes as the address of the cells to fill. No operand lies in them. */
    Cell result;
    const Cell *headers; /* for the blocks that it may allocate */
} PrimitiveCall;

static inline size_t operand_count(const PrimitiveCall *call)
{
    return call->expr->primitive.operands.count;
}

static inline const DataType *operand_type(const PrimitiveCall *call, size_t index)
{
    return call->expr->primitive.operands.items[index]->datatype;
}

/* Gives a long string so many characters of its own. The string is the result or a variable among the
 * operands, and `variable` is where the call has its address. The heap may move, and the operands follow it.
 */
void primitive_resize_string(PrimitiveCall *call, const DataType *type, Cell **variable, int64_t length);

/* The machine's own primitives. A unit that uses one of the first four must have `uses_heap`. */

/* (tags...): a pointer of the expression's type, to a new variable that is unassigned. The tags, if any, fix
 * the arms of its strict variant parts, from the outermost on. */
extern const Primitive primitive_new;
/* (pointer, tags...). If a formal or a `with` still leads into the variable, its next use is a fault. */
extern const Primitive primitive_dispose;
/* The same, but such a formal or `with` is a fault at once. So are tags that differ from those of `new`. */
extern const Primitive primitive_dispose_strictly;
/* (variable, lengths...): gives a dynamic array elements of its own. It keeps their values, and new ones are
 * zero. Each further length is for the arrays that are its elements. */
extern const Primitive primitive_set_length;
/* (array): the number of elements of a dynamic or open array. */
extern const Primitive primitive_length;
/* (variable): makes it unassigned. */
extern const Primitive primitive_unassign;

#endif
