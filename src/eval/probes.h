/* probes.h: nodes that only watch or count. A tree has them only when its run is observed or limited. */
#ifndef EVAL_PROBES_H
#define EVAL_PROBES_H

#include "eval/node.h"

/* Tells the observers, then goes on. */
Node *node_stop(NodeList *pool, const StopPoint *stop, Node *next);
/* Counts one step, then goes on. */
Node *node_step(NodeList *pool, const ProgramPoint *point, Node *next);
/* Counts the evaluation of a thunk that uses other thunks, which can take for ever without any statement. */
Node *node_counted(NodeList *pool, Node *value);
void count_thunk(const Node *node, Cell *sp);
/* Sets the flag, then goes on. */
Node *node_flag(NodeList *pool, const ProgramPoint *point, bool *flag, Node *next);

#endif
