/* The sentences for the single steps of a call and a return (--sequences). Each says who acts, on which cell,
 * and why. They read nothing but the step, so they serve every kind of memory. */
#include <string.h>

#include "view/style.h"
#include "view/trace/narration.h"

#define SAY(format, ...) arena_format(arena, with_register_names(arena, scheme, _(format)), __VA_ARGS__)

typedef struct {
    const char *actor, *callee;
    long long cell, last, value, sp, top;
} StepWords;

static const char *store_sentence(Arena *arena, const Scheme *scheme, const Event *event, StepWords w)
{
    switch (event->step->step.part) {
    case PART_FORMALS:
        if (w.last == w.cell)
            return SAY("%s passes the actual for %s in cell %lld.", w.actor, event->symbol->name->text,
                       w.cell);
        return SAY("%s passes the actual for %s in cells %lld to %lld.", w.actor, event->symbol->name->text,
                   w.cell, w.last);
    case PART_PARAMETER_COUNT:
        return SAY("%s stores %lld in cell %lld, the parameter count.", w.actor, w.value, w.cell);
    case PART_OLD_SP:
        return SAY("%s stores SP = %lld in cell %lld, the control link.", w.actor, w.value, w.cell);
    case PART_OLD_TOP:
        return SAY("%s stores TOP = %lld in cell %lld, the old TOP.", w.actor, w.value, w.cell);
    case PART_ACCESS:
        return SAY("%s stores %lld in cell %lld, the access link: that record declares %s.", w.actor, w.value,
                   w.cell, w.callee);
    case PART_GLOBAL_DISPLAY:
        return SAY("%s stores %lld in cell %lld, the global display: %s will copy its display from there.",
                   w.actor, w.value, w.cell, w.callee);
    case PART_SEARCH_LINK:
        return SAY("%s fills cell %lld, the search link: a search for a name will continue there.", w.actor,
                   w.cell);
    case PART_RETURN: return SAY("%s stores the return address in cell %lld.", w.actor, w.cell);
    case PART_STATE: return SAY("%s saves the machine state in cell %lld.", w.actor, w.cell);
    case PART_TOP:
        return SAY("%s stores %lld, the end of its record, in cell %lld, its TOP.", w.actor, w.value, w.cell);
    case PART_DISPLAY:
        return SAY("%s stores its own SP = %lld in cell %lld, the last entry of its display.", w.actor,
                   w.value, w.cell);
    case PART_SAVED_DISPLAY:
        return SAY("%s saves the old display[%zu] in cell %lld.", w.actor, shown_level(event->procedure),
                   w.cell);
    case PART_RESULT:
    case PART_LOCALS:
    case PART_TEMPORARIES: break;
    }
    return SAY("%s keeps cell %lld free for the result.", w.actor, w.cell);
}

static const char *links_sentence(Arena *arena, const Scheme *scheme, const Event *event, StepWords w)
{
    const char *name = event->symbol->name->text;
    size_t count = event->step->count;

    if (!count)
        return NULL;
    if (event->procedure)
        return SAY(PLURAL("The caller follows %zu access link to the record at %lld, which declares %s.",
                          "The caller follows %zu access links to the record at %lld, which declares %s.",
                          count),
                   count, w.value, name);
    return SAY(PLURAL("To reach %s, the code follows %zu access link to the record at %lld.",
                      "To reach %s, the code follows %zu access links to the record at %lld.", count),
               name, count, w.value);
}

static const char *restored_top_sentence(Arena *arena, const Scheme *scheme, const Event *event, StepWords w)
{
    if (event->step->count)
        return SAY("%s restores TOP = %lld from cell %lld, the old TOP.", w.actor, w.top, w.cell);
    if (event->step->step.actor == CALLER)
        return SAY("%s sets TOP to %lld, which frees the rest of the record.", w.actor, w.top);
    return SAY("%s sets TOP to %lld, the cell below its record.", w.actor, w.top);
}

static const char *result_sentence(Arena *arena, const Scheme *scheme, const Event *event, StepWords w)
{
    bool is_in_cell = event->step->count;

    if (event->step->step.kind == STEP_TAKE_RESULT)
        return SAY("%s takes the result of %s.", w.actor, w.callee);
    if (event->step->step.kind == STEP_LEAVE_RESULT)
        return SAY("%s leaves its result in cell %lld, where the caller will find it.", w.actor, w.cell);
    return is_in_cell ? SAY("%s copies its result from cell %lld to a register.", w.actor, w.cell)
                      : SAY("%s leaves its result in the register R.", w.actor);
}

static const char *step_sentence(Arena *arena, const Scheme *scheme, const Event *event, StepWords w)
{
    size_t count = event->step->count;

    /* Only the way to a variable has no callee. */
    if (!event->procedure)
        return links_sentence(arena, scheme, event, w);
    switch (event->step->step.kind) {
    case STEP_STORE: return store_sentence(arena, scheme, event, w);
    case STEP_PUSH: return SAY("%s This sets TOP to %lld.", store_sentence(arena, scheme, event, w), w.top);
    case STEP_SET_SP:
        return event->step->step.actor == CALLEE && !event->procedure->first
                   ? SAY("%s sets SP to %lld, the start of its record.", w.actor, w.sp)
                   : SAY("%s sets SP to %lld, in the record of %s.", w.actor, w.sp, w.callee);
    case STEP_SET_TOP: return SAY("%s sets TOP to %lld, the end of its record.", w.actor, w.top);
    case STEP_JUMP: return SAY("%s jumps to %s.", w.actor, w.callee);
    case STEP_COPY_DISPLAY:
        return SAY(PLURAL("%s copies %zu display entry from cell %lld to cell %lld.",
                          "%s copies %zu display entries from cell %lld to cell %lld.", count),
                   w.actor, count, w.value, w.cell);
    case STEP_SET_DISPLAY:
        return SAY("%s sets display[%zu] to its own record, at %lld.", w.actor, shown_level(event->procedure),
                   w.sp);
    case STEP_GIVE_RESULT:
    case STEP_LEAVE_RESULT:
    case STEP_TAKE_RESULT: return result_sentence(arena, scheme, event, w);
    case STEP_RESTORE_DISPLAY:
        return SAY("%s restores display[%zu] from cell %lld.", w.actor, shown_level(event->procedure),
                   w.cell);
    case STEP_RESTORE_STATE: return SAY("%s restores the machine state from cell %lld.", w.actor, w.cell);
    case STEP_LOWER_TOP: return SAY("%s sets TOP to %lld, where it was at the entry.", w.actor, w.top);
    case STEP_RESTORE_TOP: return restored_top_sentence(arena, scheme, event, w);
    case STEP_RESTORE_SP:
        return SAY("%s restores SP = %lld from cell %lld, the control link.", w.actor, w.sp, w.cell);
    case STEP_JUMP_BACK: return SAY("%s jumps to the return address in cell %lld.", w.actor, w.cell);
    case STEP_PROTECT:
        return SAY(
            "%s sets TOP to %lld, so that a call in the next actual does not overwrite the formals of %s.",
            w.actor, w.top, w.callee);
    case STEP_UNPROTECT: return SAY("%s sets TOP to %lld again.", w.actor, w.top);
    case STEP_FOLLOW_LINKS: break;
    }
    return links_sentence(arena, scheme, event, w);
}

/* Chinese has a blank between a Latin name and the next word, but none between two of its own words. */
static const char *joined_to_actor(Arena *arena, const char *actor, const char *sentence)
{
    size_t length = strlen(actor);

    if (!sentence || !length || strncmp(sentence, actor, length) != 0 || sentence[length] != ' ' ||
        (unsigned char)actor[length - 1] < 0x80 || (unsigned char)sentence[length + 1] < 0x80)
        return sentence;
    return arena_format(arena, "%s%s", actor, sentence + length + 1);
}

const char *narrate_sequence_step(Arena *arena, const Event *event)
{
    const TakenStep *taken = event->step;
    const char *callee = event->procedure ? event->procedure->shown_name : "";
    StepWords words = {.actor = taken->step.actor == CALLER ? _("The caller") : callee,
                       .callee = callee,
                       .cell = taken->cell,
                       .last = taken->cell + (long long)taken->count - 1,
                       .value = taken->value,
                       .sp = taken->sp,
                       .top = taken->top};

    return joined_to_actor(
        arena, words.actor,
        step_sentence(arena, event->origin->point->scope->procedure->scheme, event, words));
}
