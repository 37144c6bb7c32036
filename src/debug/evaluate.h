/* evaluate.h: the type, the value or the cells of an expression that the user has typed, in any language.
 *
 * Every language checks such an entry as a call of something that prints the expression. An evaluation puts a
 * function of its own in the place of that one, so it needs to know nothing of the language. */
#ifndef DEBUG_EVALUATE_H
#define DEBUG_EVALUATE_H

#include "debug/position.h"

typedef enum { WANTS_TYPE, WANTS_VALUE, WANTS_VARIABLE } Wanted;

typedef struct {
    Wanted wanted;
    Arena *types; /* optional: it takes over the entry's checked tree, since `datatype` may be part of that */

    Kind kind;
    Type type;
    const Class *qualification;
    const DataType *datatype;
    bool is_in_bytes; /* then `value` is a pointer to a variable, and `cell` only tells that there is one */
    Cell value;
    Cell *cell;       /* of a variable; NULL if the expression is none */
    const Cell *dope; /* of a whole array */

    Builtin builtin;
    Primitive primitive;
} Evaluation;

const CheckedStmt *last_statement(const CheckedUnit *entry);
/* Fills in the kind and the type of the expression that ends the entry. Returns the call that prints it, or
 * NULL if there is no such expression. */
CheckedExpr *find_shown_type(Evaluation *evaluation, const CheckedUnit *entry);

/* Runs the text as an entry, and fills in the evaluation. `stop` and `at` are as for evaluate_at_stop, or
 * NULL between runs. */
Outcome evaluate(Session *session, Evaluation *evaluation, const Input *text, const RunPosition *stop,
                 const RunPosition *at);

/* Runs an entry with the names that are visible at `at`, which is the stop or one of its callers. */
Outcome evaluate_at_stop(Session *session, const Request *request, RunPosition stop, RunPosition at);

#endif
