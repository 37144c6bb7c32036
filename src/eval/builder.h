/* builder.h: what the files of the builder share. */
#ifndef EVAL_BUILDER_H
#define EVAL_BUILDER_H

#include "eval/build.h"
#include "eval/node.h"

/* What becomes of a value in a memory of bytes. A variable that is only copied may be unassigned. */
typedef enum { VALUE_IS_USED, VALUE_IS_COPIED, VALUE_IS_DROPPED } Usage;

typedef struct Builder {
    NodeMaker maker;
    CompiledUnit *compiled;
    bool searches;
    const struct Enclosing *enclosing; /* see build_control.c */
    /* If one is set, it may give another node for an expression; see fast/mixed.c. */
    Node *(*substitute)(struct Builder *builder, const CheckedExpr *expr);
    Node *(*substitute_in_bytes)(struct Builder *builder, const CheckedExpr *expr, Usage usage);
} Builder;

/* The two ways of using a variable. They share their subscripts. */
typedef struct {
    Node *value, *variable;
    Node *contents; /* see ClosureNodes */
} Access;

static inline void set_access(ClosureNodes *nodes, Access access)
{
    nodes->value = access.value;
    nodes->variable = access.variable;
    nodes->contents = access.contents;
}

/* The code of a declared procedure, label or switch. */
static inline const ClosureNodes *declared_nodes(const Builder *builder, const Symbol *symbol)
{
    return nodes_of(builder->maker.machine->declared.codes.items[symbol->id]);
}

/* build.c */
ProgramPoint *point_new(Builder *builder, Span span, const Scope *scope);

/* build_name.c */
/* A simple variable or formal whose cells are at `address`, and are used as `mode` says. */
Access build_cells(Builder *builder, const ProgramPoint *point, const Symbol *symbol, Type type, Mode mode,
                   NameAddress address);
/* A variable or an element. Each half is built only if it is wanted. */
Access build_access(Builder *builder, const CheckedExpr *expr, bool wants_value, bool wants_variable);
/* A node that gives the closure of whatever the name stands for. */
Node *build_closure(Builder *builder, const ProgramPoint *point, NameUse use);
/* Code that reaches a variable or array from the environment of `point`. */
const ClosureCode *build_storage_code(Builder *builder, const ProgramPoint *point, const Symbol *symbol);

/* build_expression.c */
Node *build_expr(Builder *builder, const CheckedExpr *expr);
NodeList build_exprs(Builder *builder, CheckedExprList exprs);
/* For a thunk, a switch element or an array bound. */
Node *count_if_limited(Builder *builder, Node *value);

/* build_call.c */
Node *build_call(Builder *builder, const CheckedExpr *expr, Type type);
const ClosureCode *build_actual(Builder *builder, const Argument *argument, FormalSpec spec);
/* The call of a block that has a record of its own. */
Node *build_block_call(Builder *builder, const ProgramPoint *point, const Procedure *block);

/* build_object.c */
/* Gives the unit's classes their numbers and their code. */
void build_classes(Builder *builder, const CheckedUnit *checked);
Node *build_new(Builder *builder, const CheckedExpr *expr);
/* A procedure or an array of an object. */
Node *build_attribute_closure(Builder *builder, const ProgramPoint *point, const Symbol *attribute,
                              const CheckedExpr *object);
/* These put a node before `next` only under reference counting; the first also under shallow access. */
Node *with_block_exits(Builder *builder, const ProgramPoint *point, Node *next);
Node *with_counted_block(Builder *builder, const ProgramPoint *inside, Node *next);

/* build_data.c */
/* For an actual, or for a search by name. */
Access build_data_access(Builder *builder, const CheckedExpr *expr);
/* For a variable, and for the kinds of expression that only a language with DataTypes has. */
Node *build_data_value(Builder *builder, const CheckedExpr *expr);
/* The place for assigning to a variable. */
Node *build_place(Builder *builder, const CheckedExpr *expr);
/* The place of the symbol's own cells; NULL for NULL. */
Node *build_own_cells(Builder *builder, const ProgramPoint *point, const Symbol *symbol);
Node *build_data_assignment(Builder *builder, const CheckedStmt *stmt, Node *next);

/* build_control.c */
Node *build_loop(Builder *builder, const CheckedStmt *loop, Node *next);
Node *build_case(Builder *builder, const CheckedStmt *stmt, Node *next);
Node *build_with(Builder *builder, const CheckedStmt *with, Node *next);
/* CHECKED_BREAK or CHECKED_CONTINUE. */
Node *build_loop_exit(Builder *builder, const CheckedStmt *stmt);
/* Before the jump, it ends the `with` statements that do not hold the label. With NULL, it ends all. */
Node *with_exits_for_jump(Builder *builder, const Symbol *label, Node *jump);

/* build_statement.c */
/* What stands at the end of each round of a loop: a step, and a place to stop. */
Node *with_round(Builder *builder, const CheckedStmt *loop, Node *next);
Node *build_stmt(Builder *builder, const CheckedStmt *stmt, Node *next);
/* Without the labels and the probes that stand before it. A NULL statement gives `next`. */
Node *build_assignment(Builder *builder, const CheckedStmt *stmt, Node *next);
Node **build_bounds(Builder *builder, const ArraySegment *segment);

#endif
