/* statements.h: the nodes for statements, and the loop that runs them. */
#ifndef EVAL_STATEMENTS_H
#define EVAL_STATEMENTS_H

#include "eval/node.h"
#include "machine/fault.h"
#include "platform/platform.h"

/* How many statements run between two looks for an interrupt. A browser makes no tail calls, so there each
 * statement returns to the loop. */
enum { FUEL = PLATFORM_HAS_ENGINE_STACK ? 1 : 250 };

ALWAYS_INLINE void statement_loop(const Node *node, Cell *sp)
{
    do {
        platform_poll();
        if (atomic_load_explicit(&node->origin.machine->is_interrupted, memory_order_relaxed))
            fault_no_room(&node->origin, sp);
        node = node->as.run(node, sp, FUEL);
    } while (node);
}

/* Goes on from a statement that ran out of fuel, to the end of its body. */
void resume_statements(const Node *node, Cell *sp);

ALWAYS_INLINE void run_statements(const Node *first, Cell *sp)
{
    const Node *rest = PLATFORM_HAS_ENGINE_STACK ? first : first->as.run(first, sp, FUEL);

    if (PLATFORM_HAS_ENGINE_STACK && !platform_engine_stack_is_short())
        statement_loop(rest, sp);
    else if (UNLIKELY(rest))
        resume_statements(rest, sp);
}

/* The left part has turned out to be no variable. */
COLD _Noreturn void fault_not_assignable(const EventOrigin *origin, Cell *sp);
/* A store that the program asks for. It is a fault if there is no variable, and observers are told of it. */
void assign_to(const EventOrigin *origin, Cell *sp, LValue lvalue, Value value);

Node *node_end(NodeMaker *maker, const ProgramPoint *point);
/* Does nothing. Its successor may be filled in later. */
Node *node_jump(NodeMaker *maker, const ProgramPoint *point, Node *next);
/* The last of the targets is followed by NULL. */
Node *node_assign(NodeMaker *maker, const ProgramPoint *point, const Node *const *targets, Node *value,
                  Node *next);
Node *node_branch(NodeMaker *maker, const ProgramPoint *point, Node *condition, Node *then, Node *otherwise);
/* Goes on with targets[the value of the simple variable `selector`]. */
Node *node_resume(NodeMaker *maker, const ProgramPoint *point, Node *selector, Node **targets);

#endif
