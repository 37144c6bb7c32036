/* operators.h: the nodes for constants, operators, conversions and conditional expressions. */
#ifndef EVAL_OPERATORS_H
#define EVAL_OPERATORS_H

#include "eval/node.h"

Node *node_constant(NodeMaker *maker, const ProgramPoint *point, Type type, Cell value);
/* A node whose evaluator is still to be set. */
Node *node_with_operand(NodeMaker *maker, Type type, const ProgramPoint *point, const Node *operand);
Node *node_unary(NodeMaker *maker, const ProgramPoint *point, Operator op, Node *operand);
Node *node_binary(NodeMaker *maker, const ProgramPoint *point, Operator op, Type type, Node *left,
                  Node *right);
/* The operand itself, if it has that type already. */
Node *node_convert(NodeMaker *maker, const ProgramPoint *point, Type type, Node *operand);
Node *node_choice(NodeMaker *maker, const ProgramPoint *point, Node *condition, Node *then, Node *otherwise);
/* (value - limit) * sign(step) <= 0 */
Node *node_until_test(NodeMaker *maker, const ProgramPoint *point, Node *value, Node *limit, Node *step);

/* Also puts the operand's value in a cell of the `temporaries` part, from which its parent takes it later.
 * If the operand is a left part, the assignment puts its address there. */
Node *node_keep(NodeMaker *maker, const Symbol *temporary, const Node *operand);

#endif
