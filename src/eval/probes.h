/* probes.h: nodes that only watch or count. A tree has them only when its run is observed or limited. */
#ifndef EVAL_PROBES_H
#define EVAL_PROBES_H

#include "eval/node.h"

/* Tells the observers, then goes on. */
Node *node_stop(NodeMaker *maker, const StopPoint *stop, Node *next);
/* Counts one step, then goes on. */
Node *node_step(NodeMaker *maker, const ProgramPoint *point, Node *next);
/* Thunks and array bounds can call each other for ever without a statement, so they are counted too. */
Node *node_counted(NodeMaker *maker, Node *value);
void count_thunk(const Node *node, Cell *sp);
/* Sets the flag, then goes on. */
Node *node_flag(NodeMaker *maker, const ProgramPoint *point, bool *flag, Node *next);

#endif
