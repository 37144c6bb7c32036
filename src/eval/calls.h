/* calls.h: the node that calls a procedure, declared or standard, under any parameter mode. */
#ifndef EVAL_CALLS_H
#define EVAL_CALLS_H

#include "eval/node.h"

/* `callee` gives a closure. The type is TYPE_NONE if the value is not wanted. */
Node *node_call(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type, Node *callee,
                const CallSite *site);

/* A statement that makes the call and drops its value. */
Node *node_perform(NodeMaker *maker, const ProgramPoint *point, Node *call, Node *next);

/* Calls the procedure with the actuals of the node's call site, and checks that they fit. */
Value call_closure(const Node *node, Cell *sp, Closure procedure);
/* Calls a function that was passed where an expression is needed. `use` may be any node. */
Value call_without_actuals(const Node *use, Cell *sp, Closure procedure);

#endif
