/* jumps.h: a goto whose label is computed, or lies in another record.
 *
 * A goto to a label of the same record needs no node: the builder makes the labelled statement its successor.
 * The blocks that it leaves need no work, because each outer block still has its own TOP.
 *
 * A jump out of a procedure
 *
 * A label is a closure: a statement, and the record in which that statement is to run. Say that P calls Q(L),
 * Q calls R, and R jumps to L:
 *
 *         ALGOL stack                    C stack
 *       | record of R |              | body of R: goto |---+
 *       | record of Q |              | body of Q       |   | longjmp
 *       | record of P | <- L's env.  | landing of P    |<--+
 *
 * The records of Q and R need no work either. They lie above the TOP of L's block, so the next call
 * overwrites them. But the interpreter is still inside the C functions that run Q and R. So the body of a
 * procedure whose labels may be used from outside starts with a landing, which calls setjmp. The jump finds
 * the landing of the label's record and calls longjmp. The landing puts the machine's registers back, and
 * goes on at the label. */
#ifndef EVAL_JUMPS_H
#define EVAL_JUMPS_H

#include "eval/node.h"

/* Runs a whole body, and is ready for jumps into it from newer records. */
Node *node_landing(NodeMaker *maker, const ProgramPoint *point, Node *body);
/* `label` gives a label. */
Node *node_goto(NodeMaker *maker, const ProgramPoint *point, Node *label);
/* Follows the call of a block that has a record of its own. A jump leaves such records one by one: it makes
 * the block return, and this node carries the jump on. */
Node *node_after_block(NodeMaker *maker, const ProgramPoint *point, Node *next);

#endif
