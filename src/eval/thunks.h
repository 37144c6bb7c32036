/* thunks.h: closures, and everything that can be done with one whatever its kind turns out to be.
 * Name parameters, unspecified formals, dynamic scope and macro capture all end up here. */
#ifndef EVAL_THUNKS_H
#define EVAL_THUNKS_H

#include "eval/node.h"
#include "machine/fault.h"

/* From here until detour_end, calls land above everything now alive, whichever record their code sees. */
ALWAYS_INLINE void detour_begin(Detour *detour, const Node *node, Cell *sp, Closure thunk)
{
    Machine *machine = node->origin.machine;
    StackTop stack_top = machine_stack_top(machine, sp, node->top);

    if (UNLIKELY(!machine_has_room(machine, stack_top.top)))
        fault_no_room(&node->origin, sp);
    *detour = (Detour){machine->detour, stack_top.record, stack_top.top, &node->origin, sp, thunk};
    machine->detour = detour;
}

ALWAYS_INLINE void detour_end(const Detour *detour, const Node *node)
{
    node->origin.machine->detour = detour->outer;
}

/* `node`, in the environment `sp`, is the place that uses the closure. A wrong kind is a fault there. */
Value closure_value(const Node *node, Cell *sp, Closure closure, Type type);
Ref closure_variable(const Node *node, Cell *sp, Closure closure);
Cell *closure_dope(const Node *node, Cell *sp, Closure closure);
COLD _Noreturn void fault_kind(const Node *node, Cell *sp, Closure closure, const char *needed);
/* The procedure that a closure stands for, which under dynamic scope may take a look-up.
 * `link`, if not NULL, is set to where the procedure was first passed. */
Closure closure_resolve(Closure closure, SearchLink *link);

/* Nodes that give a closure. */
Node *node_formal(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, BasedAddress place);
Node *node_closure(NodeList *pool, const ProgramPoint *point, const Actual *actual, int32_t display_entry);
/* What `source` gives; but `instead`, with this SP, if that is of the same kind. */
Node *node_wrap(NodeList *pool, const ProgramPoint *point, Node *source, const Actual *instead);

/* Nodes that use the closure that `source` gives. */
Node *node_force(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type, Node *source);
Node *node_force_variable(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type,
                          Node *source);
/* source[subscripts], for a switch or for what may be an array or a switch. */
Node *node_select(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type, Node *source,
                  Node **subscripts, size_t count);

/* A formal called by need, whose cells are at `place`. */
Node *node_need(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type,
                BasedAddress place);
Node *node_need_variable(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type,
                         BasedAddress place);
/* Evaluates the thunk, if there still is one, of the formal called by need whose value cell this is. */
void need_evaluate(const Node *node, Cell *sp, Cell *value_cell, Type type);

#endif
