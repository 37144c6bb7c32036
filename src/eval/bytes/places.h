/* places.h: a variable is reached in one of five ways, and the first three need no object:
 *
 *     AT_FRAME     n, s.x        at a fixed offset from fp
 *     AT_STATIC    total         at a fixed address
 *     IN_ARRAY     a[i].x        in an array of those two kinds; the check of the subscript is enough
 *     AT_POINTER   *p, p->next   the pointer is checked against its object
 *     AT_ELEMENT   p[i]          the same, with the addition
 */
#ifndef EVAL_BYTES_PLACES_H
#define EVAL_BYTES_PLACES_H

#include "eval/bytes/nodes.h"

typedef enum { AT_FRAME, AT_STATIC, IN_ARRAY, AT_POINTER, AT_ELEMENT, WAYS } Way;

typedef struct {
    Way way;
    int32_t offset;         /* it is added last */
    const Node *base;       /* the pointer. In an array: the array's address, unless these two give it. */
    Address start, fp_mask; /* (fp & fp_mask) + start */
    const Node *subscript;
    uint64_t bound, scale;
    const CheckedExpr *element;
} Place;

typedef struct {
    Node node; /* data.base is the value of a store */
    ByteMemory *memory;
    Place place;
    Scalar scalar; /* SCALAR_KINDS for an aggregate */
    uint32_t size;
    bool only_copies;
    bool updates; /* the value of the store asks for the old one */
} PlaceNode;

extern IntegerFunction *const loads_at_frame[SCALAR_KINDS];

/* As eval_integer. Most operands are variables of the frame, and one that is this scalar costs no call. */
ALWAYS_INLINE int64_t eval_operand(const Node *node, Cell *sp, Scalar scalar)
{
    if (node->as.integer == loads_at_frame[scalar]) {
        int32_t offset = ((const PlaceNode *)node)->place.offset;

        if (LIKELY(scalar_is_whole(scalar, frame_of(sp)->states + offset)))
            return scalar_read(scalar, frame_of(sp)->bytes + offset, frame_of(sp)->states + offset);
    }
    return eval_integer(node, sp);
}

#endif
