/* operators.h: the plain nodes for constants, operators, conversions and conditional expressions. */
#ifndef EVAL_OPERATORS_H
#define EVAL_OPERATORS_H

#include "eval/node.h"

Node *node_constant(Pool *pool, const Site *site, Type type, Cell value);
Node *node_unary(Pool *pool, const Site *site, Operator op, Node *operand);
Node *node_binary(Pool *pool, const Site *site, Operator op, Type type, Node *left, Node *right);
/* The operand itself, if it has that type already. */
Node *node_convert(Pool *pool, const Site *site, Type type, Node *operand);
Node *node_choice(Pool *pool, const Site *site, Node *condition, Node *then, Node *otherwise);
/* (value - limit) * sign(step) <= 0 */
Node *node_within(Pool *pool, const Site *site, Node *value, Node *limit, Node *step);

#endif
