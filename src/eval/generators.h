/* generators.h: the node for `new`, which Simula calls an object generator. */
#ifndef EVAL_GENERATORS_H
#define EVAL_GENERATORS_H

#include "eval/node.h"

/* Each actual has the type of its parameter. */
Node *node_generator(NodeMaker *maker, const ProgramPoint *point, const Class *class, NodeList actuals);

/* An actual that has no text, because its value is known already. It lives on the C stack during one call. */
typedef struct {
    ClosureNodes nodes;
    Node value;
} GivenActual;

/* For a reference, `value` is the number of its hold, because the object may move before it is passed. */
const ClosureCode *give_actual(GivenActual *given, const Node *call, const ProgramPoint *point, Type type,
                               Cell value);

#endif
