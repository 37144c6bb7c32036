/* places.h: the nodes for variables that have a DataType, and for their parts.
 *
 * A place is a node that gives an LValue. A variable has two. One is for reading, and the other is for
 * assigning. They differ only where a field lies in an arm, or where a thunk must run:
 *
 *     r.radius := r.radius + 1        on the right, the arm must be active; on the left, it is made active
 *
 * A value that is no variable, such as the result of a function, has only the first. */
#ifndef EVAL_PLACES_H
#define EVAL_PLACES_H

#include "eval/node.h"
#include "machine/data.h"
#include "program/checked.h"

/* A node for this expression, with its type and its point. `base` may be NULL. */
Node *node_for_data(NodeMaker *maker, const CheckedExpr *expr, const Node *base);

ALWAYS_INLINE int64_t address_value(const Cell *cells)
{
    Cell value = {0};

    value.address = (Cell *)cells;
    return value.integer;
}

/* Only for a node of TYPE_AGGREGATE. */
ALWAYS_INLINE Cell *eval_aggregate(const Node *node, Cell *sp)
{
    return (Cell){.integer = eval_integer(node, sp)}.address;
}

/* Finds the place `later`, while a value of this type waits. A pointer or an aggregate follows its object. If
 * the object of an aggregate is disposed of, that is a fault at the origin. */
LValue wait_for_place(const EventOrigin *origin, Cell *sp, Type type, Cell *waiting, const Node *later);

/* Places. The base of a field or an element is a place too. */

/* What a formal by reference, or the holder of a `with`, stands for. */
Node *node_shared_variable(NodeMaker *maker, const CheckedExpr *expr, NameAddress address);
/* The value cells of a formal called by need, after its thunk has run. */
Node *node_needed_variable(NodeMaker *maker, const CheckedExpr *expr, NameAddress address);
/* The variable of the closure that `closure` gives. */
Node *node_closure_variable(NodeMaker *maker, const CheckedExpr *expr, const Node *closure);
/* The cells of an aggregate value. */
Node *node_cells_of(NodeMaker *maker, const CheckedExpr *expr, const Node *value);
/* Where a call leaves a procedure that is its result. A temporary would keep that procedure's record alive.
 */
Node *node_closure_registers(NodeMaker *maker, const CheckedExpr *call);
Node *node_field(NodeMaker *maker, const CheckedExpr *expr, const Node *record, bool assigns);
Node *node_index(NodeMaker *maker, const CheckedExpr *expr, const Node *array, const Node *subscript);
Node *node_dereference(NodeMaker *maker, const CheckedExpr *expr, const Node *pointer);

/* Values. */

/* What the place holds. Unless `checks`, that may be unassigned. */
Node *node_contents(NodeMaker *maker, const CheckedExpr *expr, const Node *place, bool checks);
Node *node_pointer_to(NodeMaker *maker, const CheckedExpr *expr, const Node *place);

/* After a new value has been stored in the tag field of a strict variant part. */
void select_arm(const EventOrigin *origin, Cell *sp, const VariantPart *part, Cell *record);
/* After data_arm_is_in_use. */
COLD _Noreturn void fault_arm_in_use(const EventOrigin *origin, Cell *sp);
/* The place for assigning has given no cell. */
COLD _Noreturn void fault_no_variable(const EventOrigin *origin, Cell *sp);
/* A formal or a `with` has lost its address. `cell` held that. */
COLD _Noreturn void fault_lost_variable(const EventOrigin *origin, Cell *sp, const Cell *cell);

#endif
