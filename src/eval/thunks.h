/* thunks.h: making closures, and all that can be done with one, whatever its kind turns out to be.
 *
 * A thunk is the closure of an actual parameter that is called by name. machine/frames.h explains how it
 * runs. Unspecified formals, dynamic scope and macros differ from name parameters only in how they find the
 * closure. need.c, switches.c and lookup.c have those parts that a plain call by name does not use. */
#ifndef EVAL_THUNKS_H
#define EVAL_THUNKS_H

#include "eval/node.h"
#include "machine/fault.h"
#include "program/checked.h"

/* Until the frame is closed, calls go above everything that is now alive, whichever record their code sees.
 */
ALWAYS_INLINE void frame_open(AuxFrame *frame, const Node *node, Cell *sp)
{
    Machine *machine = node->origin.machine;
    StackTop stack = machine_stack_top(machine, sp, node->top);

    ensure_room(&node->origin, sp, stack.top);
    *frame = (AuxFrame){.outer = machine->registers.aux_frame,
                        .record = stack.record,
                        .top = stack.top,
                        .origin = &node->origin,
                        .sp = sp};
    machine->registers.aux_frame = frame;
}

ALWAYS_INLINE void frame_close(const AuxFrame *frame)
{
    frame->origin->machine->registers.aux_frame = frame->outer;
}

/* Whether the code is an unsigned integer that is also a label. Its use decides which of the two it is. */
static inline bool may_be_label(const ClosureCode *code)
{
    return code->argument && code->argument->integer_labels.count;
}

/* `node`, in the environment `sp`, is the code that uses the closure. A wrong kind is a fault there. */
Value closure_value(const Node *node, Cell *sp, Closure closure, Type type);
LValue closure_variable(const Node *node, Cell *sp, Closure closure);
Cell *closure_dope(const Node *node, Cell *sp, Closure closure);
COLD _Noreturn void fault_kind(const Node *node, Cell *sp, Closure closure, const char *needed);
Value integer_as_label(const Node *node, Cell *sp, Closure thunk, int64_t number);
/* The procedure that a closure stands for. Under dynamic scope that may take a search.
 * `link`, if it is not NULL, is set to the place where the procedure was first passed. */
Closure closure_resolve(Closure closure, SearchLink *link);

/* Nodes that give a closure. */

/* The closure in the cells of a formal. */
Node *node_formal(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, NameAddress address);
/* This code, with the record at `environment`. */
Node *node_closure(NodeMaker *maker, const ProgramPoint *point, const ClosureCode *code,
                   NameAddress environment);
/* What `source` gives. But if that is of the same kind as `instead`, it gives `instead` with this SP. */
Node *node_rewrap(NodeMaker *maker, const ProgramPoint *point, Node *source, const ClosureCode *instead);

/* Nodes that use the closure that `source` gives. */

Node *node_force(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type, Node *source);
Node *node_force_variable(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type,
                          Node *source);
/* source[subscripts], for a switch, or for a name that may be an array or a switch. */
Node *node_select(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type, Node *source,
                  NodeList subscripts);

/* A formal called by need. */

Node *node_need(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type,
                NameAddress address);
Node *node_need_variable(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type,
                         NameAddress address);
/* Evaluates the formal's thunk, if it still has one, and stores the result in its value cell. */
void need_evaluate(const Node *node, Cell *sp, Cell *value_cell, Type type);

#endif
