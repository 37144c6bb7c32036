#include "program/steps.h"

#define STEPS(...)                                                                  \
    {                                                                               \
        {__VA_ARGS__}, sizeof((SequenceStep[]){__VA_ARGS__}) / sizeof(SequenceStep) \
    }

/* The steps that move SP and TOP name the control link as their part, because only a stack has one. */

/* clang-format off */
const Sequences callee_links = {
    STEPS({CALLER, STEP_STORE, PART_FORMALS},
          {CALLER, STEP_STORE, PART_OLD_SP},
          {CALLER, STEP_STORE, PART_ACCESS},
          {CALLER, STEP_STORE, PART_GLOBAL_DISPLAY},
          {CALLER, STEP_STORE, PART_SEARCH_LINK},
          {CALLER, STEP_STORE, PART_PARAMETER_COUNT},
          {CALLER, STEP_JUMP, PART_RETURN},
          {CALLEE, STEP_SET_SP, PART_OLD_SP},
          {CALLEE, STEP_STORE, PART_RETURN},
          {CALLEE, STEP_STORE, PART_OLD_TOP},
          {CALLEE, STEP_STORE, PART_STATE},
          {CALLEE, STEP_SET_TOP, PART_OLD_SP},
          {CALLEE, STEP_STORE, PART_TOP},
          {CALLEE, STEP_COPY_DISPLAY, PART_DISPLAY},
          {CALLEE, STEP_STORE, PART_DISPLAY},
          {CALLEE, STEP_STORE, PART_SAVED_DISPLAY},
          {CALLEE, STEP_SET_DISPLAY, PART_SAVED_DISPLAY}),
    STEPS({CALLEE, STEP_GIVE_RESULT, PART_RESULT},
          {CALLEE, STEP_RESTORE_DISPLAY, PART_SAVED_DISPLAY},
          {CALLEE, STEP_RESTORE_STATE, PART_STATE},
          {CALLEE, STEP_RESTORE_TOP, PART_OLD_SP},
          {CALLEE, STEP_RESTORE_SP, PART_OLD_SP},
          {CALLEE, STEP_JUMP_BACK, PART_RETURN},
          {CALLER, STEP_TAKE_RESULT, PART_RESULT}),
};

const Sequences caller_links = {
    STEPS({CALLER, STEP_STORE, PART_FORMALS},
          {CALLER, STEP_STORE, PART_ACCESS},
          {CALLER, STEP_STORE, PART_SEARCH_LINK},
          {CALLER, STEP_STORE, PART_OLD_SP},
          {CALLER, STEP_STORE, PART_RETURN},
          {CALLER, STEP_SET_SP, PART_OLD_SP},
          {CALLER, STEP_JUMP, PART_RETURN},
          {CALLEE, STEP_SET_TOP, PART_OLD_SP},
          {CALLEE, STEP_STORE, PART_SAVED_DISPLAY},
          {CALLEE, STEP_SET_DISPLAY, PART_SAVED_DISPLAY}),
    STEPS({CALLEE, STEP_GIVE_RESULT, PART_RESULT},
          {CALLEE, STEP_RESTORE_DISPLAY, PART_SAVED_DISPLAY},
          {CALLEE, STEP_RESTORE_TOP, PART_OLD_SP},
          {CALLEE, STEP_RESTORE_SP, PART_OLD_SP},
          {CALLEE, STEP_JUMP_BACK, PART_RETURN},
          {CALLER, STEP_TAKE_RESULT, PART_RESULT}),
};

const Sequences caller_pushes = {
    STEPS({CALLER, STEP_PUSH, PART_RESULT},
          {CALLER, STEP_PUSH, PART_FORMALS},
          {CALLER, STEP_STORE, PART_RETURN},
          {CALLER, STEP_STORE, PART_OLD_SP},
          {CALLER, STEP_STORE, PART_ACCESS},
          {CALLER, STEP_STORE, PART_SEARCH_LINK},
          {CALLER, STEP_SET_SP, PART_OLD_SP},
          {CALLER, STEP_JUMP, PART_RETURN},
          {CALLEE, STEP_STORE, PART_STATE},
          {CALLEE, STEP_SET_TOP, PART_OLD_SP}),
    STEPS({CALLEE, STEP_LEAVE_RESULT, PART_RESULT},
          {CALLEE, STEP_LOWER_TOP, PART_OLD_SP},
          {CALLEE, STEP_RESTORE_STATE, PART_STATE},
          {CALLEE, STEP_RESTORE_SP, PART_OLD_SP},
          {CALLEE, STEP_JUMP_BACK, PART_RETURN},
          {CALLER, STEP_RESTORE_TOP, PART_OLD_SP},
          {CALLER, STEP_TAKE_RESULT, PART_RESULT}),
};
/* clang-format on */

/* A function has a result even if no cell holds it. */
static bool has_part(const Scheme *scheme, const Procedure *callee, RecordPart part)
{
    if (part == PART_RESULT)
        return !callee || callee->result;
    return callee ? callee->offsets[part] != NO_CELL : scheme_has(scheme, part);
}

static bool only_moves_top(SequenceStep step)
{
    return step.kind == STEP_SET_TOP || step.kind == STEP_LOWER_TOP || step.kind == STEP_RESTORE_TOP ||
           (step.kind == STEP_PUSH && step.part == PART_RESULT);
}

/* In a heap, a record gets all its cells at once, and there is no TOP to move. */
static StepList steps_taken(const StepList *all, const Scheme *scheme, const Procedure *callee)
{
    StepList taken = {0};

    for (size_t i = 0; i < all->count; i++) {
        SequenceStep step = all->items[i];
        bool is_in_heap = scheme_storage(scheme)->keeps_records;

        if (!has_part(scheme, callee, step.part) || (is_in_heap && only_moves_top(step)))
            continue;
        if (is_in_heap && step.kind == STEP_PUSH)
            step.kind = STEP_STORE;
        taken.items[taken.count++] = step;
    }
    return taken;
}

Sequences sequences_for(const Scheme *scheme, const Procedure *callee)
{
    const Sequences *all = scheme_parts(scheme)->sequences ? scheme_parts(scheme)->sequences : &callee_links;

    return (Sequences){steps_taken(&all->call, scheme, callee), steps_taken(&all->back, scheme, callee)};
}
