/* variables.h: the plain nodes that find a variable, an element or a dope vector, and that read one. */
#ifndef EVAL_VARIABLES_H
#define EVAL_VARIABLES_H

#include "eval/node.h"

/* Refs. */
Node *node_variable(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type,
                    BasedAddress place);
/* The variable whose address is in the cell at `place`. */
Node *node_referent(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type,
                    BasedAddress place);
/* `array` gives a dope vector; or a closure, if `type` is TYPE_ANY. */
Node *node_element(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type, Node *array,
                   Node **subscripts, size_t count);

/* Dope vectors: at `place`, or at the address in that cell. */
Node *node_dope(NodeList *pool, const ProgramPoint *point, BasedAddress place, bool is_indirect);

/* The value of a Ref, in `type`. With probes it tells the machine what it read. */
Node *node_load(NodeList *pool, const ProgramPoint *point, Type type, Node *variable);

/* The element of `dope` that the node's subscripts select. */
Cell *element_of(const Node *node, Cell *sp, const Cell *dope);
/* What a probe does when a variable is read: under --strict, a fault if it is unassigned. */
void observe_read(const EventOrigin *origin, Cell *sp, Cell *cell);
/* Converts the value and stores it. Returns what was stored. */
Value store(const EventOrigin *origin, Cell *sp, Ref ref, Value value);

#endif
