/* calls.h: the general call, which serves every procedure and every parameter mode. */
#ifndef EVAL_CALLS_H
#define EVAL_CALLS_H

#include "eval/node.h"

/* `callee` gives a closure. The type is TYPE_NONE if the value is not wanted. */
Node *node_call(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type, Node *callee,
                CallSite *call);

/* Calls the procedure with the actuals of the node's call site, checking that they fit. */
Value call_closure(const Node *node, Cell *sp, Closure procedure);
/* What the plain node does, for fused ones to fall back on. */
Value run_call(const Node *node, Cell *sp);
/* A function that stands where an expression is needed. `use` may be any node. */
Value call_without_actuals(const Node *use, Cell *sp, Closure procedure);

/* Makes the program's record, at the bottom of the stack. */
void program_record(Machine *machine, const Routine *program);

#endif
