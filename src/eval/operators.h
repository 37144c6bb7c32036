/* operators.h: the plain nodes for constants, operators, conversions and conditional expressions. */
#ifndef EVAL_OPERATORS_H
#define EVAL_OPERATORS_H

#include "eval/node.h"

Node *node_constant(NodeList *pool, const ProgramPoint *point, Type type, Cell value);
Node *node_unary(NodeList *pool, const ProgramPoint *point, Operator op, Node *operand);
Node *node_binary(NodeList *pool, const ProgramPoint *point, Operator op, Type type, Node *left, Node *right);
/* The operand itself, if it has that type already. */
Node *node_convert(NodeList *pool, const ProgramPoint *point, Type type, Node *operand);
Node *node_choice(NodeList *pool, const ProgramPoint *point, Node *condition, Node *then, Node *otherwise);
/* (value - limit) * sign(step) <= 0 */
Node *node_within(NodeList *pool, const ProgramPoint *point, Node *value, Node *limit, Node *step);

#endif
