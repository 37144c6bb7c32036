/* thunk_frame.h: the start and the end of a thunk's run. Both open or close its frame; see machine/frames.h.
 * The rest serves observers, the one display and the browser, so a first reading can skip it. */
#ifndef EVAL_THUNK_FRAME_H
#define EVAL_THUNK_FRAME_H

#include "eval/thunks.h"
#include "machine/one_display.h"
#include "platform/platform.h"

void tell_thunk(EventKind kind, const AuxFrame *frame, const Value *value, Cell *cell);
Value evaluate_on_new_stack(const Node *node, Cell *sp, Closure thunk);

/* With one display for the machine, the code of a closure needs that display set up for its environment.
 * Returns what leave_environment needs to put it back. */
ALWAYS_INLINE size_t enter_environment(Machine *machine, Closure closure)
{
    size_t changes = machine->registers.display_changes;

    if (UNLIKELY(machine->one_display))
        one_display_set_up(machine, closure.code->point->scope->procedure->level, closure.environment);
    return changes;
}

ALWAYS_INLINE void leave_environment(Machine *machine, size_t changes)
{
    if (UNLIKELY(machine->one_display))
        one_display_undo(machine, changes);
}

ALWAYS_INLINE bool thunks_need_frames(const Machine *machine)
{
    return machine->is_probed || machine->one_display;
}

typedef struct {
    AuxFrame frame;
    size_t display_changes;
} ThunkFrame;

ALWAYS_INLINE void thunk_begin(ThunkFrame *running, const Node *node, Cell *sp, Closure thunk)
{
    Machine *machine = node->origin.machine;

    frame_open(&running->frame, node, sp);
    running->frame.thunk = thunk;
    running->frame.serial = ++machine->last_serial;
    running->display_changes = enter_environment(machine, thunk);
    if (machine->is_probed)
        tell_thunk(EVENT_THUNK, &running->frame, NULL, NULL);
}

/* `value` is NULL if only the variable was wanted, and `cell` is NULL if the actual is not a variable. */
ALWAYS_INLINE void thunk_end(const ThunkFrame *running, const Value *value, Cell *cell)
{
    Machine *machine = running->frame.origin->machine;

    if (machine->is_probed)
        tell_thunk(EVENT_THUNK_END, &running->frame, value, cell);
    leave_environment(machine, running->display_changes);
    frame_close(&running->frame);
}

/* Evaluates the actual in its own environment. */
ALWAYS_INLINE Value thunk_value(const Node *node, Cell *sp, Closure thunk)
{
    platform_poll();
    if (platform_engine_stack_is_short())
        return evaluate_on_new_stack(node, sp, thunk);
    return eval_value(nodes_of(thunk.code)->value, thunk.environment);
}

ALWAYS_INLINE void thunk_end_with_value(const ThunkFrame *running, const Value *value)
{
    Machine *machine = running->frame.origin->machine;

    if (!nodes_of(running->frame.thunk.code)->variable)
        machine->last_read = NULL;
    thunk_end(running, value, machine->last_read);
}

#endif
