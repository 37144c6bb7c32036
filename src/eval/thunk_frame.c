#include "eval/thunk_frame.h"

#include "eval/engine_stack.h"

/* A search by name finds the code of a declaration. That is no actual parameter, so observers are not told.
 */
void tell_thunk(EventKind kind, const AuxFrame *frame, const Value *value, Cell *cell)
{
    if (frame->thunk.code->argument)
        machine_tell(&(Event){.kind = kind,
                              .origin = frame->origin,
                              .sp = frame->sp,
                              .symbol = frame->origin->symbol,
                              .thunk = frame->thunk,
                              .value = value ? *value : (Value){0},
                              .cell = cell});
}

typedef struct {
    const Node *expression;
    Cell *environment;
    Value value;
} Evaluation;

static void evaluate(void *context)
{
    Evaluation *evaluation = context;

    evaluation->value = eval_value(evaluation->expression, evaluation->environment);
}

/* A chain of thunks runs no statement, so it must look after the engine's stack itself. */
Value evaluate_on_new_stack(const Node *node, Cell *sp, Closure thunk)
{
    Evaluation evaluation = {nodes_of(thunk.code)->value, thunk.environment, {0}};

    run_on_new_engine_stack(&node->origin, sp, evaluate, &evaluation);
    return evaluation.value;
}
