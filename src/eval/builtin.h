/* builtin.h: how a standard procedure is called. It has no record: it takes its actuals one after another,
 * already checked against its signature, and sets its result. */
#ifndef EVAL_BUILTIN_H
#define EVAL_BUILTIN_H

#include "eval/node.h"

typedef struct Call {
    const Node *node;
    Cell *sp;
    const Builtin *builtin;
    size_t taken;
    Cell result;
} Call;

Value call_builtin(const Node *node, Cell *sp, const Builtin *builtin);

static inline const EventOrigin *call_origin(const Call *call)
{
    return &call->node->origin;
}

static inline size_t call_count(const Call *call)
{
    return call->node->call.site->count;
}

static inline bool call_has_more(const Call *call)
{
    return call->taken < call_count(call);
}

/* The next actual, unevaluated. */
const ClosureCode *take_actual(Call *call);
/* The next actual's value; `type` may be TYPE_ANY. */
Value take_value(Call *call, Type type);
int64_t take_integer(Call *call);
double take_real(Call *call);
/* `otherwise`, if the call leaves the channel out. */
int64_t take_channel(Call *call, int64_t otherwise);
String take_string(Call *call);
/* The next actual's dope vector. It may lie in an object, so it is valid only until another actual is taken.
 * Only the first of these takes an array of references. */
const Cell *take_any_array(Call *call, Type *type);
const Cell *take_array(Call *call, Type *type);
/* What the next actual turns out to be, without taking it. */
const ClosureCode *peek_actual(const Call *call);

/* Assigns to an actual that has been taken. */
void call_assign(const Call *call, const ClosureCode *actual, Value value);
/* Assigns to the element with this index, counting from 0. The value has the type of the array. */
void call_assign_element(const Call *call, const Cell *dope, size_t index, Value value);
/* Takes the next actual, which is a procedure, and calls it. If `argument` is not NULL, that standard
 * procedure is its one actual. */
void call_next_actual(Call *call, const Builtin *argument);

#endif
