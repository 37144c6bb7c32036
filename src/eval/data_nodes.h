/* data_nodes.h: the other nodes of a language whose types nest: values that are checked or copied,
 * primitives, and statements. Each takes its types from the checked expression. */
#ifndef EVAL_DATA_NODES_H
#define EVAL_DATA_NODES_H

#include "eval/places.h"

/* data_values.c */

/* For CHECKED_RANGE_CHECK, CHECKED_WRAP and CHECKED_CONVERT. It lets an unassigned operand through. */
Node *node_copied_conversion(NodeMaker *maker, const CheckedExpr *expr, const Node *operand);
/* For the first two. */
Node *node_ordinal_conversion(NodeMaker *maker, const CheckedExpr *expr, const Node *operand);
/* For an operator on reals. It is a fault if the result is not finite. */
Node *node_finite(NodeMaker *maker, const CheckedExpr *expr, const Node *result);
COLD _Noreturn void fault_real_overflow(const EventOrigin *origin, Cell *sp);
Node *node_sequence(NodeMaker *maker, const CheckedExpr *expr, const Node *effect, const Node *value);
/* Checks that the function has assigned its result. An aggregate goes to the place `temporary`. */
Node *node_result(NodeMaker *maker, const CheckedExpr *expr, const Node *call, const Node *temporary);

/* procedure_values.c */

/* What `closure` gives, in cells that belong to the node. So a record needs no temporary for it. */
Node *node_procedure_value(NodeMaker *maker, const CheckedExpr *expr, const Node *closure);
/* The closure in a value. It is a fault if that is nil, or if its environment is dead. */
Node *node_stored_closure(NodeMaker *maker, const CheckedExpr *expr, const Node *value);

/* primitive.c */

/* An operand that is a variable is a place. If the primitive gives a variable, the node is a place too. */
Node *node_primitive(NodeMaker *maker, const CheckedExpr *expr, NodeList operands, const Node *temporary);

/* allocation.c */

/* The first cell of each kind of block that the primitive makes; NULL if it makes none. */
const Cell *allocation_headers(NodeMaker *maker, const CheckedExpr *expr);

/* data_statements.c */

/* The value is evaluated first, and then the place. */
Node *node_assign_data(NodeMaker *maker, const CheckedStmt *stmt, const Node *place, const Node *value,
                       Node *next);
/* There is a statement for each arm, and then one for all other values, or NULL. */
Node *node_case(NodeMaker *maker, const CheckedStmt *stmt, const Node *selector, Node **arms);

/* `holder` is the place of the holder's own cell. */
Node *node_enter_with(NodeMaker *maker, const CheckedStmt *stmt, const Node *holder, const Node *place,
                      Node *next);
Node *node_leave_with(NodeMaker *maker, const CheckedStmt *stmt, const Node *holder, Node *next);

/* Faults if `new` has fixed an arm of the variable. */
void check_used_whole(const EventOrigin *origin, Cell *sp, const DataType *type, const Cell *cells);
/* Tells the observers that the variable has been assigned to. */
void tell_data_stored(const EventOrigin *origin, Cell *sp, const DataType *type, Cell *cells);

#endif
