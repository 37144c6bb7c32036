/* actuals.h: evaluating and checking the actual parameters of a call. In each function, `node` is the call
 * and `sp` is the caller's environment. */
#ifndef EVAL_ACTUALS_H
#define EVAL_ACTUALS_H

#include "eval/node.h"

/* The closure that the actual hands over. */
ALWAYS_INLINE Closure actual_closure(const ClosureCode *actual, Cell *sp)
{
    const Node *pass = nodes_of(actual)->pass;

    return pass ? eval_closure(pass, sp) : (Closure){actual, sp};
}

/* The actual's value and variable right now. They open no thunk's frame, unless it is a closure that is
 * passed on. */
Value actual_value(const Node *node, Cell *sp, const ClosureCode *actual, Type type);
LValue actual_variable(const Node *node, Cell *sp, const ClosureCode *actual);
/* The code that the actual turns out to have. */
const ClosureCode *actual_code(const ClosureCode *actual, Cell *sp);
/* Faults unless the actual fits. `formal` names the parameter, or is NULL to give its number. */
void actual_check(const Node *node, Cell *sp, const ClosureCode *actual, FormalSpec spec, const char *callee,
                  const Symbol *formal, size_t index);
/* The call, as if it stood at one of its actuals, so that a fault points there. */
Node at_actual(const Node *node, const ClosureCode *actual);
/* Whether it is a whole array or procedure of an object. */
bool actual_is_attribute(const ClosureCode *actual);

#endif
