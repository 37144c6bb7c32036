/* statements.h: the plain nodes for statements, and the loop that runs them. */
#ifndef EVAL_STATEMENTS_H
#define EVAL_STATEMENTS_H

#include "eval/node.h"

/* Statements between two polls. */
enum { FUEL = 250 };

/* Goes on from a statement that ran out of fuel, to the end of its body. */
void resume_statements(const Node *node, Cell *sp);

ALWAYS_INLINE void run_statements(const Node *first, Cell *sp)
{
    const Node *rest = first->as.run(first, sp, FUEL);

    if (UNLIKELY(rest))
        resume_statements(rest, sp);
}

/* What the plain node does, for fused ones to fall back on. */
void run_assignment(const Node *assignment, Cell *sp);

/* A store that a program asks for: a fault if there is no variable, and told to observers. */
void assign_to(const EventOrigin *origin, Cell *sp, Ref ref, Value value);

/* Runs a whole body, ready for jumps into it from newer records. */
Node *node_landing(NodeList *pool, const ProgramPoint *point, Node *body);
Node *node_end(NodeList *pool, const ProgramPoint *point);
/* Does nothing. Its successor may be filled in later. */
Node *node_jump(NodeList *pool, const ProgramPoint *point, Node *next);
Node *node_assign(NodeList *pool, const ProgramPoint *point, Node **targets, size_t count, Node *value,
                  Node *next);
Node *node_perform(NodeList *pool, const ProgramPoint *point, Node *call, Node *next);
Node *node_branch(NodeList *pool, const ProgramPoint *point, Node *condition, Node *then, Node *otherwise);
/* Goes on with targets[the integer at `selector`]. */
Node *node_resume(NodeList *pool, const ProgramPoint *point, BasedAddress selector, Node **targets);
/* `label` gives a label. */
Node *node_goto(NodeList *pool, const ProgramPoint *point, Node *label);

#endif
