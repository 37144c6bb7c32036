/* reach.h: how code reaches a name. This is the one strategy that differs between the storage schemes. */
#ifndef EVAL_REACH_H
#define EVAL_REACH_H

#include "eval/node.h"

/* The first cell of the record of this level, as the code at `point` sees it. */
NameAddress reach_record(const ProgramPoint *point, size_t level);
/* The first cell of a variable, a formal or a dope vector. */
NameAddress reach_symbol(const ProgramPoint *point, const Symbol *symbol);
/* The bottom of the stack, at no cost under any scheme. */
NameAddress reach_base(const ProgramPoint *point);

/* The cell that the node's `name.address` leads to. */
ALWAYS_INLINE Cell *variable_cell(const Node *node, Cell *sp)
{
    const NameAddress *address = &node->name.address;
    Cell *record =
        UNLIKELY(address->find_record) ? address->find_record(node, sp) : sp[address->where].address;

    return record + address->offset;
}

#endif
