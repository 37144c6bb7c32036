/* objects.h: the nodes that use a reference. A node of TYPE_REFERENCE is evaluated like one that gives an
 * integer. machine/heap/heap.h says what may move while such a node runs. */
#ifndef EVAL_OBJECTS_H
#define EVAL_OBJECTS_H

#include "eval/node.h"
#include "machine/heap/holds.h"
#include "machine/heap/object.h"

/* The `class_limit` of an LValue whose references must be in this class. */
static inline uint32_t class_limit(const Class *qualification)
{
    return qualification ? qualification->number + 1 : 0;
}

static inline const Class *lvalue_class(const Machine *machine, LValue lvalue)
{
    return lvalue.class_limit ? machine->declared.classes.items[lvalue.class_limit - 1]->class : NULL;
}

/* What must be done before a reference is stored: its class is checked, and it may be counted. */
void reference_will_be_stored(const EventOrigin *origin, Cell *sp, LValue lvalue, Reference reference);

/* Evaluating something may dispose of the object in which a held address lies. That is a fault of the code at
 * `origin`. Otherwise the hold is released. */
void release_used_object(const EventOrigin *origin, Cell *sp, size_t hold);

/* The origin's symbol is the virtual procedure. */
COLD _Noreturn void fault_undefined_virtual(const EventOrigin *origin, Cell *sp, const Cell *object);

/* Nodes for an attribute of the object that `object` gives. */

/* Gives an LValue or, for an array, its dope vector. */
Node *node_attribute(NodeMaker *maker, const ProgramPoint *point, const Symbol *attribute, Node *object);
/* Gives a closure whose environment is the object. `code` is NULL for a virtual procedure. */
Node *node_attribute_closure(NodeMaker *maker, const ProgramPoint *point, const Symbol *attribute,
                             const ClosureCode *code, Node *object);
/* The dope vector of an array, for the code of such a closure. */
Node *node_dope_in_object(NodeMaker *maker, const ProgramPoint *point, const Symbol *array);

/* The LValue of `variable`, with its class. */
Node *node_qualified_variable(NodeMaker *maker, const Node *variable, const Class *qualification);
/* The reference that `operand` gives, after a check that it is `none` or in the class. */
Node *node_narrow(NodeMaker *maker, const ProgramPoint *point, Node *operand, const Class *qualification);
Node *node_class_test(NodeMaker *maker, const ProgramPoint *point, ClassTest test, Node *operand,
                      const Class *wanted);
/* OP_EQUAL or OP_NOT_EQUAL. */
Node *node_compare_references(NodeMaker *maker, const ProgramPoint *point, Operator op, Node *left,
                              Node *right);

/* Statements that are built only for reference counting. */

/* Follows the entry into the block that is the point's scope. */
Node *node_count_block(NodeMaker *maker, const ProgramPoint *point, Node *next);
/* Stands after a statement and at a label. It ends the blocks that have been left, and frees the garbage. */
Node *node_count_exits(NodeMaker *maker, const ProgramPoint *point, Node *next);

/* Ends hold_variable. It is a fault if the object has been disposed of meanwhile. */
ALWAYS_INLINE void release_variable(const EventOrigin *origin, Cell *sp, size_t hold)
{
    Machine *machine = origin->machine;

    if (hold < machine->registers.holds && machine->heap.holds[hold].kind == HOLD_OBJECT)
        release_used_object(origin, sp, hold);
    else
        holds_release(machine, hold);
}

#endif
