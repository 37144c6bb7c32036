/* builder.h: what the files of the builder share. */
#ifndef EVAL_BUILDER_H
#define EVAL_BUILDER_H

#include "eval/build.h"
#include "eval/node.h"

typedef struct {
    NodeList pool;
    CompiledUnit *compiled;
    BuildOptions options;
} Builder;

/* The two ways of using a variable. They share their subscripts. */
typedef struct {
    Node *value, *variable;
} Access;

static inline void actual_set(Actual *actual, Access access)
{
    actual->value = access.value;
    actual->value_type = access.value->type;
    actual->variable = access.variable;
}

/* build.c */
ProgramPoint *point_new(Builder *builder, Span span, const Scope *scope);

/* build_name.c */
/* How code at `site` reaches the symbol's first cell: display[level] + offset. */
BasedAddress place_of(const ProgramPoint *point, const Symbol *symbol);
/* A simple variable or formal whose cells are at `place`, and are used as `mode` says. */
Access build_cells(Builder *builder, const ProgramPoint *point, const Symbol *symbol, Type type, Mode mode,
                   BasedAddress place);
/* A variable or an element. Each half is built only if it is wanted. */
Access build_access(Builder *builder, const CheckedExpr *expr, bool wants_value, bool wants_variable);
/* A node that gives the closure of whatever the name stands for. */
Node *build_closure(Builder *builder, const ProgramPoint *point, NameUse use);
/* Code that reaches a variable or array from the environment of `site`. */
Actual *build_storage_code(Builder *builder, const ProgramPoint *point, const Symbol *symbol);

/* build_expression.c */
Node *build_expr(Builder *builder, const CheckedExpr *expr);
Node **build_exprs(Builder *builder, CheckedExprList terms);
/* For a thunk or a switch element. */
Node *count_if_limited(Builder *builder, Node *value);

/* build_call.c */
Node *build_call(Builder *builder, const CheckedExpr *expr, Type type);

/* build_statement.c */
Node *build_stmt(Builder *builder, const CheckedStmt *stmt, Node *next);

#endif
