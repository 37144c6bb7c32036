/* variables.h: the nodes that find a variable, an element or a dope vector, and those that read one. */
#ifndef EVAL_VARIABLES_H
#define EVAL_VARIABLES_H

#include "eval/node.h"

/* Nodes that give an LValue. */
Node *node_variable(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type,
                    NameAddress address);
/* The variable whose address is in that cell. */
Node *node_referent(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type,
                    NameAddress address);
/* `array` gives a dope vector; or a closure, if `type` is TYPE_ANY. */
Node *node_element(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type, Node *array,
                   NodeList subscripts);
/* Whether the node is one of these three, and its cell has exactly the node's type. */
bool node_is_plain_variable(const Node *node);
/* Whether it is the first of them. */
bool node_is_simple_variable(const Node *node);

/* A dope vector lies at the address; for a formal, the address of the dope vector does. */
Node *node_dope(NodeMaker *maker, const ProgramPoint *point, const Symbol *array, NameAddress address);

/* The value of an LValue. With probes, it tells the machine what it has read. */
Node *node_load(NodeMaker *maker, Node *lvalue);

/* The element of `dope` that the node's subscripts select. */
Cell *element_of(const Node *node, Cell *sp, const Cell *dope);
/* What a probe does when a variable is read. Under --strict, an unassigned variable is a fault,
 * unless it is a reference. */
void observe_read(const EventOrigin *origin, Cell *sp, Cell *cell, Type type);
/* Converts the value and stores it. Returns what was stored. */
Value store(const EventOrigin *origin, Cell *sp, LValue lvalue, Value value);

#endif
