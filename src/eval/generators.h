/* generators.h: the node for `new`, which Simula calls an object generator. */
#ifndef EVAL_GENERATORS_H
#define EVAL_GENERATORS_H

#include "eval/node.h"
#include "machine/heap/object.h"

/* Each actual has the type of its parameter. */
Node *node_generator(NodeMaker *maker, const ProgramPoint *point, const Class *class, NodeList actuals);

/* Between runs: fills the dope vectors in the draft of an object, which has the parameters. For a reference,
 * the draft has the number of its hold. */
void generator_describe_arrays(const EventOrigin *origin, const LoadedClass *loaded, Cell *draft);

/* An actual that has no text, because its value is known already. It lives on the C stack during one call. */
typedef struct {
    ClosureNodes nodes;
    Node value;
} GivenActual;

/* For a reference, `value` is the number of its hold, because the object may move before it is passed. */
const ClosureCode *give_actual(GivenActual *given, const Node *call, const ProgramPoint *point, Type type,
                               Cell value);

#endif
